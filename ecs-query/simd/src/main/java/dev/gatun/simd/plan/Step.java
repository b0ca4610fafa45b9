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
  /** Adds the slots whose rows it reads, and those that it writes, to two sets. */
  default void listSlots(Set<Slot> read, Set<Slot> written) {
    switch (this) {
      case Run(Stage stage) -> {
        read.addAll(stage.fetches().values());
        written.addAll(stage.spills().keySet());
      }
      case Any any -> read.add(any.marks());
      case Call call -> {
        List<Batch.Parameter> parameters = call.batch().payload(Batch.class).parameters();
        call.slots()
            .forEach((place, slot) ->
                (parameters.get(place).role() == Batch.Role.RESULT ? written : read).add(slot));
      }
      case Loop loop -> {
        loop.head().forEach(step -> step.listSlots(read, written));
        loop.body().forEach(step -> step.listSlots(read, written));
      }
      case Compute _, Bail _ -> {}
    }
  }

  /** Computes a uniform node. */
  record Compute(Node node) implements Step {}

  record Run(Stage stage) implements Step {}

  /** Gives up on the block if a uniform condition holds. No column has been written yet. */
  record Bail(Node condition) implements Step {}

  /** Computes an {@link Op#ANY} of the marks in a slot. */
  record Any(Node node, Slot marks) implements Step {}

  /**
   * Calls a batch.
   *
   * @param slots by parameter, for each operand and each result that is used
   * @param shared by parameter, the uniform results
   */
  record Call(Node batch, Map<Integer, Slot> slots, Map<Integer, Node> shared) implements Step {}

  /**
   * Repeats the head, then the body while the condition holds.
   *
   * @param carried the uniform carried values; stages carry the others
   * @param uneven is there if rows leave at different times
   */
  record Loop(
      List<Node> carried, List<Step> head, Node condition, List<Step> body, @Nullable Uneven uneven)
      implements Step {}

  /**
   * What it takes to move rows between the lanes of a loop.
   *
   * @param active marks the rows that are still in it
   * @param slots all that have a value at the start of a round
   */
  record Uneven(Slot active, Set<Slot> slots) {}
}
