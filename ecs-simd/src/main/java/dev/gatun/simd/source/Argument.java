package dev.gatun.simd.source;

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
  record PerRow(int index, View view) implements Passed {}

  /** An object that can be moved to any entity. */
  record Lookup(LookupView view) implements Passed {
    @Override
    public int index() {
      return view.index();
    }
  }

  /**
   * An object whose {@code void} methods change nothing that the method can read, such as a sum.
   * Their calls may be put off, if they keep their order and find the cursor on their row.
   */
  record Sink(int index) implements Passed {}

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
