package dev.gatun.simd.plan;

import dev.gatun.simd.flow.Batch;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One thing that scalar code does for a block of rows. */
public sealed interface Step {
  /** Adds the temps whose rows it reads, and those that it writes, to two sets. */
  default void listTemps(Set<Temp> read, Set<Temp> written) {
    switch (this) {
      case Run(Stage stage) -> {
        read.addAll(stage.fetches().values());
        written.addAll(stage.spills().keySet());
      }
      case Any any -> read.add(any.marks());
      case Call call -> {
        List<Batch.Parameter> parameters = call.batch().payload(Batch.class).parameters();
        call.temps()
            .forEach((place, temp) ->
                (parameters.get(place).role() == Batch.Role.RESULT ? written : read).add(temp));
      }
      case Loop loop -> {
        loop.head().forEach(step -> step.listTemps(read, written));
        loop.body().forEach(step -> step.listTemps(read, written));
      }
      case Compute _, Bail _ -> {}
    }
  }

  /** Computes a uniform node. */
  record Compute(Node node) implements Step {}

  record Run(Stage stage) implements Step {}

  /** Gives up on the block if a uniform condition holds. No column has been written yet. */
  record Bail(Node condition) implements Step {}

  /** Computes an {@link Op#ANY} of the marks in a temp. */
  record Any(Node node, Temp marks) implements Step {}

  /**
   * Calls a batch.
   *
   * @param temps by parameter, for each operand and each result that is used
   * @param shared by parameter, the uniform results
   */
  record Call(Node batch, Map<Integer, Temp> temps, Map<Integer, Node> shared) implements Step {}

  /**
   * Repeats the head, then the body while the condition holds.
   *
   * @param carried the uniform carried values; stages carry the others
   * @param divergent is there if rows leave at different times
   */
  record Loop(
      List<Node> carried,
      List<Step> head,
      Node condition,
      List<Step> body,
      @Nullable Divergence divergent)
      implements Step {}

  /**
   * What it takes to move rows between the lanes of a loop.
   *
   * @param active marks the rows that are still in it
   * @param temps all that have a value at the start of a round
   */
  record Divergence(Temp active, Set<Temp> temps) {}
}
