package dev.gatun.internal.change;

import dev.gatun.component.ArchetypeType;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.RecordWriter;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.memory.table.TableChunk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What spawns that name the same components share: where their rows go, and how values get there.
 */
public final class Recipe {
  final Transition entry;

  /** With all that they require, in the order in which listeners hear of them. */
  final StoredType[] types;

  final StoredType[] sparse;

  /** Whether a call's records can be written straight into a row, and so need no {@link Bundle}. */
  final boolean writesRecords;

  /** For each thing that the call names, or null where nothing is to be written. */
  final @Nullable RecordWriter[] writers;

  /** The types that take their defaults. */
  final StoredType[] defaults;

  /** Where the writers write. */
  final RowPointer pointer;

  /** The chunk that the pointer was last given. */
  @Nullable TableChunk tail;

  /**
   * @param bundle the components, with what they require
   * @param call what the bundle was made of, or null if its values will come in bundles
   */
  Recipe(EntityStore store, Transition entry, Bundle bundle, Object @Nullable [] call) {
    this.entry = entry;
    this.types = bundle.types().toArray(StoredType[]::new);
    this.sparse = Arrays.stream(types).filter(t -> t.sparse() != null).toArray(StoredType[]::new);
    this.pointer = new RowPointer(store);
    this.writers = new RecordWriter[call == null ? 0 : call.length];
    List<StoredType> unwritten = new ArrayList<>(List.of(types));
    boolean plain = call != null && sparse.length == 0;
    for (int i = 0; call != null && plain && i < call.length; i++) {
      if (!(call[i] instanceof Class)) {
        StoredType type = store.types().ofValue(call[i]);
        plain = call[i] instanceof Record && canWrite(type);
        writers[i] = plain ? writerOf(type, entry.target()) : null;
        unwritten.remove(type);
        unwritten.removeAll(List.of(type.parts()));
      }
    }
    unwritten.removeIf(type -> type.group().columnCount() == 0);
    this.writesRecords = plain;
    this.defaults = unwritten.toArray(StoredType[]::new);
  }

  private static boolean canWrite(StoredType type) {
    ArchetypeType<?> archetype = type.type().archetype();
    return archetype == null ? !type.group().isTracked() : RecordWriter.canWrite(archetype);
  }

  private @Nullable RecordWriter writerOf(StoredType type, EntityTable table) {
    ArchetypeType<?> archetype = type.type().archetype();
    if (archetype != null) {
      ComponentCursor[] cursors = new ComponentCursor[type.parts().length];
      Arrays.setAll(cursors, part -> cursorOf(type.parts()[part], table));
      return new RecordWriter(archetype, pointer, cursors);
    }
    return type.group().columnCount() == 0
        ? null
        : new RecordWriter(type.type(), cursorOf(type, table));
  }

  private ComponentCursor cursorOf(StoredType type, EntityTable table) {
    ComponentCursor cursor = new ComponentCursor(pointer, true);
    cursor.firstColumn(table.firstColumnOf(type));
    return cursor;
  }
}
