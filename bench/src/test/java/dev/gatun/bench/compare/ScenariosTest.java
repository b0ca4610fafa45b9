package dev.gatun.bench.compare;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.bench.compare.compiled.NativeBuild;
import dev.gatun.bench.compare.compiled.NativeTrial;
import dev.gatun.bench.compare.job.Trial;
import dev.gatun.bench.compare.result.Entrant;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ScenariosTest {
  /** Whole multiples of the suite's 26 and 4 tables. */
  private static final int ENTITIES = 520;

  private static NativeBuild build;

  @BeforeAll
  static void buildTheLoopsInC() throws IOException {
    build = new NativeBuild();
    build.arrays();
    System.setProperty(NativeTrial.FOLDER, build.folder().toString());
  }

  @AfterAll
  static void removeThem() throws IOException {
    build.close();
  }

  /** All but EnTT, whose headers the tests do without. The comparison checks it as it runs. */
  static Stream<Arguments> trials() {
    return Scenarios.ALL.stream()
        .filter(scenario -> scenario.measured().entities() != Scenarios.TEN_MILLION)
        .flatMap(scenario ->
            scenario.trials().keySet().stream()
                .filter(entrant -> entrant != Entrant.ENTT)
                .map(entrant -> Arguments.of(scenario.name(), entrant)));
  }

  @ParameterizedTest
  @MethodSource("trials")
  void givesTheRightAnswerAndRunsAgain(String name, Entrant entrant) {
    Scenario scenario = Scenarios.named(name);
    try (Trial trial = scenario.trials().get(entrant).apply(ENTITIES)) {
      float[] report = trial.runAndReport();
      scenario.job().check(ENTITIES, report);
      trial.prepare();
      trial.run();

      report[report.length - 1] += 1;
      assertThatThrownBy(() -> scenario.job().check(ENTITIES, report)).hasMessageContaining("gave");
    }
  }
}
