package dev.gatun.simd.plan;

import dev.gatun.simd.flow.Dataflow;
import dev.gatun.simd.flow.HostRead;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import java.util.HashSet;
import java.util.Set;

/**
 * How to tell whether a row that ran as scalar code has changed what the rest of its block read.
 *
 * @param values the uniform values to compute again and compare
 * @param blind whether comparing cannot tell, so that the rest must always be run again
 */
public record Watch(Set<Node> values, boolean blind) {
  static final Watch NOTHING = new Watch(Set.of(), false);

  /** Watches the values that can change, where they meet those that depend on the rows. */
  static Watch of(Dataflow flow, Set<Node> live, Set<Node> computedInUnevenLoops) {
    Set<Node> ofRows = Dataflow.dependents(live, node -> !node.isUniform());
    Set<Node> values = new HashSet<>(flow.roots());
    ofRows.forEach(node -> values.addAll(Dataflow.needs(node)));
    values.removeAll(ofRows);
    values.retainAll(Dataflow.dependents(live, Watch::isMutableRead));
    return new Watch(
        values,
        ofRows.stream().anyMatch(Watch::isMutableRead)
            || values.stream().anyMatch(computedInUnevenLoops::contains));
  }

  /** Returns whether values have to be recorded while a block runs. */
  public boolean compares() {
    return !blind && !values.isEmpty();
  }

  private static boolean isMutableRead(Node node) {
    return node.op() == Op.READ && node.payload(HostRead.class).mutable();
  }
}
