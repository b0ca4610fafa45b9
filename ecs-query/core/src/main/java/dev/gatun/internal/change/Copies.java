package dev.gatun.internal.change;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.gatun.component.Struct;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.bits.Hashes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Copies some entities, all or none. Entity fields that name an original name its copy instead. */
public final class Copies {
  /** The order in which listeners hear of a copy's components, which first use does not decide. */
  private static final Comparator<StoredType> TABLES_FIRST =
      Comparator.<StoredType, Boolean>comparing(type -> type.sparse() != null)
          .thenComparing(StoredType.BY_STABLE_ID);

  private final EntityStore store;
  private final @Nullable StoredType dropped;
  private final Bundle overrides;
  private final long[] originals;
  private final long[] copies;

  /** Open addressing from an original to its place plus one. */
  private final int[] places;

  /**
   * @param dropped a tag that no copy gets
   * @param overrides what to add to the first copy, or replace in it
   */
  public Copies(
      EntityStore store, long[] originals, @Nullable StoredType dropped, Bundle overrides) {
    this.store = store;
    this.dropped = dropped;
    this.overrides = overrides;
    this.originals = originals;
    this.copies = store.index().nextEntities(originals.length);
    this.places = new int[originals.length + originals.length / 2 + 1];
    for (int i = 0; i < originals.length; i++) {
      places[slotOf(originals[i])] = i + 1;
    }
  }

  /** Spawns them. The caller holds an iteration open, so that the ids stay free meanwhile. */
  public void spawn(Editor editor) {
    for (int i = 0; i < overrides.size(); i++) {
      Editor.checkNotArchetype(overrides.type(i));
    }
    editor.plan(originals[0], overrides).makeDefaults();
    Bundle bundle = new Bundle(store.types());
    // A single spawn is all or nothing by itself.
    Queue<Object> objects = originals.length > 1 ? prepare(editor.transitions, bundle) : null;
    for (int i = 0; i < originals.length; i++) {
      bundle.clear();
      for (StoredType type : typesOf(i)) {
        bundle.add(type, objects != null && type.isOnHeap() ? objects.remove() : valueOf(i, type));
      }
      Transition entry = editor.transitions.route(null, bundle).transition();
      if (objects == null) {
        entry.reserve(bundle, 1);
      }
      long copy = entry.spawn(bundle);
      assert copy == copies[i];
    }
  }

  /** Returns the copy of an original, and any other value as it is. */
  public long remap(long entity) {
    int place = places[slotOf(entity)] - 1;
    return place < 0 ? entity : copies[place];
  }

  /** Does all that can fail: it makes room, and returns the copies of the heap's values. */
  private Queue<Object> prepare(Transitions transitions, Bundle bundle) {
    Reservation reservation = new Reservation(store);
    Queue<Object> objects = new ArrayDeque<>();
    for (int i = 0; i < originals.length; i++) {
      bundle.clear();
      for (StoredType type : typesOf(i)) {
        bundle.add(type, null);
        if (type.isOnHeap()) {
          objects.add(valueOf(i, type));
        }
      }
      reservation.count(transitions.route(null, bundle), 1);
    }
    reservation.reserve(store.index().reserve(originals.length));
    return objects;
  }

  private List<StoredType> typesOf(int place) {
    List<StoredType> types = new ArrayList<>(store.tableOf(originals[place]).types());
    types.addAll(store.types().sparseOf(originals[place]));
    if (dropped != null && types.remove(dropped)) {
      Editor.checkRemovable(store.tableOf(originals[place]), dropped);
    }
    for (int i = 0; place == 0 && i < overrides.size(); i++) {
      if (overrides.gains(i) || (overrides.replaces(i) && overrides.type(i).equals(dropped))) {
        types.add(overrides.type(i));
      }
    }
    if (place == 0 && overrides.size() > 0) {
      types.sort(TABLES_FIRST);
    }
    return types;
  }

  private Object valueOf(int place, StoredType type) {
    boolean given = place == 0 && overrides.contains(type);
    Object override = given ? overrides.value(overrides.placeOf(type, overrides.size())) : null;
    if (override != null) {
      return override;
    }
    ComponentCursor original = store.peek(originals[place], type);
    if (type.isOnHeap()) {
      // A type with no descriptor came from a save and is unknown here, so it is an immutable tree.
      return type.type().descriptor() == null
          ? original.object()
          : store.objects().copy(original.object(), type.type().valueClass(), this::remap);
    }
    // As bytes, since a record's constructor might refuse them.
    Struct struct = Values.readStruct(type.type(), original);
    for (Field field : type.type().layout().fields()) {
      for (int i = 0; field.type() == FieldType.ENTITY && i < field.length(); i++) {
        long at = field.offset() + (long) i * Long.BYTES;
        long entity = struct.memory().get(JAVA_LONG_UNALIGNED, at);
        struct.memory().set(JAVA_LONG_UNALIGNED, at, remap(entity));
      }
    }
    return struct;
  }

  private int slotOf(long entity) {
    int slot = Math.floorMod(Hashes.mix(0, entity), places.length);
    while (places[slot] != 0 && originals[places[slot] - 1] != entity) {
      slot = (slot + 1) % places.length;
    }
    return slot;
  }
}
