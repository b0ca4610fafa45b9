package dev.gatun.bench.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatun.bench.compare.compiled.NativeBuild;
import dev.gatun.bench.compare.result.Entrant;
import dev.gatun.bench.compare.result.Figure;
import dev.gatun.bench.compare.result.Results;
import dev.gatun.bench.compare.result.Results.Case;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.ListStatistics;

/** Times scenarios, each entrant in a process of its own. */
final class Comparison {
  /** The entrants take turns, so that a slow spell of a shared machine does not fall on one. */
  private static final int ROUNDS = 2;

  /** A cold run gives only one sample. */
  private static final int COLD_ROUNDS = 10;

  private final Results results = new Results();
  private final Set<Entrant> missing;
  private final NativeBuild build;
  private final PrintWriter progress;

  Comparison(Set<Entrant> missing, NativeBuild build, PrintWriter progress) {
    this.missing = missing;
    this.build = build;
    this.progress = progress;
  }

  /** Returns the scenarios that match, and those that their peers are timed in. */
  static List<Scenario> select(Pattern pattern) {
    Set<Case> wanted = new HashSet<>();
    for (Scenario scenario : Scenarios.ALL) {
      if (pattern.matcher(scenario.name()).find()) {
        wanted.add(scenario.measured());
        if (scenario.peersOf() != null) {
          wanted.add(Scenarios.named(scenario.peersOf()).measured());
        }
      }
    }
    return Scenarios.ALL.stream().filter(scenario -> wanted.contains(scenario.measured())).toList();
  }

  Results results() {
    return results;
  }

  /**
   * Times a scenario, and returns false if an entrant failed. The scenario whose peers it shows
   * must have been timed.
   */
  boolean time(Scenario scenario) {
    Case measured = scenario.measured();
    Map<Entrant, ListStatistics> samples = new EnumMap<>(Entrant.class);
    scenario.trials().keySet().forEach(entrant -> samples.put(entrant, new ListStatistics()));
    samples.keySet().removeAll(missing);
    int entrants = samples.size();
    int rounds = scenario.trials().get(Entrant.GATUN) instanceof ColdStart ? COLD_ROUNDS : ROUNDS;
    for (int round = 0; round < rounds; round++) {
      samples.entrySet().removeIf(each -> !trySample(scenario, each.getKey(), each.getValue()));
    }
    for (Entrant entrant : Entrant.IN_JMH) {
      ListStatistics times = samples.get(entrant);
      if (times != null) {
        Figure time = Figure.of(times);
        results.put(measured, entrant, time);
        progress.printf("%s, %s: %s ns%n", TimesTable.title(measured), entrant.title(), time);
      } else if (scenario.peersOf() != null && !scenario.trials().containsKey(entrant)) {
        results
            .time(new Case(scenario.peersOf(), measured.entities()), entrant)
            .ifPresent(time -> results.put(measured, entrant, time));
      }
    }
    return samples.size() == entrants;
  }

  private boolean trySample(Scenario scenario, Entrant entrant, ListStatistics times) {
    int entities = scenario.measured().entities();
    try {
      if (scenario.trials().get(entrant) instanceof ColdStart cold) {
        times.addValue(cold.time(entities, build));
      } else {
        run(optionsFor(scenario, entrant))
            .getStatistics()
            .getRawData()
            .forEachRemaining(time -> times.addValue(time.getKey() / entities));
      }
      return true;
    } catch (RunnerException | IOException | IllegalStateException e) {
      progress.printf(
          "gatun: %s, %s failed: %s%n",
          TimesTable.title(scenario.measured()), entrant.title(), reason(e));
      return false;
    }
  }

  private Options optionsFor(Scenario scenario, Entrant entrant) {
    int entities = scenario.measured().entities();
    String method = scenario.job().usesUpItsWorld() ? "newWorld" : "sameWorld";
    ChainedOptionsBuilder one =
        new OptionsBuilder()
            .jvmArgsPrepend(build.jvmOption())
            .include(Pattern.quote(CompareBenchmark.class.getName() + "." + method))
            .param("scenario", scenario.name())
            .param("entrant", entrant.name())
            .param("entities", Integer.toString(entities))
            .verbosity(VerboseMode.SILENT)
            .shouldFailOnError(true);
    if (entrant == Entrant.DOMINION
        && scenario.job().usesUpItsWorld()
        && entities < Scenarios.MILLION) {
      // Dominion fails after 1,024 worlds in one JVM, so its small worlds go by count and not by
      // time.
      one.mode(Mode.SingleShotTime).warmupIterations(500).measurementIterations(500);
    }
    return one.build();
  }

  /** Keeps what the forked JVM says out of the tables, and drops the warning that each repeats. */
  private Result<?> run(Options one) throws RunnerException {
    PrintStream out = System.out;
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    System.setOut(new PrintStream(said, true, UTF_8));
    try {
      return new Runner(one).runSingle().getPrimaryResult();
    } finally {
      System.setOut(out);
      said.toString(UTF_8)
          .lines()
          .filter(line -> !line.contains("Using incubator modules"))
          .forEach(progress::println);
    }
  }

  /** JMH hangs what a benchmark threw on its own exception as suppressed. */
  private static Throwable reason(Throwable failure) {
    if (failure.getSuppressed().length > 0) {
      return reason(failure.getSuppressed()[0]);
    }
    return failure.getCause() == null ? failure : reason(failure.getCause());
  }
}
