package dev.gatun.bench.compare;

import static dev.gatun.bench.compare.Scenarios.MILLION;
import static dev.gatun.bench.compare.Scenarios.TEN_MILLION;
import static dev.gatun.bench.compare.result.Entrant.ECS_PEERS;
import static dev.gatun.bench.compare.result.Entrant.JVM_PEERS;

import dev.gatun.bench.compare.result.Entrant;
import dev.gatun.bench.compare.result.Figure;
import dev.gatun.bench.compare.result.Results;
import dev.gatun.bench.compare.result.Results.Case;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * What Gatun aims for in one scenario, as a ratio to another time of the same run.
 *
 * @param ours Gatun's case
 * @param faster whether the bound is a least speed-up, and not a greatest slow-down
 * @param bound the ratio
 * @param rival what Gatun is measured against
 */
record Target(Case ours, boolean faster, double bound, Rival rival) {
  static final int OVERHEAD_BYTES = 20;

  static final List<Target> ALL =
      List.of(
          within("move", 1.2, new Rival("C", "move", List.of(Entrant.C))),
          ahead("move", 5, new Rival("both JVM peers", "move", JVM_PEERS)),
          ahead("move-scalar", 3, new Rival("both JVM peers", "move", JVM_PEERS)),
          ahead("orbit", 2, best("orbit")),
          ahead("spawn", 1.3, best("spawn")),
          within("spawn-untyped", 1.5, best("spawn")),
          ahead("spawn-bulk", 3, new Rival("the best, one by one", "spawn", ECS_PEERS)),
          ahead("despawn", 1.1, best("despawn")),
          ahead("add-remove", 1.3, new Rival("Dominion", "add-remove", List.of(Entrant.DOMINION))),
          within("add-remove-sparse", 1.25, best("add-remove")),
          ahead("add-remove-query", 3, new Rival("the best, one by one", "add-remove", ECS_PEERS)),
          within("random-read", 2.5, best("random-read")),
          within("random-read-sparse", 1.5, best("random-read")),
          within("move-busy", 1.3, own("a clean JVM", "move")),
          within("move-scalar-busy", 1.3, own("a clean JVM", "move-scalar")),
          within("fragmented", 2, own("one table", "move")),
          growth("move"),
          growth("spawn"),
          growth("despawn"));

  /**
   * The fastest of some entrants, at a million entities.
   *
   * @param title how the table names it
   * @param scenario where they are timed
   * @param entrants who they are
   */
  record Rival(String title, String scenario, List<Entrant> entrants) {
    Case measured() {
      return new Case(scenario, MILLION);
    }
  }

  /** Returns the ratio, or nothing if a time that it needs is missing. */
  Optional<Figure> ratio(Results results) {
    if (rival.entrants().stream()
        .anyMatch(entrant -> results.time(rival.measured(), entrant).isEmpty())) {
      return Optional.empty();
    }
    Figure theirs = results.fastest(rival.measured(), rival.entrants()).orElseThrow();
    return results
        .time(ours, Entrant.GATUN)
        .map(time -> faster ? theirs.over(time) : time.over(theirs));
  }

  boolean isMetBy(Figure ratio) {
    return faster ? ratio.value() >= bound : ratio.value() <= bound;
  }

  String wording() {
    String times = BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString();
    return (faster ? "at least %s× as fast as %s" : "at most %s× the time of %s")
        .formatted(times, rival.title());
  }

  private static Target ahead(String scenario, double bound, Rival rival) {
    return new Target(new Case(scenario, MILLION), true, bound, rival);
  }

  private static Target within(String scenario, double bound, Rival rival) {
    return new Target(new Case(scenario, MILLION), false, bound, rival);
  }

  private static Target growth(String scenario) {
    return new Target(new Case(scenario, TEN_MILLION), false, 1.5, own("a million", scenario));
  }

  private static Rival best(String scenario) {
    return new Rival("the best", scenario, ECS_PEERS);
  }

  private static Rival own(String title, String scenario) {
    return new Rival(title, scenario, List.of(Entrant.GATUN));
  }
}
