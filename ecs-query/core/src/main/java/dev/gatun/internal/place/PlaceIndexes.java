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
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The places of one world. */
public final class PlaceIndexes implements SavedState {
  private static final Comparator<PlaceIndex> BY_ID =
      Comparator.comparingLong(index -> index.spec.type().stableId());

  private final EntityStore store;

  /** By the stable id of their component, which is the order of saving. */
  private List<PlaceIndex> indexes = new ArrayList<>();

  /** Those that the restore which is being prepared will leave. */
  private List<PlaceIndex> prepared = new ArrayList<>();

  public PlaceIndexes(EntityStore store) {
    this.store = store;
  }

  /** Throws, with no change, if the present entities do not fit. */
  public void create(ComponentType<?> type, Space space, int capacity) {
    if (find(indexes, type) != null) {
      throw SpaceError.NOT_CREATED.exception(
          "The world has places of %s already. Use world.places, or remove them first."
              .formatted(type));
    }
    PlaceIndex index = new PlaceIndex(store, new PlaceSpec(type, space, capacity).checked());
    index.refresh();
    indexes.add(index);
    indexes.sort(BY_ID);
  }

  /** Returns whether there were any. */
  public boolean remove(ComponentType<?> type) {
    PlaceIndex index = find(indexes, type);
    if (index != null) {
      indexes.remove(index);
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
    PlaceIndex index = find(indexes, type);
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
    for (PlaceIndex index : indexes) {
      hash = Hashes.mix(Hashes.mix(hash, index.spec.type().stableId()), index.spec.capacity());
      hash = SavedSpace.mix(hash, index.space);
    }
    return hash;
  }

  @Override
  public void save(StateBuffer out) {
    for (int i = 0; i < indexes.size(); i++) {
      PlaceIndex index = indexes.get(i);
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
      PlaceIndex known = find(indexes, type);
      Space space = SavedSpace.read(in, known == null ? null : known.space);
      int capacity = in.getCount();
      in.check(capacity > 0 && find(prepared, type) == null);
      if (known != null
          && known.spec.type().equals(type)
          && known.space.equals(space)
          && known.spec.capacity() == capacity) {
        prepared.add(known);
      } else if (PlaceSpec.suits(type)) {
        prepared.add(new PlaceIndex(store, new PlaceSpec(type, space, capacity)));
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
    List<PlaceIndex> former = indexes;
    for (int i = 0; i < former.size(); i++) {
      former.get(i).invalidate();
    }
    indexes = prepared;
    indexes.sort(BY_ID);
    prepared = former;
    prepared.clear();
  }

  @Override
  public void close() {
    indexes.clear();
  }

  private static @Nullable PlaceIndex find(List<PlaceIndex> among, ComponentType<?> type) {
    for (int i = 0; i < among.size(); i++) {
      if (among.get(i).spec.type().stableId() == type.stableId()) {
        return among.get(i);
      }
    }
    return null;
  }
}
