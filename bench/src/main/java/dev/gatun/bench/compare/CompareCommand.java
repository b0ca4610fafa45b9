package dev.gatun.bench.compare;

import dev.gatun.bench.compare.compiled.NativeBuild;
import dev.gatun.bench.compare.gatun.GatunSpawn;
import dev.gatun.bench.compare.melt.MeltComparison;
import dev.gatun.bench.compare.result.Entrant;
import dev.gatun.bench.compare.result.LeadChart;
import dev.gatun.bench.compare.result.Results;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code gatun bench --compare}. */
@Command(
    name = "gatun bench",
    sortOptions = false,
    description = "Times Gatun beside Artemis-odb, Dominion, EnTT, plain C and LAMMPS.")
@SuppressWarnings({"NullAway.Init", "FieldCanBeFinal"}) // Picocli fills the fields.
public final class CompareCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(names = "--compare", required = true, description = "Compare, in place of running JMH.")
  boolean compare;

  @Parameters(
      paramLabel = "PATTERN",
      arity = "0..1",
      description =
          "A regular expression for the start of a word in the scenarios' names. Those whose peers they show run too.")
  private String pattern = "";

  @Option(names = "--json", paramLabel = "FILE", description = "Write the times as JSON.")
  private @Nullable Path json;

  @Option(names = "--chart", paramLabel = "FILE", description = "Draw the ratios as SVG.")
  private @Nullable Path chart;

  @Option(
      names = "--entt",
      paramLabel = "FOLDER",
      defaultValue = "${sys:gatun.bench.entt}",
      description = "Where EnTT's headers are.")
  private @Nullable Path entt;

  @Option(
      names = "--lammps",
      paramLabel = "PROGRAM",
      description = "The LAMMPS program. Default: lmp.")
  private String lammps = "lmp";

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Override
  public Integer call() throws IOException {
    Pattern wanted = wanted();
    List<Scenario> scenarios = Comparison.select(wanted);
    boolean melts = wanted.matcher(MeltComparison.NAME).find();
    if (scenarios.isEmpty() && !melts) {
      throw refusal(
          "No scenario matches \"%s\". They are %s."
              .formatted(
                  pattern,
                  Stream.concat(
                          Scenarios.ALL.stream().map(Scenario::name),
                          Stream.of(MeltComparison.NAME))
                      .distinct()
                      .collect(Collectors.joining(", "))));
    }
    Stream.of(json, chart).filter(Objects::nonNull).forEach(this::checkWritable);

    Results results = new Results();
    // The melt runs in this JVM, so it comes before anything that could spoil the JIT's profiles.
    boolean complete = !melts || timeMelt(results);
    if (!scenarios.isEmpty()) {
      complete &= timeScenarios(scenarios, results);
    }
    spec.commandLine()
        .getOut()
        .printf(
            "Margins are 99.9%% intervals. %s %s, %s cores.%n",
            System.getProperty("java.vendor"),
            Runtime.version(),
            Runtime.getRuntime().availableProcessors());
    if (json != null) {
      Files.writeString(json, results.toJson());
    }
    if (chart != null) {
      Files.writeString(chart, LeadChart.of(results));
    }
    return complete ? 0 : 1;
  }

  private Pattern wanted() {
    try {
      return Pattern.compile("\\b(?i:" + pattern + ")");
    } catch (PatternSyntaxException e) {
      throw refusal("The pattern is not a regular expression: " + e.getDescription() + ".");
    }
  }

  private boolean timeMelt(Results results) {
    MeltComparison melt = new MeltComparison(lammps, spec.commandLine().getErr());
    boolean complete = melt.time();
    spec.commandLine().getOut().println(melt.report());
    results.putAll(melt.results());
    return complete;
  }

  private boolean timeScenarios(List<Scenario> scenarios, Results results) throws IOException {
    PrintWriter err = spec.commandLine().getErr();
    try (NativeBuild build = new NativeBuild()) {
      Set<Entrant> missing = buildPeers(build, scenarios, err);
      Comparison comparison = new Comparison(missing, build, err);
      boolean complete = true;
      for (Scenario scenario : scenarios) {
        complete &= comparison.time(scenario);
      }
      report(comparison.results(), missing);
      results.putAll(comparison.results());
      return complete;
    }
  }

  /** Comes first, so that minutes of measuring are not lost to a slip. */
  private void checkWritable(Path file) {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null
        || Files.isDirectory(file)
        || !Files.isDirectory(folder)
        || !Files.isWritable(Files.exists(file) ? file : folder)) {
      throw refusal(
          "Cannot write %s. Name a file in a folder that exists and is writable.".formatted(file));
    }
  }

  private Set<Entrant> buildPeers(NativeBuild build, List<Scenario> scenarios, PrintWriter err) {
    Set<Entrant> missing = EnumSet.noneOf(Entrant.class);
    for (Entrant entrant : List.of(Entrant.ENTT, Entrant.C)) {
      if (scenarios.stream().noneMatch(scenario -> scenario.trials().containsKey(entrant))) {
        continue;
      }
      try {
        if (entrant == Entrant.ENTT) {
          build.entt(entt);
        } else {
          build.arrays();
        }
      } catch (IOException e) {
        err.printf("gatun: %s is missing from this run: %s%n", entrant.title(), e.getMessage());
        missing.add(entrant);
      }
    }
    return missing;
  }

  private void report(Results results, Set<Entrant> missing) {
    PrintWriter out = spec.commandLine().getOut();
    out.println(TimesTable.times(results, missing));
    out.println("A million entities, unless stated. A frame's time is that of one tick.");
    out.println("A time in brackets is from an earlier row: the peer has one way to do both.");
    out.printf(
        Locale.ROOT,
        "Gatun holds %.1f bytes an entity beyond its components.%n",
        GatunSpawn.overheadBytes(Scenarios.MILLION));
  }

  private ParameterException refusal(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
