package dev.gatun.simd.plan;

import dev.gatun.simd.flow.Batch;
import dev.gatun.simd.flow.Dataflow;
import dev.gatun.simd.flow.Dataflow.ArrayWrites;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.flow.ScalarRead;
import dev.gatun.simd.flow.Type;
import dev.gatun.simd.source.Column;
import java.lang.invoke.MethodHandle;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How to run a method over a block of rows.
 *
 * @param temps the most temps that it uses of any one type
 * @param escape marks the rows that scalar code must run, if there can be any
 * @param results where the columns' new values wait if rows can escape; else stages store them
 * @param operands where the values are that lanes compute for the writes
 * @param batches the functions that it calls for whole blocks
 * @param enumColumns those whose ordinals it takes to be below a number
 */
public record Plan(
    Target target,
    List<Step> steps,
    List<Stage> stages,
    int temps,
    @Nullable Temp escape,
    Map<Column, Temp> results,
    List<Call> calls,
    List<ArrayWrites.Write> writes,
    Map<Node, Temp> operands,
    Revalidation revalidation,
    Set<Batch> batches,
    Map<Column, Integer> enumColumns) {

  /** A call of a sink, for all rows or for those that {@code when} marks. */
  public record Call(
      int argument,
      MethodHandle target,
      @Nullable MethodHandle forRange,
      @Nullable Temp when,
      List<Temp> values) {}

  /** Returns whether all of it is vector instructions on dense columns. */
  public boolean isAllVectors() {
    return stages.stream()
        .allMatch(
            stage -> stage.lanes(target) > 1 && stage.columns().stream().allMatch(Column::isDense));
  }

  /** Returns whether rows take different paths, so that scalar code would skip some of its work. */
  public boolean diverges() {
    return escape != null
        || stages.stream()
            .flatMap(stage -> stage.nodes().stream())
            .anyMatch(node -> node.type() == Type.BOOL);
  }

  /** Returns roughly how many operations a row takes, if it goes round each loop once. */
  public int size() {
    return stages.stream().mapToInt(Stage::size).sum();
  }

  /** Returns the number of which a block's rows must be a multiple. */
  public int lanes() {
    return stages.stream().mapToInt(stage -> stage.lanes(target)).max().orElse(1);
  }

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
}
