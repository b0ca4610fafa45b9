package dev.gatun.bench.compare;

import dev.gatun.bench.compare.result.Entrant;
import dev.gatun.bench.compare.result.Figure;
import dev.gatun.bench.compare.result.Results;
import dev.gatun.bench.compare.result.Results.Case;
import dev.gatun.bench.compare.result.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The table of a run's times. */
final class TimesTable {
  private TimesTable() {}

  static String times(Results results, Set<Entrant> missing) {
    List<String> heads = new ArrayList<>(List.of("Nanoseconds for each entity"));
    Entrant.IN_JMH.stream().map(Entrant::title).forEach(heads::add);
    heads.add("Best peer / Gatun");
    TextTable table = new TextTable(heads);
    for (Case measured : results.cases()) {
      List<String> cells = new ArrayList<>(List.of(title(measured)));
      for (Entrant entrant : Entrant.IN_JMH) {
        String absent = missing.contains(entrant) && takesPart(entrant, measured) ? "missing" : "";
        boolean own = Scenarios.named(measured.scenario()).trials().containsKey(entrant);
        cells.add(
            results
                .time(measured, entrant)
                .map(time -> own ? time.toString() : "(" + time + ")")
                .orElse(absent));
      }
      cells.add(results.lead(measured).map(Figure::toString).orElse(""));
      table.add(cells);
    }
    return table.toString();
  }

  static String title(Case measured) {
    return measured.entities() == Scenarios.MILLION
        ? measured.scenario()
        : String.format(Locale.ROOT, "%s, %,d", measured.scenario(), measured.entities());
  }

  private static boolean takesPart(Entrant entrant, Case measured) {
    Scenario scenario = Scenarios.named(measured.scenario());
    String peersOf = scenario.peersOf();
    return scenario.measured().equals(measured)
        && (scenario.trials().containsKey(entrant)
            || (peersOf != null && Scenarios.named(peersOf).trials().containsKey(entrant)));
  }
}
