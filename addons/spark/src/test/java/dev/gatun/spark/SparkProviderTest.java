package dev.gatun.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.experiment.Measures;
import dev.gatun.experiment.Model;
import dev.gatun.experiment.Runner;
import dev.gatun.experiment.Simulator;
import dev.gatun.experiment.Sweep;
import dev.gatun.experiment.SweepJob;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.world.World;
import java.io.IOException;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ServiceLoader;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SparkProviderTest {
  @TempDir private Path folder;

  @Test
  void aLocalMasterGoesOnWithASweepThatThreadsBegan() {
    Sweep<Drift.Rules> sweep = Sweep.builder(new Drift(), Drift.DEFAULTS).replicates(50).build();
    SweepJob job = SweepJob.of(sweep, folder.resolve("spark.csv"));
    Runner firstOnly =
        (simulator, runs, results) -> {
          Runner.Attempt attempt = results.start(runs.getFirst());
          attempt.finish(simulator.simulate(runs.getFirst(), attempt.samples()));
        };
    assertThatThrownBy(job.runner(firstOnly)::run).hasMessageContaining("49 runs unfinished");

    Runner spark =
        ServiceLoader.load(Runner.Provider.class).findFirst().orElseThrow().at("local[2]");
    assertThat(job.runner(spark).run().resumed()).isEqualTo(1);
    SweepJob.of(sweep, folder.resolve("local.csv")).run();
    assertThat(folder.resolve("spark.csv")).hasSameBinaryContentAs(folder.resolve("local.csv"));
  }

  @ParameterizedTest
  @CsvSource({
    "' Local[ * ]', local[*]",
    "head:7077, spark://head:7077",
    "spark://a:1/, spark://a:1"
  })
  void takesAMasterAsPeopleTypeIt(String typed, String master) {
    assertThat(SparkProvider.masterOf(typed)).isEqualTo(master);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "local[0]", "local2", "spark://head", "http://head:8080"})
  void refusesWhatIsNoMaster(String typed) {
    assertThatThrownBy(() -> new SparkProvider().at(typed)).hasMessageContaining("E1103");
  }

  @Test
  void aMasterThatDoesNotAnswerIsRefusedAndLeavesNoFile() throws IOException {
    // A port that is bound and not listening stays this test's own.
    try (Socket silent = new Socket()) {
      silent.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      SweepJob job =
          SweepJob.of(Sweep.builder(new Drift(), Drift.DEFAULTS).build(), folder.resolve("r.csv"))
              .runner(new SparkProvider().at("localhost:" + silent.getLocalPort()));
      assertThatThrownBy(job::run).hasMessageContaining("No master answers");
    }
    assertThat(folder).isEmptyDirectory();
  }

  private interface Named extends Model<Drift.Rules> {
    Object name();

    @Override
    default void populate(Drift.Rules rules, World world) {}

    @Override
    default void addSystems(Drift.Rules rules, World world, ScheduleBuilder schedule) {}

    @Override
    default void measure(Measures measures) {
      measures.count(name() instanceof String text ? text : "other");
    }
  }

  @Test
  void aModelWithStateTravelsOnlyIfItIsSerializable() {
    record Rooted(String name) implements Named {}
    record Roaming(Object name) implements Named, Serializable {}
    Simulator roaming = simulatorOf(new Roaming("mine"));
    assertThat(SerializationUtils.roundtrip(Tasks.portable(roaming)).tables())
        .isEqualTo(roaming.tables());
    assertThatThrownBy(() -> Tasks.portable(simulatorOf(new Rooted("mine"))))
        .hasMessageContainingAll("E1111", "Rooted", "Serializable");
    assertThatThrownBy(() -> Tasks.portable(simulatorOf(new Roaming(new Object()))))
        .hasMessageContainingAll("E1111", "java.lang.Object");
  }

  private static Simulator simulatorOf(Named model) {
    return Sweep.builder(model, Drift.DEFAULTS).build().simulator();
  }
}
