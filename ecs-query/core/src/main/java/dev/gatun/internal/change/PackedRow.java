package dev.gatun.internal.change;

import dev.gatun.internal.value.PackedValues;
import dev.gatun.memory.table.ColumnGroup;
import org.jspecify.annotations.Nullable;

/**
 * The cells of a new row, where one command holds them all. Spawns go alone where kinds of commands
 * alternate, and this halves their time. It is a list, as the JIT would unroll a loop over an array
 * at more cost than one row repays.
 *
 * @param offset where the cell is, from the start of the command
 */
public record PackedRow(long offset, int column, int bytes, @Nullable PackedRow next) {
  /**
   * Returns null if some type of the plan is sparse or tracked or takes a default, or all are tags.
   */
  public static @Nullable PackedRow of(Bundle plan, long command) {
    PackedRow cells = null;
    for (int i = 0; i < plan.size(); i++) {
      ColumnGroup group = plan.type(i).group();
      if (plan.type(i).sparse() != null || group.isTracked()) {
        return null;
      }
      int first = plan.transition().target().firstColumnOf(plan.type(i));
      for (int column = 0; column < group.valueColumns(); column++) {
        if (!(plan.value(i) instanceof PackedValues packed)) {
          return null;
        }
        long offset = packed.offset() - command + group.structOffset(column);
        cells = new PackedRow(offset, first + column, group.stride(column), cells);
      }
    }
    return cells;
  }
}
