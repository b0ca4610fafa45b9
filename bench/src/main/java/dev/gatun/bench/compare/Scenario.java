package dev.gatun.bench.compare;

import static java.util.Objects.requireNonNull;

import dev.gatun.bench.compare.compiled.NativeTrial;
import dev.gatun.bench.compare.job.Job;
import dev.gatun.bench.compare.job.Trial;
import dev.gatun.bench.compare.result.Entrant;
import dev.gatun.bench.compare.result.Results.Case;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One row of the comparison.
 *
 * @param measured its name and size
 * @param job what all entrants do
 * @param trials how each does it, given the number of entities
 * @param peersOf the scenario whose peers stand in this row too, as they have only one way
 */
record Scenario(
    Case measured, Job job, Map<Entrant, IntFunction<Trial>> trials, @Nullable String peersOf) {
  String name() {
    return measured.scenario();
  }

  /** Returns an entrant's trial, after a first run that gave the right answer. */
  Trial open(Entrant entrant, int entities) {
    Trial trial = requireNonNull(trials.get(entrant), "No such entrant here").apply(entities);
    job.check(entities, trial.runAndReport());
    return trial;
  }

  Scenario and(Entrant entrant, IntFunction<Trial> trial) {
    Map<Entrant, IntFunction<Trial>> more = new EnumMap<>(trials);
    more.put(entrant, trial);
    return new Scenario(measured, job, more, peersOf);
  }

  Scenario andJvmPeers(IntFunction<Trial> artemis, IntFunction<Trial> dominion) {
    return and(Entrant.ARTEMIS, artemis).and(Entrant.DOMINION, dominion);
  }

  /** Adds an entrant whose trial has this scenario's name in its source. */
  Scenario andCompiled(Entrant entrant) {
    return and(entrant, entities -> new NativeTrial(entrant.id(), name(), entities));
  }

  Scenario andPeersOf(String scenario) {
    return new Scenario(measured, job, trials, scenario);
  }
}
