package dev.gatun.internal.change;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Storage;
import dev.gatun.memory.table.EntityIndex;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Copies or tags a list of entities from any tables. Room for all of them is reserved first, so
 * that a refused call changes nothing. Callers check the guard.
 */
public final class GroupEditor {
  private final EntityStore store;
  private final Editor editor;
  private final Transitions transitions;
  private final ValueWriters writers;
  private final Map<StoredType, Struct> structs = new HashMap<>();

  public GroupEditor(EntityStore store, Editor editor) {
    this.store = store;
    this.editor = editor;
    this.transitions = editor.transitions();
    this.writers = editor.writers();
  }

  /** Adds a tag that is stored in tables and requires nothing, or removes it. */
  public void tag(long[] entities, StoredType tag, boolean present) {
    Map<EntityTable, Integer> arriving = new LinkedHashMap<>();
    for (long entity : entities) {
      EntityTable from = store.tableOf(entity);
      if (from.has(tag) != present) {
        if (!present) {
          Editor.checkRemovable(from, tag);
        }
        arriving.merge(transitions.toggling(from, tag).target(), 1, Integer::sum);
      }
    }
    reserve(arriving);
    Bundle bundle = new Bundle(store.types());
    store.beginIteration();
    try {
      for (long entity : entities) {
        if (present) {
          editor.put(entity, bundle.clear().add(tag, null));
        } else {
          editor.remove(entity, tag);
        }
      }
    } finally {
      store.endIteration();
    }
  }

  /**
   * Spawns a copy of each original. Entity fields that name an original name its copy instead.
   * Listeners are told, but the caller lets them settle.
   *
   * @param dropped a tag that no copy gets
   * @param overrides what to add to the first copy, or replace in it
   */
  public void copy(Copies copies, @Nullable StoredType dropped, Bundle overrides) {
    Bundle given = effective(overrides, copies.original(0));
    EntityTable[] tables = new EntityTable[copies.size()];
    Map<EntityTable, Integer> arriving = new LinkedHashMap<>();
    for (int i = 0; i < tables.length; i++) {
      EntityTable table = store.tableOf(copies.original(i));
      if (dropped != null && table.has(dropped)) {
        Editor.checkRemovable(table, dropped);
        table = transitions.toggling(table, dropped).target();
      }
      tables[i] = i == 0 ? widened(table, given) : table;
      arriving.merge(tables[i], 1, Integer::sum);
    }
    List<List<StoredType>> sparse = reserveSparse(copies, given);
    copies.setCopies(store.index().nextEntities(copies.size()));
    Iterator<Object> objects = heapValues(copies, sparse, given).iterator();
    reserve(arriving);
    for (int i = 0; i < tables.length; i++) {
      long copy = transitions.between(null, tables[i]).spawn(tables[i].tail());
      assert copy == copies.copy(i);
    }
    for (int i = 0; i < tables.length; i++) {
      for (StoredType type : tables[i].types()) {
        fill(copies.copy(i), type, valueOf(copies, i, type, given));
      }
      for (StoredType type : sparse.get(i)) {
        fill(copies.copy(i), type, isHeap(type) ? objects.next() : valueOf(copies, i, type, given));
      }
    }
  }

  /** Returns the overrides as {@code add} would take them, with all defaults made. */
  private Bundle effective(Bundle overrides, long original) {
    Bundle given = new Bundle(store.types());
    for (int i = 0; i < overrides.size(); i++) {
      StoredType type = overrides.type(i);
      Editor.checkNotArchetype(type);
      boolean gained = !store.has(original, type);
      if (gained) {
        overrides.addRequirementsOf(i);
      }
      if (gained || !overrides.isDefault(i)) {
        given.add(type, overrides.resolve(i));
      }
    }
    return given;
  }

  private EntityTable widened(EntityTable table, Bundle given) {
    for (int i = 0; i < given.size(); i++) {
      if (given.type(i).sparse() == null && !table.has(given.type(i))) {
        table = transitions.toggling(table, given.type(i)).target();
      }
    }
    return table;
  }

  /** Returns the sparse types of each copy, in an order that first use does not decide. */
  private List<List<StoredType>> reserveSparse(Copies copies, Bundle given) {
    int slotLimit = store.index().reserve(copies.size());
    List<List<StoredType>> used = new ArrayList<>();
    Map<StoredType, Integer> counts = new LinkedHashMap<>();
    for (int i = 0; i < copies.size(); i++) {
      List<StoredType> types = store.types().sparseOf(copies.original(i));
      if (i == 0 && given.size() > 0) {
        types =
            Stream.concat(types.stream(), given.types().stream())
                .filter(type -> type.sparse() != null)
                .distinct()
                .sorted(Comparator.comparingLong(type -> type.type().stableId()))
                .toList();
      }
      types.forEach(type -> counts.merge(type, 1, Integer::sum));
      used.add(types);
    }
    counts.forEach((type, count) -> requireNonNull(type.sparse()).reserve(count, slotLimit));
    return used;
  }

  private void reserve(Map<EntityTable, Integer> arriving) {
    arriving.keySet().forEach(store.leases()::awaitRows);
    TableEditor.reserveRows(store, arriving);
  }

  /** Runs the program's code for copies before anything changes, in the order of filling in. */
  private List<Object> heapValues(Copies copies, List<List<StoredType>> sparse, Bundle given) {
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < copies.size(); i++) {
      for (StoredType type : sparse.get(i)) {
        if (isHeap(type)) {
          values.add(valueOf(copies, i, type, given));
        }
      }
    }
    return values;
  }

  private Object valueOf(Copies copies, int place, StoredType type, Bundle given) {
    for (int i = 0; place == 0 && i < given.size(); i++) {
      if (given.type(i).equals(type)) {
        return given.resolve(i);
      }
    }
    ComponentCursor original = store.peek(copies.original(place), type);
    return isHeap(type) ? copied(copies, type.type(), original) : remapped(copies, type, original);
  }

  private static boolean isHeap(StoredType type) {
    return type.type().storage() == Storage.HEAP;
  }

  private Object copied(Copies copies, ComponentType<?> type, ComponentCursor original) {
    // A type with no descriptor came from a save and is unknown here, so it is an immutable tree.
    return type.descriptor() == null
        ? original.object()
        : store.objects().copy(original.object(), type.valueClass(), copies::remap);
  }

  private void fill(long entity, StoredType type, Object value) {
    long location = store.locate(entity);
    writers
        .of(type)
        .initialize(value, entity, store.index().chunk(location), EntityIndex.row(location));
    store.listeners().added(entity, type);
  }

  /** Copies bytes and builds no record, whose constructor might refuse them. */
  private Object remapped(Copies copies, StoredType type, ComponentCursor cursor) {
    Struct struct = structs.computeIfAbsent(type, _ -> type.type().newStruct());
    MemorySegment bytes = struct.memory();
    Values.readInto(type.type(), cursor, bytes, 0);
    for (Field field : type.type().layout().fields()) {
      for (int i = 0; field.type() == FieldType.ENTITY && i < field.length(); i++) {
        long at = field.offset() + (long) i * Long.BYTES;
        long entity = bytes.get(ValueLayout.JAVA_LONG_UNALIGNED, at);
        bytes.set(ValueLayout.JAVA_LONG_UNALIGNED, at, copies.remap(entity));
      }
    }
    return struct;
  }
}
