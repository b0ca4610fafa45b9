package dev.gatun.simd.read;

import dev.gatun.simd.flow.Node;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A node of a binary decision diagram over comparisons. Equivalent conditions are one object, so
 * the two sides of an {@code if} join to exactly the condition that led to it.
 */
final class Condition {
  static final Condition ALWAYS = new Condition(Integer.MAX_VALUE, null, null, null);
  static final Condition NEVER = new Condition(Integer.MAX_VALUE, null, null, null);

  /** The place of the test in the order of all tests. */
  final int rank;

  final Condition ifTrue;
  final Condition ifFalse;
  final boolean uniform;
  private final @Nullable Node test;

  Condition(
      int rank, @Nullable Node test, @Nullable Condition ifTrue, @Nullable Condition ifFalse) {
    this.rank = rank;
    this.test = test;
    this.ifTrue = ifTrue == null ? this : ifTrue;
    this.ifFalse = ifFalse == null ? this : ifFalse;
    uniform = test == null || (test.isUniform() && this.ifTrue.uniform && this.ifFalse.uniform);
  }

  Node test() {
    return Objects.requireNonNull(test);
  }

  boolean isConstant() {
    return test == null;
  }

  boolean isNever() {
    return equals(NEVER);
  }

  Condition given(int testRank, boolean outcome) {
    return rank != testRank ? this : outcome ? ifTrue : ifFalse;
  }
}
