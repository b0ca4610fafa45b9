package dev.gatun.internal.storage;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Copyable;
import dev.gatun.component.Struct;
import dev.gatun.error.ComponentError;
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
import org.jspecify.annotations.Nullable;

/**
 * Copies or tags a list of entities from any tables. Room for all of them is reserved first, so
 * that a refused call changes nothing. Callers check the guard.
 */
public final class GroupEditor {
  private final EntityStore store;
  private final Editor editor;
  private final ValueWriter writer;
  private final Map<StoredType, Struct> structs = new HashMap<>();

  public GroupEditor(EntityStore store, Editor editor) {
    this.store = store;
    this.editor = editor;
    this.writer = new ValueWriter(store);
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
        arriving.merge(store.tables().toggle(from, tag), 1, Integer::sum);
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
        table = store.tables().toggle(table, dropped);
      }
      tables[i] = i == 0 ? widened(table, given) : table;
      arriving.merge(tables[i], 1, Integer::sum);
    }
    List<StoredType> sparse = reserveSparse(copies, given);
    Iterator<Object> objects = heapValues(copies, sparse, given).iterator();
    reserve(arriving);
    for (int i = 0; i < tables.length; i++) {
      copies.setCopy(i, Spawner.appendEntity(store, tables[i], tables[i].tail()));
    }
    for (int i = 0; i < tables.length; i++) {
      for (StoredType type : tables[i].types()) {
        fill(copies.copy(i), type, valueOf(copies, i, type, given));
      }
      for (StoredType type : sparse) {
        if (gets(copies, i, type, given)) {
          fill(
              copies.copy(i),
              type,
              isHeap(type) ? objects.next() : valueOf(copies, i, type, given));
        }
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
        table = store.tables().toggle(table, given.type(i));
      }
    }
    return table;
  }

  /** Returns the sparse types that some copy gets, in an order that first use does not decide. */
  private List<StoredType> reserveSparse(Copies copies, Bundle given) {
    int slotLimit = store.index().reserve(copies.size());
    List<StoredType> used = new ArrayList<>();
    for (StoredType type : store.types().sparse()) {
      int count = 0;
      for (int i = 0; i < copies.size(); i++) {
        count += gets(copies, i, type, given) ? 1 : 0;
      }
      if (count > 0) {
        requireNonNull(type.sparse()).reserve(count, slotLimit);
        used.add(type);
      }
    }
    used.sort(Comparator.comparingLong(type -> type.type().stableId()));
    return used;
  }

  private boolean gets(Copies copies, int place, StoredType type, Bundle given) {
    return store.has(copies.original(place), type) || (place == 0 && given.contains(type));
  }

  private void reserve(Map<EntityTable, Integer> arriving) {
    arriving.keySet().forEach(store.leases()::awaitRows);
    TableEditor.reserveRows(store, arriving);
  }

  /** Runs the user's {@link Copyable}s before anything changes, in the order of filling in. */
  private List<Object> heapValues(Copies copies, List<StoredType> sparse, Bundle given) {
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < copies.size(); i++) {
      for (StoredType type : sparse) {
        if (isHeap(type) && gets(copies, i, type, given)) {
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
    return isHeap(type) ? copied(type.type(), original) : remapped(copies, type, original);
  }

  private static boolean isHeap(StoredType type) {
    return type.type().storage() == Storage.HEAP;
  }

  private static Object copied(ComponentType<?> type, ComponentCursor original) {
    if (type.descriptor() == null) {
      // It came from a save and is unknown here, so it is an immutable tree.
      return original.object();
    }
    Object value = Values.read(type, original);
    Object copy = value instanceof Copyable<?> copyable ? copyable.copy() : value;
    if (!type.valueClass().isInstance(copy)) {
      throw ComponentError.BAD_VALUE.exception(
          "The copy method of %s returned %s. Return a new %1$s.".formatted(type, copy));
    }
    return copy;
  }

  private void fill(long entity, StoredType type, Object value) {
    long location = store.locate(entity);
    writer.initialize(
        type, value, entity, store.index().chunk(location), EntityIndex.row(location));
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
