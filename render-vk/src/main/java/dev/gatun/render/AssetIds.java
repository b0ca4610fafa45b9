package dev.gatun.render;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Disabled;
import dev.gatun.component.Prefab;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.render.error.RenderError;
import dev.gatun.render.key.AssetName;
import dev.gatun.render.key.Digest;
import dev.gatun.render.key.KeyTable;
import dev.gatun.render.pass.AssetKind;
import dev.gatun.render.pass.AssetStore;
import dev.gatun.state.Labels;
import dev.gatun.world.World;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;

/** The ids of one kind of asset: which slot each stands for, and which of them entities lack. */
final class AssetIds {
  private final AssetKind kind;
  private final String word;
  private final IntFunction<Record> component;
  private final ComponentType<?> type;
  private final Query<Row> users;
  private final Labels labels;
  private final KeyTable keys;
  private final Map<Digest, Integer> slots = new HashMap<>();
  private final Map<Integer, Integer> positionsByKey = new HashMap<>();
  private int positions;

  /** An asset on the GPU, and the position that one call to upload it got. */
  record Upload(Digest content, int slot, int position) {}

  /**
   * Takes the word that saves know the kind by, and what makes its component, whose first field is
   * the id.
   */
  AssetIds(World world, AssetKind kind, String word, IntFunction<Record> component) {
    this.kind = kind;
    this.word = word;
    this.component = component;
    Class<?> record = component.apply(0).getClass();
    type = ComponentType.of(record);
    users =
        world.query(
            QuerySpec.builder().read(record).including(Disabled.class, Prefab.class).build());
    labels = world.labels();
    keys = new KeyTable(word);
  }

  /** Uploads an asset under a name, and returns its key. A refused name changes nothing. */
  int add(AssetStore store, AssetName name, Digest content, ToIntFunction<AssetStore> uploader) {
    keys.checkFree(name, content);
    return key(store, name, upload(store, content, uploader));
  }

  /** Gives the next position to an asset, and uploads it unless an equal one is there. */
  Upload upload(AssetStore store, Digest content, ToIntFunction<AssetStore> uploader) {
    if (positions == KeyTable.FIRST_KEY) {
      throw RenderError.RENDER_LIMIT.exception(
          "A renderer takes %s calls to upload a %s. Keep what a call returns, and use it again."
              .formatted(KeyTable.FIRST_KEY, word));
    }
    int slot = slots.computeIfAbsent(content, _ -> uploader.applyAsInt(store));
    store.name(kind, positions, slot);
    return new Upload(content, slot, positions++);
  }

  /** Passes over a position that the store has named itself. */
  void skipPosition() {
    positions++;
  }

  /** Returns the key of a name, which from now on shows the upload. */
  int key(AssetStore store, AssetName name, Upload upload) {
    int key = keys.add(name, upload.content);
    if (!positionsByKey.containsKey(key)) {
      store.name(kind, key, upload.slot);
      labels.put(labelId(key), name.label());
      positionsByKey.put(key, upload.position);
    }
    return key;
  }

  int positionOf(int id) {
    Integer position = isPosition(id) ? Integer.valueOf(id) : positionsByKey.get(id);
    if (position == null) {
      throw RenderError.BAD_RENDER_ARGUMENT.exception(
          "This renderer has no %s with the id %s. Upload it first.".formatted(word, id));
    }
    return position;
  }

  /** Returns how many entities have each id. It visits them all. */
  Map<Integer, Integer> countUses() {
    Map<Integer, Integer> uses = new TreeMap<>();
    users.forEachChunk(chunk -> {
      MemorySegment ids = chunk.column(type, 0);
      // Neighbours mostly have the same id.
      int start = 0;
      for (int row = 1; row <= chunk.size(); row++) {
        int id = ids.getAtIndex(ValueLayout.JAVA_INT, start);
        if (row == chunk.size() || ids.getAtIndex(ValueLayout.JAVA_INT, row) != id) {
          uses.merge(id, row - start, Integer::sum);
          start = row;
        }
      }
    });
    return uses;
  }

  /** Keeps a save from gathering the labels of all that its ancestors ever uploaded. */
  void forgetLabelsBeyond(Set<Integer> used) {
    Set<String> kept = new HashSet<>();
    used.forEach(id -> kept.add(labelId(id)));
    labels.forget(id -> id.startsWith(word + " ") && !kept.contains(id));
  }

  List<MissingAsset> missingAmong(Map<Integer, Integer> uses) {
    List<MissingAsset> missing = new ArrayList<>();
    Map<String, String> saved = labels.loaded();
    uses.forEach((id, entities) -> {
      String then = saved.get(labelId(id));
      Optional<String> now = Optional.ofNullable(keys.find(id)).map(entry -> entry.name().label());
      boolean right = now.isPresent() ? then == null || then.equals(now.get()) : isPosition(id);
      if (!right) {
        missing.add(
            new MissingAsset(
                component.apply(id), then == null ? "number " + id : then, now, entities));
      }
    });
    return missing;
  }

  private boolean isPosition(int id) {
    return id >= 0 && id < positions;
  }

  private String labelId(int id) {
    return word + " " + id;
  }
}
