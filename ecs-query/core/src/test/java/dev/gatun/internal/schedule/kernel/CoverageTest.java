package dev.gatun.internal.schedule.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.schedule.Schedule;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.data.SessionInfoStore;
import org.jacoco.core.instr.Instrumenter;
import org.jacoco.core.runtime.LoggerRuntime;
import org.jacoco.core.runtime.RuntimeData;
import org.junit.jupiter.api.Test;

/**
 * JaCoCo's probes keep no system from lanes or threads, and are set by exactly the rows that run.
 */
class CoverageTest {
  private static final String COVERED = IsolatingLoader.PACKAGE + "Covered";

  /** {@code missed} counts the instructions of each method that never ran. */
  private record Outcome(String plan, long hash, Map<String, Integer> missed) {}

  @Test
  void anInstrumentedClassFileRunsOnLanesWithTheCoverageOfScalarCode() throws Exception {
    Outcome scalar = run(SimdMode.OFF, true);
    assertThat(scalar.missed).containsEntry("rare", 0).containsEntry("never", 2);
    Outcome lanes = run(SimdMode.FORCE, true);
    assertThat(lanes.plan).contains("may be split; vectorized").doesNotContain("scalar");
    assertThat(lanes.hash).isEqualTo(scalar.hash);
    assertThat(lanes.missed).isEqualTo(scalar.missed);
  }

  @Test
  void underAnAgentTheMethodItselfRuns() throws Exception {
    Outcome outcome = run(SimdMode.AUTO, false);
    assertThat(outcome.plan).contains("may be split; scalar, because a coverage agent");
    assertThat(outcome.missed).isEqualTo(run(SimdMode.OFF, true).missed);
  }

  private static Outcome run(SimdMode mode, boolean offline) throws Exception {
    LoggerRuntime runtime = new LoggerRuntime();
    RuntimeData data = new RuntimeData();
    runtime.startup(data);
    Instrumenter instrumenter = new Instrumenter(runtime);
    IsolatingLoader loader = new IsolatingLoader(file -> instrument(instrumenter, file), offline);
    var system = (SystemDescriptor) loader.make("Covered", Supplier.class).get();
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).simd(mode).add(system).build()) {
      for (int row = 0; row < 1024; row++) {
        // Only a row in the midst of a late block reaches the rare branch.
        world.spawn(new Gauge(row == 700 ? 1000 : row % 5, 1));
      }
      schedule.tick(1);
      return new Outcome(schedule.explain(), world.stateHash(), missed(data));
    } finally {
      runtime.shutdown();
    }
  }

  private static byte[] instrument(Instrumenter instrumenter, byte[] file) {
    try {
      return instrumenter.instrument(file, "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Map<String, Integer> missed(RuntimeData data) throws IOException {
    ExecutionDataStore store = new ExecutionDataStore();
    data.collect(store, new SessionInfoStore(), false);
    CoverageBuilder coverage = new CoverageBuilder();
    new Analyzer(store, coverage).analyzeClass(IsolatingLoader.original(COVERED), COVERED);
    Map<String, Integer> missed = new TreeMap<>();
    for (var method : coverage.getClasses().iterator().next().getMethods()) {
      missed.put(method.getName(), method.getInstructionCounter().getMissedCount());
    }
    return missed;
  }
}
