package dev.gatun.bench.compare.melt;

import static dev.gatun.bench.compare.result.Entrant.GATUN;
import static dev.gatun.bench.compare.result.Entrant.LAMMPS;

import dev.gatun.bench.compare.result.Entrant;
import dev.gatun.bench.compare.result.Figure;
import dev.gatun.bench.compare.result.Results;
import dev.gatun.bench.compare.result.Results.Case;
import dev.gatun.bench.compare.result.TextTable;
import dev.gatun.bench.interaction.melt.Crystal;
import dev.gatun.bench.interaction.melt.Melt;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.util.ListStatistics;

/**
 * Lets Gatun and LAMMPS take turns at the same steps of one melt. LAMMPS is a program that times
 * itself, so JMH has no part in this.
 */
public final class MeltComparison {
  public static final String NAME = "melt";

  private static final int ATOMS = 32_000;
  private static final int ROUNDS = 3;
  private static final int STEPS = 20;
  private static final int LAPS = 10;

  /** In these the crystal melts and the JIT compiles. */
  private static final int UNTIMED_LAPS = 4;

  private final Crystal start;
  private final Lammps lammps;
  private final int steps;
  private final PrintWriter progress;
  private final Map<Entrant, List<Lap>> latest = new EnumMap<>(Entrant.class);
  private final Map<Entrant, ListStatistics> times = new EnumMap<>(Entrant.class);
  private Peer peer = Peer.RUNNING;

  private enum Peer {
    RUNNING,
    MISSING,
    FAILED
  }

  /** Takes the name or file of the LAMMPS program. */
  public MeltComparison(String program, PrintWriter progress) {
    this(program, ATOMS, STEPS, progress);
  }

  MeltComparison(String program, int atoms, int steps, PrintWriter progress) {
    this.start = new Crystal(atoms);
    this.lammps = new Lammps(program);
    this.steps = steps;
    this.progress = progress;
  }

  /** Times both, and returns false if LAMMPS failed or the two disagree. It may be missing. */
  public boolean time() {
    for (int round = 0; round < ROUNDS; round++) {
      List<Lap> ours = runGatun();
      keep(GATUN, ours);
      if (peer == Peer.RUNNING) {
        runLammps(ours);
      }
    }
    return peer != Peer.FAILED;
  }

  /** Returns the nanoseconds for each atom and step. */
  public Results results() {
    Results results = new Results();
    times.forEach(
        (entrant, each) -> results.put(new Case(NAME, start.atoms()), entrant, Figure.of(each)));
    return results;
  }

  /** Returns the times and energies as a table, with what was timed below it. */
  public String report() {
    TextTable table =
        new TextTable(
            List.of(
                String.format(Locale.ROOT, "%s, %,d atoms", NAME, start.atoms()),
                GATUN.title(),
                LAMMPS.title(),
                "Gatun / LAMMPS"));
    Optional<Figure> ours = figure(GATUN);
    Optional<Figure> theirs = figure(LAMMPS);
    Optional<Figure> ratio = ours.flatMap(time -> theirs.map(time::over));
    table.add(
        List.of(
            "Nanoseconds for each atom and step",
            ours.map(Figure::toString).orElse(""),
            theirs.map(Figure::toString).orElse(peer == Peer.MISSING ? "missing" : "failed"),
            ratio.map(Figure::toString).orElse("")));
    for (int lap : new int[] {0, LAPS}) {
      table.add(energies("Potential", lap, Lap::potential));
      table.add(energies("Total", lap, Lap::total));
    }
    return table
        + String.format(
            Locale.ROOT,
            "%nOne thread, steps %s to %s, in %s turns.%n",
            UNTIMED_LAPS * steps + 1,
            LAPS * steps,
            ROUNDS);
  }

  private List<Lap> runGatun() {
    List<Lap> laps = new ArrayList<>();
    try (Melt melt = new Melt(start, 1)) {
      for (int lap = 0; lap <= LAPS; lap++) {
        long before = System.nanoTime();
        melt.advance(lap == 0 ? 0 : steps);
        double seconds = (System.nanoTime() - before) / 1e9;
        double potential = melt.potentialEnergy();
        laps.add(new Lap(lap * steps, seconds, potential, potential + melt.kineticEnergy()));
      }
    }
    return laps;
  }

  private void runLammps(List<Lap> ours) {
    try {
      List<Lap> theirs = lammps.run(start, LAPS, steps);
      for (int lap = 0; lap <= LAPS; lap++) {
        if (!theirs.get(lap).agreesWith(ours.get(lap))) {
          fail(
              "the energies differ. Gatun has %s, and LAMMPS %s"
                  .formatted(ours.get(lap), theirs.get(lap)));
          return;
        }
      }
      keep(LAMMPS, theirs);
    } catch (Lammps.Missing e) {
      progress.printf("gatun: LAMMPS is missing from this run: %s%n", e.getMessage());
      peer = Peer.MISSING;
    } catch (IOException e) {
      fail(String.valueOf(e.getMessage()));
    }
  }

  private void fail(String reason) {
    progress.printf("gatun: %s, LAMMPS failed: %s%n", NAME, reason);
    peer = Peer.FAILED;
    times.remove(LAMMPS);
    latest.remove(LAMMPS);
  }

  private void keep(Entrant entrant, List<Lap> laps) {
    latest.put(entrant, laps);
    ListStatistics all = times.computeIfAbsent(entrant, _ -> new ListStatistics());
    ListStatistics turn = new ListStatistics();
    for (Lap lap : laps.subList(UNTIMED_LAPS + 1, laps.size())) {
      double nanos = lap.seconds() * 1e9 / steps / start.atoms();
      all.addValue(nanos);
      turn.addValue(nanos);
    }
    progress.printf("%s, %s: %s ns%n", NAME, entrant.title(), Figure.of(turn));
  }

  private Optional<Figure> figure(Entrant entrant) {
    return Optional.ofNullable(times.get(entrant)).map(Figure::of);
  }

  private List<String> energies(String kind, int lap, ToDoubleFunction<Lap> energy) {
    List<String> cells =
        new ArrayList<>(List.of("%s energy an atom, step %s".formatted(kind, lap * steps)));
    for (Entrant entrant : List.of(GATUN, LAMMPS)) {
      List<Lap> laps = latest.get(entrant);
      cells.add(
          laps == null
              ? ""
              : String.format(Locale.ROOT, "%.7f", energy.applyAsDouble(laps.get(lap))));
    }
    cells.add("");
    return cells;
  }
}
