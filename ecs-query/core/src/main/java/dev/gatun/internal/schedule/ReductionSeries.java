package dev.gatun.internal.schedule;

import dev.gatun.internal.schedule.argument.Reduction;
import dev.gatun.internal.schedule.model.Definition;
import dev.gatun.internal.schedule.model.Parameter;
import dev.gatun.internal.schedule.run.SystemRun;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * Joins the reductions of one kind of step, ticks or fixed substeps, that lead into one record. A
 * system that takes the record ends a series even in a step that skips it, so that a run condition
 * changes no total.
 */
final class ReductionSeries {
  private final List<Reduction.Series> joined = new ArrayList<>();

  /** {@code inStep} says by its place whether a phase belongs to this kind of step. */
  ReductionSeries(List<PhaseRun> phases, IntPredicate inStep) {
    Map<Class<?>, List<Reduction>> open = new HashMap<>();
    List<List<Reduction>> all = new ArrayList<>();
    for (int place = 0; place < phases.size(); place++) {
      for (SystemRun system : phases.get(place).systems()) {
        resourcesOf(system.definition()).forEach(open::remove);
        for (Reduction reduction :
            inStep.test(place) ? system.reductions() : List.<Reduction>of()) {
          List<Reduction> members =
              open.computeIfAbsent(reduction.resultType(), _ -> new ArrayList<>());
          if (members.isEmpty()) {
            all.add(members);
          }
          members.add(reduction);
        }
      }
    }
    for (List<Reduction> members : all) {
      Reduction.Series series = members.size() > 1 ? new Reduction.Series() : null;
      members.forEach(reduction -> reduction.join(series));
      if (series != null) {
        joined.add(series);
      }
    }
  }

  void startStep() {
    for (int i = 0; i < joined.size(); i++) {
      joined.get(i).restart();
    }
  }

  private static Stream<Class<?>> resourcesOf(Definition system) {
    return Stream.concat(
        system.body.parameters(Parameter.OfResource.class).stream().map(Parameter.OfResource::type),
        system.conditions.stream().map(Definition.Condition::resource));
  }
}
