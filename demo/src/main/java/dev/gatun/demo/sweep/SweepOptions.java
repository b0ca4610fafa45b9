package dev.gatun.demo.sweep;

import dev.gatun.demo.run.OptionValues;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of {@code ./gatun sweep}. */
@Command(description = "Runs a model over its parameters, and records each run.")
public final class SweepOptions {
  @Option(
      names = "--set",
      arity = "1..*",
      paramLabel = "NAME=VALUES",
      hideParamSyntax = true,
      description =
          "A parameter's values: a list such as 5,10,20, or a range such as 5..20 or 0..1:0.25."
              + " Repeat it for more parameters.")
  private List<String> words = new ArrayList<>();

  @Option(
      names = "--samples",
      paramLabel = "N",
      converter = OptionValues.Positive.class,
      description = "Take N points of a Latin hypercube, instead of the full grid.")
  @Nullable Integer samples;

  @Option(
      names = "--runs",
      paramLabel = "N",
      converter = OptionValues.Positive.class,
      description = "Runs at each point, with seeds of their own. Default: 1.")
  int runs = 1;

  @Option(
      names = "--steps",
      paramLabel = "N",
      converter = OptionValues.Frames.class,
      description = "Steps of each run. Default: 100.")
  int steps = 100;

  @Option(
      names = "--every",
      paramLabel = "N",
      converter = OptionValues.Positive.class,
      description = "Record step 0 and every Nth step. Default: 1.")
  int every = 1;

  @Option(
      names = "--entities",
      paramLabel = "N",
      converter = OneCount.class,
      description = "How many entities, for a model that has such a parameter.")
  @Nullable Integer entities;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The seed from which those of the runs are derived. Default: 1.")
  long seed = 1;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "The results, as .csv or .parquet. Default: SCENE.csv.")
  @Nullable Path out;

  @Option(
      names = "--chart",
      paramLabel = "FILE.svg",
      description = "Also draw the means with their spread.")
  @Nullable Path chart;

  @Option(
      names = "--overwrite",
      description = "Replace finished files, or an unfinished sweep of other settings.")
  boolean overwrite;

  @Option(
      names = "--threads",
      paramLabel = "N",
      converter = OptionValues.Threads.class,
      description = "Runs at once, without --spark. Default: one for each processor.")
  @Nullable Integer threads;

  @Option(
      names = "--spark",
      paramLabel = "MASTER",
      description = "Run on Spark, at local[2] or an address such as spark://host:7077.")
  @Nullable String spark;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  /** Beside lists of values, 100,200 may mean two counts. */
  static final class OneCount implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      if (text.contains(",") && !text.contains(",0")) {
        throw new TypeConversionException(
            "'%s' may be several counts. Write one without commas, or list them with --set"
                .formatted(text));
      }
      return new OptionValues.Positive().convert(text);
    }
  }

  /** Joins what the shell has cut at spaces, as in {@code --set regrowth = 5, 10 20}. */
  List<String> assignments() {
    List<String> joined = new ArrayList<>();
    for (String word : words) {
      boolean goesOn =
          !joined.isEmpty()
              && word.indexOf('=') <= 0
              && (word.matches("[,=].*") || joined.getLast().matches(".*[,=]"));
      boolean isNextValue = !joined.isEmpty() && word.matches("[-+.]?[0-9][^=]*");
      joined.add(
          goesOn
              ? joined.removeLast() + word
              : isNextValue ? joined.removeLast() + "," + word : word);
    }
    return joined;
  }
}
