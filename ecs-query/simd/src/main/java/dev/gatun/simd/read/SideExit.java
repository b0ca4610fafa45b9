package dev.gatun.simd.read;

import dev.gatun.simd.flow.Remedy;

/** Ends one path, whose rows are left to scalar code. The message is a phrase that follows "it". */
final class SideExit extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Whether the path ends in an exception, which is not worth reporting. */
  final boolean failure;

  final Remedy remedy;

  SideExit(String reason) {
    this(reason, Remedy.SPLIT);
  }

  SideExit(String reason, Remedy remedy) {
    this(reason, remedy, false);
  }

  private SideExit(String reason, Remedy remedy, boolean failure) {
    super(reason, null, false, false);
    this.remedy = remedy;
    this.failure = failure;
  }

  static SideExit failure() {
    return new SideExit("throws an exception", Remedy.NONE, true);
  }

  /** Returns the side exit for doing something to a value that does not allow it. */
  static SideExit at(Value value, String action) {
    return value == Value.Opaque.UNSETTLED
        ? new SideExit(action + " of " + Value.Opaque.CHOICE, Remedy.FIELDS)
        : new SideExit(action);
  }
}
