package dev.gatun.bench.compare;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gatun.bench.compare.result.Entrant;
import dev.gatun.bench.compare.result.Figure;
import dev.gatun.bench.compare.result.LeadChart;
import dev.gatun.bench.compare.result.Results;
import dev.gatun.bench.compare.result.Results.Case;
import java.io.IOException;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TimesTableTest {
  private static final Case MOVE = new Case("move", Scenarios.MILLION);
  private static final Case ORBIT = new Case("orbit", Scenarios.MILLION);

  private final Results results = new Results();

  @BeforeEach
  void timeAllButEntt() {
    for (Case measured : new Case[] {MOVE, ORBIT}) {
      results.put(measured, Entrant.GATUN, new Figure(2, 0.06));
      results.put(measured, Entrant.ARTEMIS, new Figure(20, 0.8));
      results.put(measured, Entrant.DOMINION, new Figure(30, 1));
      results.put(measured, Entrant.C, new Figure(1, 0.04));
    }
  }

  @Test
  void showsTheLeadOverTheFastestPeerAndWhoIsMissing() {
    assertThat(TimesTable.times(results, Set.of(Entrant.ENTT)))
        .containsPattern("move .*2.00 ± 0.06.*missing.*10.0 ± 0.5");
  }

  @Test
  void bracketsATimeFromAnotherRow() {
    Case scalar = new Case("move-scalar", Scenarios.MILLION);
    results.put(scalar, Entrant.GATUN, new Figure(4, 0.1));
    results.put(scalar, Entrant.ARTEMIS, new Figure(20, 0.8));

    assertThat(TimesTable.times(results, Set.of()))
        .containsPattern("move-scalar +\\| 4.00 ± 0.10 +\\| \\(20.0 ± 0.8\\)");
  }

  @Test
  void writesAnObjectForEachTime() throws IOException {
    var json = new ObjectMapper();
    var rows = json.readTree(results.toJson());

    assertThat(rows).hasSize(8);
    assertThat(rows.get(0))
        .isEqualTo(
            json.readTree(
                """
                {"scenario": "move", "entities": 1000000, "contestant": "gatun",
                 "nanosPerEntity": 2.0, "error": 0.06}
                """));
  }

  @Test
  void chartsEachLead() {
    assertThat(LeadChart.of(results)).contains(">move<", ">orbit<", ">10.00×<");
  }
}
