package dev.gatun.internal.place;

import dev.gatun.component.ComponentType;
import dev.gatun.error.SpaceError;
import dev.gatun.internal.state.SavedSpace;
import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.memory.bits.Hashes;
import dev.gatun.space.Places;
import dev.gatun.space.Space;
import java.util.Map;
import java.util.TreeMap;

/** The places of one world. */
public final class PlaceIndexes implements SavedState {
  private final EntityStore store;

  /** By the stable id of their component, which is the order of saving. */
  private final Map<Long, PlaceIndex> byId = new TreeMap<>();

  private final Map<Long, PlaceSpec> prepared = new TreeMap<>();

  public PlaceIndexes(EntityStore store) {
    this.store = store;
  }

  /** Throws, with no change, if the present entities do not fit. */
  public void create(ComponentType<?> type, Space space, int capacity) {
    if (byId.containsKey(type.stableId())) {
      throw SpaceError.NOT_CREATED.exception(
          "The world has places of %s already. Use world.places, or remove them first."
              .formatted(type));
    }
    PlaceIndex index = new PlaceIndex(store, new PlaceSpec(type, space, capacity).checked());
    index.refresh();
    byId.put(type.stableId(), index);
  }

  /** Returns whether there were any. */
  public boolean remove(ComponentType<?> type) {
    PlaceIndex index = byId.remove(type.stableId());
    if (index != null) {
      index.invalidate();
    }
    return index != null;
  }

  /** Returns places for direct calls, or throws if there are none. */
  public <T> Places.Mut<T> of(ComponentType<T> type) {
    var _ = indexOf(type);
    return new WorldPlaces.Mut<>(store, this, type, store);
  }

  PlaceIndex indexOf(ComponentType<?> type) {
    PlaceIndex index = byId.get(type.stableId());
    if (index == null) {
      throw SpaceError.NOT_CREATED.exception(
          "The world has no places of %s. Call world.createPlaces first.".formatted(type));
    }
    return index;
  }

  @Override
  public String name() {
    return "places";
  }

  @Override
  public long hash() {
    long hash = 0;
    for (PlaceIndex index : byId.values()) {
      hash = Hashes.mix(Hashes.mix(hash, index.spec.type().stableId()), index.spec.capacity());
      hash = SavedSpace.mix(hash, index.space);
    }
    return hash;
  }

  @Override
  public void save(StateBuffer out) {
    for (PlaceIndex index : byId.values()) {
      out.putObject(index.spec.type());
      SavedSpace.write(out, index.space);
      out.putLong(index.spec.capacity());
    }
  }

  @Override
  public void prepare(StateBuffer in) {
    prepared.clear();
    while (in.hasObjects()) {
      ComponentType<?> type = in.getObject(ComponentType.class);
      PlaceSpec spec = new PlaceSpec(type, SavedSpace.read(in), in.getCount());
      in.check(spec.capacity() > 0);
      if (PlaceSpec.suits(type)) {
        var _ = store.types().of(type);
        prepared.put(type.stableId(), spec);
      } else {
        in.origin()
            .lost(
                "%s no longer has a field \"int cell\" in its table, so its places are dropped. Put that back."
                    .formatted(type));
      }
    }
  }

  @Override
  public void restore(StateBuffer in) {
    if (byId.isEmpty() && prepared.isEmpty()) {
      return;
    }
    byId.values().forEach(PlaceIndex::invalidate);
    byId.entrySet().removeIf(entry -> !entry.getValue().spec.equals(prepared.get(entry.getKey())));
    prepared.forEach((id, spec) -> byId.computeIfAbsent(id, _ -> new PlaceIndex(store, spec)));
    prepared.clear();
  }

  @Override
  public void close() {
    byId.clear();
  }
}
