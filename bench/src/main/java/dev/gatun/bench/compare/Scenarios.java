package dev.gatun.bench.compare;

import static dev.gatun.bench.compare.result.Entrant.C;
import static dev.gatun.bench.compare.result.Entrant.ENTT;

import dev.gatun.bench.compare.gatun.BusyJvm;
import dev.gatun.bench.compare.gatun.GatunAddRemove;
import dev.gatun.bench.compare.gatun.GatunChanges;
import dev.gatun.bench.compare.gatun.GatunFrame;
import dev.gatun.bench.compare.gatun.GatunRandomRead;
import dev.gatun.bench.compare.gatun.GatunSpawn;
import dev.gatun.bench.compare.gatun.GatunSuite;
import dev.gatun.bench.compare.heap.ArtemisChanges;
import dev.gatun.bench.compare.heap.ArtemisEntities;
import dev.gatun.bench.compare.heap.ArtemisFrame;
import dev.gatun.bench.compare.heap.ArtemisSuite;
import dev.gatun.bench.compare.heap.DominionChanges;
import dev.gatun.bench.compare.heap.DominionEntities;
import dev.gatun.bench.compare.heap.DominionFrame;
import dev.gatun.bench.compare.heap.DominionSuite;
import dev.gatun.bench.compare.job.Inputs;
import dev.gatun.bench.compare.job.Job;
import dev.gatun.bench.compare.job.SystemChanges;
import dev.gatun.bench.compare.job.Trial;
import dev.gatun.bench.compare.result.Entrant;
import dev.gatun.bench.compare.result.Results.Case;
import dev.gatun.bench.motion.Kernel;
import dev.gatun.bench.motion.Simulation;
import dev.gatun.system.SimdMode;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * Every row of the comparison, in the order of running. A bulk call is set only against bulk calls,
 * which the JVM peers lack.
 */
final class Scenarios {
  static final int MILLION = 1_000_000;
  static final int TEN_MILLION = 10_000_000;
  private static final int UNITS = 16_384;

  static final List<Scenario> ALL =
      List.of(
          motion("move", Job.MOVE, Kernel.MOVE),
          of("move-scalar", Job.MOVE, simulation("gatun-scalar", Kernel.MOVE)).andPeersOf("move"),
          of("move-busy", Job.MOVE, busy(simulation("gatun", Kernel.MOVE))),
          of("move-scalar-busy", Job.MOVE, busy(simulation("gatun-scalar", Kernel.MOVE))),
          of("fragmented", Job.MOVE, GatunSuite::moveFragmented),
          of("move", TEN_MILLION, Job.MOVE, simulation("gatun", Kernel.MOVE)),
          motion("orbit", Job.ORBIT, Kernel.ORBIT),
          of("frame", UNITS, Job.FRAME, entities -> GatunFrame.warm(entities, SimdMode.AUTO))
              .andJvmPeers(ArtemisFrame::new, DominionFrame::new)
              .andCompiled(ENTT)
              .andCompiled(C),
          of("frame-scalar", UNITS, Job.FRAME, entities -> GatunFrame.warm(entities, SimdMode.OFF))
              .andPeersOf("frame"),
          of("frame-cold", UNITS, Job.FRAME, ColdStart.GATUN)
              .andJvmPeers(ColdStart.ARTEMIS, ColdStart.DOMINION)
              .and(ENTT, ColdStart.ENTT)
              .and(C, ColdStart.C),
          of("frame-cold-scalar", UNITS, Job.FRAME, ColdStart.GATUN_SCALAR)
              .andPeersOf("frame-cold"),
          of("spawn", Job.SPAWN, GatunSpawn::typed)
              .andJvmPeers(ArtemisEntities::spawn, DominionEntities::spawn)
              .andCompiled(ENTT),
          of("spawn-untyped", Job.SPAWN, GatunSpawn::untyped).andPeersOf("spawn"),
          of("spawn-bulk", Job.SPAWN, GatunSpawn::bulk).andCompiled(ENTT),
          of("spawn", TEN_MILLION, Job.SPAWN, GatunSpawn::typed),
          of("despawn", Job.DESPAWN, GatunSpawn::despawn)
              .andJvmPeers(ArtemisEntities::despawn, DominionEntities::despawn)
              .andCompiled(ENTT),
          of("despawn", TEN_MILLION, Job.DESPAWN, GatunSpawn::despawn),
          of("add-remove", Job.ADD_REMOVE, GatunAddRemove::inTables)
              .andJvmPeers(ArtemisEntities::addRemove, DominionEntities::addRemove)
              .andCompiled(ENTT),
          of("add-remove-sparse", Job.ADD_REMOVE, GatunAddRemove::sparse).andPeersOf("add-remove"),
          of("add-remove-query", Job.ADD_REMOVE, GatunAddRemove::wholeQuery).andCompiled(ENTT),
          commands("spawn", Job.SYSTEM_SPAWN, SystemChanges::spawning),
          commands("add-remove", Job.ADD_REMOVE, SystemChanges::addingAndRemoving),
          commands("despawn", Job.DESPAWN, SystemChanges::despawning),
          of("random-read", Job.RANDOM_READ, GatunRandomRead::packed)
              .andJvmPeers(ArtemisEntities::randomRead, DominionEntities::randomRead)
              .andCompiled(ENTT)
              .andCompiled(C),
          of("random-read-sparse", Job.RANDOM_READ, GatunRandomRead::sparse)
              .andPeersOf("random-read"),
          suite("insert", 10_000, Job.SUITE_INSERT, GatunSuite::insert)
              .andJvmPeers(ArtemisSuite::insert, DominionSuite::insert),
          suite("insert-bulk", 10_000, Job.SUITE_INSERT, GatunSuite::insertInBulk),
          suite("iterate", 10_000, Job.SUITE_ITERATE, GatunSuite::iterate)
              .andJvmPeers(ArtemisSuite::iterate, DominionSuite::iterate),
          suite("fragmented", 20 * Inputs.TABLES, Job.SUITE_FRAGMENTED, GatunSuite::fragmented)
              .andJvmPeers(ArtemisSuite::fragmented, DominionSuite::fragmented),
          suite("add-remove", 10_000, Job.SUITE_ADD_REMOVE, GatunAddRemove::onSmallEntities)
              .andJvmPeers(
                  ArtemisEntities::addRemoveOnSmallEntities,
                  DominionEntities::addRemoveOnSmallEntities),
          suite("schedule", 40_000, Job.SUITE_SCHEDULE, GatunSuite::schedule)
              .andJvmPeers(ArtemisSuite::schedule, DominionSuite::schedule),
          suite("heavy", 1_000, Job.SUITE_HEAVY, GatunSuite::heavy)
              .andJvmPeers(ArtemisSuite::heavy, DominionSuite::heavy),
          // Dominion cannot save, and the serializers of Artemis are separate libraries.
          suite("save-load", 1_000, Job.SUITE_SAVE_LOAD, GatunSuite::saveAndLoad));

  private Scenarios() {}

  /** Returns the scenario at its usual size. */
  static Scenario named(String name) {
    return ALL.stream()
        .filter(scenario -> scenario.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("No scenario is named " + name));
  }

  private static Scenario of(String name, Job job, IntFunction<Trial> gatun) {
    return of(name, MILLION, job, gatun);
  }

  private static Scenario of(String name, int entities, Job job, IntFunction<Trial> gatun) {
    return new Scenario(new Case(name, entities), job, Map.of(Entrant.GATUN, gatun), null);
  }

  private static Scenario suite(String name, int entities, Job job, IntFunction<Trial> gatun) {
    return of("suite-" + name, entities, job, gatun).andCompiled(ENTT);
  }

  private static Scenario commands(String change, Job job, Function<SystemChanges, Trial> trial) {
    return of(change + "-commands", job, nests -> trial.apply(new GatunChanges(nests)))
        .andJvmPeers(
            nests -> trial.apply(new ArtemisChanges(nests)),
            nests -> trial.apply(new DominionChanges(nests)))
        .andCompiled(ENTT);
  }

  private static Scenario motion(String name, Job job, Kernel kernel) {
    return of(name, job, simulation("gatun", kernel))
        .andJvmPeers(simulation("artemis", kernel), simulation("dominion", kernel))
        .andCompiled(ENTT)
        .andCompiled(C);
  }

  private static IntFunction<Trial> simulation(String contestant, Kernel kernel) {
    return entities -> new Trial.Motion(Simulation.start(contestant, kernel, entities), entities);
  }

  private static IntFunction<Trial> busy(IntFunction<Trial> trial) {
    return entities -> {
      BusyJvm.make();
      return trial.apply(entities);
    };
  }
}
