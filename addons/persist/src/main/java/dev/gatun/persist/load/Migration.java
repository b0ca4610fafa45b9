package dev.gatun.persist.load;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ArchetypeType;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.Entities;
import dev.gatun.memory.Storage;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.table.ColumnGroup;
import dev.gatun.memory.table.DeadSlots;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds a draft from a store that has the saved types, entity by entity. Ids and order are kept,
 * though tables split or merge where a component has entered or left them.
 */
final class Migration {
  private final EntityStore saved;
  private final Draft draft;
  private final Conversions conversions;
  private final Requirements requirements;
  private final long clock;
  private final ComponentCursor cursor =
      new ComponentCursor(new RowPointer(AccessScope.NONE), true);

  /** The saved type that each of the program's comes from. */
  private final Map<StoredType, StoredType> sources = new HashMap<>();

  /** The saved sparse types that are now in tables, or that require others. */
  private final List<StoredType> deciding;

  private final Map<EntityTable, Filling> fillings = new LinkedHashMap<>();
  private final Map<List<Object>, Target> targets = new HashMap<>();

  /** Where an entity goes, and the sparse types that it must have. */
  private record Target(EntityTable table, List<StoredType> sparse) {}

  /** A table of the draft, and the place of its next row. */
  private static final class Filling {
    int rows;
    List<TableChunk> chunks = List.of();
    int chunk;
    int row;
  }

  Migration(
      EntityStore saved,
      Draft draft,
      Conversions conversions,
      Requirements requirements,
      long clock) {
    this.saved = saved;
    this.draft = draft;
    this.conversions = conversions;
    this.requirements = requirements;
    this.clock = clock;
    saved.types().all().forEach(type -> sources.put(presentOf(type), type));
    this.deciding =
        saved.types().sparse().stream()
            .filter(type ->
                presentOf(type).sparse() == null || !presentOf(type).requirements().isEmpty())
            .toList();
  }

  void run() {
    copyDeadSlots();
    for (EntityTable table : saved.tables().inUse()) {
      fillingOf(targetOf(table, Entities.NONE).table());
      forEachEntity(table, entity -> fillingOf(targetOf(table, entity).table()).rows++);
    }
    fillings.forEach((table, filling) ->
        filling.chunks = draft.addTable(table, filling.rows, /* zeroed= */ true));
    for (EntityTable table : saved.tables().inUse()) {
      forEachEntity(table, entity -> appendRow(targetOf(table, entity).table(), entity));
    }
    fillings.values().forEach(filling -> filling.chunks.forEach(draft.index()::claim));
    for (StoredType type : saved.types().sparse()) {
      SparseSet set = requireNonNull(type.sparse());
      if (presentOf(type).sparse() != null) {
        set.entities().forEach(entity -> addSparse(presentOf(type), entity));
      }
    }
    for (EntityTable table : saved.tables().inUse()) {
      forEachEntity(
          table,
          entity -> targetOf(table, entity).sparse().forEach(type -> addSparse(type, entity)));
    }
  }

  private void copyDeadSlots() {
    try (DeadSlots dead = new DeadSlots(saved.budget())) {
      dead.capture(saved.index(), 0);
      draft.index().openSlots(dead.slotCount());
      for (int i = 0; i < dead.size(); i++) {
        draft.index().claimDead(dead.entity(i));
      }
    }
  }

  private StoredType presentOf(StoredType type) {
    return draft.store().types().of(conversions.presentOf(type.type()));
  }

  private Target targetOf(EntityTable table, long entity) {
    List<StoredType> sparse =
        deciding.isEmpty()
            ? deciding
            : deciding.stream().filter(type -> saved.has(entity, type)).toList();
    return targets.computeIfAbsent(List.of(table, sparse), _ -> newTarget(table, sparse));
  }

  /** Adds to the saved types all that their archetype now promises, and all that they require. */
  private Target newTarget(EntityTable table, List<StoredType> sparse) {
    Set<StoredType> had = new LinkedHashSet<>();
    Stream.concat(table.types().stream(), sparse.stream()).map(this::presentOf).forEach(had::add);
    Set<StoredType> types = new LinkedHashSet<>(had);
    for (StoredType type : had) {
      ArchetypeType<?> archetype = type.type().archetype();
      Stream.of(type.parts())
          .filter(part -> archetype != null && archetype.promises(part.type()))
          .forEach(types::add);
    }
    requirements.complete(types, had);
    return new Target(
        draft.store().tables().tableOf(types),
        types.stream().filter(type -> type.sparse() != null).toList());
  }

  private Filling fillingOf(EntityTable table) {
    return fillings.computeIfAbsent(table, _ -> new Filling());
  }

  private void appendRow(EntityTable table, long entity) {
    Filling filling = fillingOf(table);
    if (filling.row == filling.chunks.get(filling.chunk).size()) {
      filling.chunk++;
      filling.row = 0;
    }
    TableChunk chunk = filling.chunks.get(filling.chunk);
    chunk.setEntity(filling.row, entity);
    cursor.pointer().pointAt(chunk, filling.row++);
    for (int place = 0; place < table.groupCount(); place++) {
      StoredType type = table.types().get(place);
      cursor.firstColumn(table.firstColumn(place));
      Values.write(type.type(), valueOf(type, entity), cursor);
      copyRowStamps(type, entity);
      Draft.raiseStamps(
          chunk, place, stampOf(type, entity, false, false), stampOf(type, entity, true, false));
    }
  }

  private void addSparse(StoredType type, long entity) {
    SparseSet set = draft.setOf(type, 1);
    if (set.rowOf(entity) >= 0) {
      return;
    }
    long changed = Math.max(set.changedStamp(), stampOf(type, entity, false, false));
    long added = Math.max(set.addedStamp(), stampOf(type, entity, true, false));
    int row = set.add(entity, 0);
    set.restoreStamps(changed, added);
    cursor.pointer().pointAt(set, row);
    cursor.firstColumn(SparseSet.FIRST_COLUMN);
    if (type.type().storage() == Storage.HEAP) {
      set.objects()[row] = valueOf(type, entity);
    } else {
      Values.write(type.type(), valueOf(type, entity), cursor);
    }
    copyRowStamps(type, entity);
  }

  private Object valueOf(StoredType type, long entity) {
    StoredType source = sourceOf(type, entity);
    return source == null
        ? conversions.defaultOf(type.defaults())
        : conversions.convert(source.type(), saved.peek(entity, source));
  }

  private void copyRowStamps(StoredType type, long entity) {
    ColumnGroup group = type.group();
    if (group.isTracked()) {
      Segments.setLong(
          cursor.memory(),
          cursor.offset(group.changedColumn(), Long.BYTES),
          stampOf(type, entity, false, true));
      Segments.setLong(
          cursor.memory(),
          cursor.offset(group.addedColumn(), Long.BYTES),
          stampOf(type, entity, true, true));
    }
  }

  /** Returns the stamp of the saved chunk or set, or of the row if that is wanted and known. */
  private long stampOf(StoredType type, long entity, boolean added, boolean ofRow) {
    StoredType source = sourceOf(type, entity);
    if (source == null) {
      return clock;
    }
    ColumnGroup group = source.group();
    SparseSet set = source.sparse();
    if (ofRow && group.isTracked()) {
      ComponentCursor at = saved.peek(entity, source);
      return Segments.getLong(
          at.memory(), at.offset(added ? group.addedColumn() : group.changedColumn(), Long.BYTES));
    } else if (set != null) {
      return added ? set.addedStamp() : set.changedStamp();
    }
    TableChunk chunk = saved.index().chunk(saved.locate(entity));
    int place = chunk.table().placeOf(source.id());
    return added ? chunk.addedStamp(place) : chunk.changedStamp(place);
  }

  private @Nullable StoredType sourceOf(StoredType type, long entity) {
    StoredType source = sources.get(type);
    return source != null && saved.has(entity, source) ? source : null;
  }

  private static void forEachEntity(EntityTable table, LongConsumer action) {
    table.forEachEntity(0, action);
  }
}
