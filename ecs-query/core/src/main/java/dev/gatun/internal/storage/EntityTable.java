package dev.gatun.internal.storage;

import dev.gatun.component.ArchetypeType;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.memory.table.ChunkPool;
import dev.gatun.memory.table.Table;
import dev.gatun.memory.table.TableChunk;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table with its component types, sorted by stable id. */
public final class EntityTable extends Table {
  /** The order of iteration, for tables in use. */
  public static final Comparator<EntityTable> IN_ORDER =
      Comparator.comparingInt(table -> table.order);

  private final List<StoredType> types;
  private final @Nullable StoredType archetypeTag;

  /** The place among the tables in use, or -1. */
  int order = -1;

  EntityTable(ChunkPool pool, List<StoredType> types) {
    super(pool, types.stream().map(StoredType::group).toList());
    this.types = types;
    this.archetypeTag = types.stream().filter(StoredType::isArchetypeTag).findAny().orElse(null);
  }

  public static EntityTable of(TableChunk chunk) {
    return (EntityTable) chunk.table();
  }

  /** Returns the types by their place in the table. */
  public List<StoredType> types() {
    return types;
  }

  public boolean has(StoredType type) {
    return placeOf(type.id()) >= 0;
  }

  /** Returns the type's first column, or {@link ComponentCursor#ABSENT}. */
  public int firstColumnOf(StoredType type) {
    int place = placeOf(type.id());
    return place < 0 ? ComponentCursor.ABSENT : firstColumn(place);
  }

  public @Nullable StoredType archetypeTag() {
    return archetypeTag;
  }

  public @Nullable ArchetypeType<?> archetype() {
    return archetypeTag == null ? null : archetypeTag.type().archetype();
  }

  @Override
  public String toString() {
    return types.toString();
  }
}
