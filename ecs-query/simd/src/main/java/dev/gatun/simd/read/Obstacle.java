package dev.gatun.simd.read;

import dev.gatun.simd.flow.Remedy;

/** Ends one path, whose rows are left to scalar code. The message is a phrase that follows "it". */
final class Obstacle extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Whether the path ends in an exception, which is not worth reporting. */
  final boolean failure;

  final Remedy remedy;

  Obstacle(String reason) {
    this(reason, Remedy.SPLIT);
  }

  Obstacle(String reason, Remedy remedy) {
    this(reason, remedy, false);
  }

  private Obstacle(String reason, Remedy remedy, boolean failure) {
    super(reason, null, false, false);
    this.remedy = remedy;
    this.failure = failure;
  }

  static Obstacle failure() {
    return new Obstacle("throws an exception", Remedy.NONE, true);
  }

  /** Returns the obstacle for doing something to a value that does not allow it. */
  static Obstacle at(Value value, String action) {
    return value instanceof Value.Opaque(String description) && !description.isEmpty()
        ? new Obstacle(action + " of " + description, Remedy.FIELDS)
        : new Obstacle(action);
  }
}
