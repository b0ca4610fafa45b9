package dev.gatun.simd.plan;

import dev.gatun.simd.flow.Dataflow;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.flow.ScalarRead;
import java.util.HashSet;
import java.util.Set;

/**
 * How to tell whether a row that ran as scalar code has changed what the rest of its block read.
 *
 * @param values the uniform values to compute again and compare
 * @param alwaysFails whether comparing cannot tell, so that the rest must always be run again
 */
public record Revalidation(Set<Node> values, boolean alwaysFails) {
  static final Revalidation NOTHING = new Revalidation(Set.of(), false);

  /** Picks the values that can change, where they meet those that depend on the rows. */
  static Revalidation of(Dataflow flow, Set<Node> live, Set<Node> computedInDivergentLoops) {
    Set<Node> ofRows = Dataflow.dependents(live, node -> !node.isUniform());
    Set<Node> values = new HashSet<>(flow.roots());
    ofRows.forEach(node -> values.addAll(Dataflow.needs(node)));
    values.removeAll(ofRows);
    values.retainAll(Dataflow.dependents(live, Revalidation::isMutableRead));
    return new Revalidation(
        values,
        ofRows.stream().anyMatch(Revalidation::isMutableRead)
            || values.stream().anyMatch(computedInDivergentLoops::contains));
  }

  /** Returns whether values have to be recorded while a block runs. */
  public boolean compares() {
    return !alwaysFails && !values.isEmpty();
  }

  private static boolean isMutableRead(Node node) {
    return node.op() == Op.READ && node.payload(ScalarRead.class).mutable();
  }
}
