package dev.gatun.simd.plan;

import dev.gatun.simd.flow.Node;
import java.util.List;

/** One thing that scalar code does for a block of rows. */
public sealed interface Step {
  /** Computes a uniform node. */
  record Compute(Node node) implements Step {}

  record Run(Stage stage) implements Step {}

  /** Gives up on the block if a uniform condition holds. No column has been written yet. */
  record Bail(Node condition) implements Step {}

  /**
   * Repeats the head, then the body while the condition holds.
   *
   * @param carried the uniform carried values; stages carry the others
   */
  record Loop(List<Node> carried, List<Step> head, Node condition, List<Step> body)
      implements Step {}
}
