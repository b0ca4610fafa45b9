package dev.gatun.internal.command;

import dev.gatun.internal.change.Batch;
import dev.gatun.internal.change.Bundle;
import dev.gatun.internal.change.PackedRow;
import dev.gatun.internal.value.PackedValues;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What applying the commands of one {@link CommandLayout} keeps from one batch to the next. */
final class Run {
  /** A shorter batch costs more than its commands do alone. */
  static final int FEWEST = 8;

  /** After one that was too short, so many commands go alone. */
  private static final int REST = 16;

  /** Shows each item's values, from some command on. */
  final PackedValues[] values;

  private int lookahead = FEWEST;

  private int resting;

  /** For spawns, with those same values. Null if they need something on the heap. */
  @Nullable Bundle plan;

  @Nullable PackedRow row;

  /** That of the types, when the plan got their defaults and requirements. */
  int revision = -1;

  Run(int items, int commandBytes) {
    values = new PackedValues[items];
    Arrays.setAll(values, _ -> new PackedValues(commandBytes));
  }

  /** Returns how many commands are worth reading ahead, going by how many the last batch took. */
  int lookahead() {
    return resting > 0 ? 1 : lookahead;
  }

  void took(int commands) {
    resting = resting > 0 ? resting - 1 : commands < FEWEST ? REST : 0;
    lookahead = Math.clamp(2L * commands, FEWEST, Batch.CAPACITY);
  }
}
