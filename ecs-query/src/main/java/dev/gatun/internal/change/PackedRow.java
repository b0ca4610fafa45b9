package dev.gatun.internal.change;

import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.PackedValues;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.table.ColumnGroup;
import dev.gatun.memory.table.TableChunk;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The cells of a new row, where one command holds them all. Spawns go alone where kinds of commands
 * alternate, and then need no bundle and no cursor.
 */
public final class PackedRow {
  /** A list and not an array, since the JIT would unroll that at more cost than a row repays. */
  private record Cell(long offset, int column, int bytes, @Nullable Cell next) {}

  private final @Nullable Cell first;

  private PackedRow(@Nullable Cell first) {
    this.first = first;
  }

  /**
   * Returns null if some type is sparse or tracked, or takes a default.
   *
   * @param bundle the recipe's types, with the values of a command
   * @param command where that starts
   */
  public static @Nullable PackedRow of(Recipe recipe, Bundle bundle, long command) {
    EntityTable table = recipe.entry.target();
    Cell cells = null;
    for (int i = 0; i < bundle.size(); i++) {
      StoredType type = bundle.type(i);
      ColumnGroup group = type.group();
      if (type.sparse() != null || group.isTracked()) {
        return null;
      }
      for (int column = 0; column < group.valueColumns(); column++) {
        if (!(bundle.resolve(i) instanceof PackedValues packed)) {
          return null;
        }
        long offset = packed.offset() - command + group.structOffset(column);
        cells = new Cell(offset, table.firstColumnOf(type) + column, group.stride(column), cells);
      }
    }
    return new PackedRow(cells);
  }

  void copy(MemorySegment commands, long command, TableChunk chunk, int row) {
    for (Cell cell = first; cell != null; cell = cell.next) {
      long to = chunk.offsets()[cell.column] + (long) row * cell.bytes;
      Segments.copyCell(commands, command + cell.offset, chunk.memory(), to, cell.bytes);
    }
  }
}
