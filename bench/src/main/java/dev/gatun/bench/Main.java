package dev.gatun.bench;

import dev.gatun.bench.compare.CompareCommand;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import picocli.CommandLine;

/** JMH's command line, with friendlier patterns, and a status that tells of failure. */
public final class Main {
  private Main() {}

  /** Exits with status 2 for bad usage, and 1 when a benchmark fails. */
  public static void main(String[] args) throws IOException {
    if (List.of(args).contains("--compare")) {
      System.exit(new CommandLine(new CompareCommand()).execute(args));
    }
    try {
      run(args);
    } catch (CommandLineOptionException e) {
      exit(2, e.getMessage() + ". \"./gatun bench -h\" lists the options.");
    } catch (PatternSyntaxException e) {
      exit(2, "the pattern is not a regular expression: " + e.getDescription() + ".");
    } catch (NoBenchmarksException e) {
      exit(2, "no benchmark matches. \"./gatun bench -l\" lists them.");
    } catch (RunnerException e) {
      exit(1, String.valueOf(e.getMessage()));
    }
  }

  private static void run(String[] typed)
      throws CommandLineOptionException, IOException, RunnerException {
    String[] args =
        Arrays.stream(typed).map(a -> a.equals("--help") ? "-h" : a).toArray(String[]::new);
    List<String> patterns = new CommandLineOptions(args).getIncludes();
    Arrays.setAll(args, i -> patterns.contains(args[i]) ? fromWordStart(args[i]) : args[i]);

    CommandLineOptions options = new CommandLineOptions(args);
    if (options.shouldHelp()
        || options.shouldList()
        || options.shouldListWithParams()
        || options.shouldListProfilers()
        || options.shouldListResultFormats()) {
      org.openjdk.jmh.Main.main(args);
      return;
    }
    boolean failOnError = options.shouldFailOnError().orElse(true);
    new Runner(new OptionsBuilder().parent(options).shouldFailOnError(failOnError).build()).run();
  }

  /** Lets {@code move} find {@code MoveBenchmark}, but not {@code AddRemoveBenchmark}. */
  static String fromWordStart(String pattern) {
    return "(?:\\b|(?=[A-Z]))(?i:" + pattern + ")";
  }

  private static void exit(int status, String message) {
    System.err.println("gatun: " + message);
    System.exit(status);
  }
}
