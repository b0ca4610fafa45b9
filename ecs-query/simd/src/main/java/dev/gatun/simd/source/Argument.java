package dev.gatun.simd.source;

import org.jspecify.annotations.Nullable;

/** What one argument of a {@link RowMethod} is. */
public sealed interface Argument {
  /** The row's entity id, which is not in the argument array. */
  record Entity() implements Argument {}

  /** An object in the call's argument array. */
  sealed interface Passed extends Argument {
    int index();
  }

  /** An object that is the same for all rows, such as a resource. */
  record Shared(int index) implements Passed {}

  /** An object that stands for the current row. */
  record PerRow(int index, RowView view) implements Passed {}

  /** An object that can be moved to any entity. */
  record Lookup(LookupView view) implements Passed {
    @Override
    public int index() {
      return view.index();
    }
  }

  /**
   * An object whose {@code void} methods change nothing that the method can read, such as a sum.
   * Their calls may be put off, if they keep their order and find the cursor on their row. A method
   * may have a namesake for a range of a block, which takes its start and end, an array that is
   * zero for the rows without a call, or null if there are none, and an array for each parameter.
   *
   * @param checks has, for each method that can throw, a static namesake that takes {@code size}
   *     and the arguments, and returns whether the call would succeed
   */
  record Sink(int index, @Nullable Class<?> checks, int size) implements Passed {
    /** Describes one whose methods never throw. */
    public Sink(int index) {
      this(index, null, 0);
    }
  }

  /** An object that only scalar code may call, such as a command buffer. */
  record Opaque(int index) implements Passed {}

  /**
   * An object that keeps the whole method off the lanes.
   *
   * @param reason a phrase that follows "it"
   * @param remedy an order, such as "use a lookup"
   */
  record Blocking(int index, String reason, String remedy) implements Passed {
    /** Advises to move what does not need the object to another system. */
    public Blocking(int index, String reason) {
      this(index, reason, "move its arithmetic to a system of its own");
    }
  }
}
