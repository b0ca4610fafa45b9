package dev.gatun.demo;

import static java.util.stream.Collectors.joining;

import dev.gatun.demo.run.RunOptions;
import dev.gatun.demo.scene.BadInputException;
import dev.gatun.demo.scene.ModelScene;
import dev.gatun.demo.scene.Scene;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses {@code [SCENE] [OPTIONS]}, in any order. */
final class Arguments {
  private static final int HELP_WIDTH = 100;

  private Arguments() {}

  /** Fills in the options and returns the scene, or prints the help and returns nothing. */
  static Optional<Scene> parse(
      String[] args, List<Scene> scenes, RunOptions options, PrintWriter out) {
    List<String> rest = new ArrayList<>(List.of(args));
    Scene scene = takeScene(scenes, rest, new RunOptions()).orElse(scenes.getFirst());
    CommandLine command =
        commandOf(scene, "./gatun demo " + Scenes.nameOf(scene)).addMixin("shared", options);
    try {
      ParseResult parsed = command.parseArgs(rest.toArray(String[]::new));
      if (parsed.isUsageHelpRequested()) {
        printHelp(command, Optional.of(scene), scenes, out);
        return Optional.empty();
      }
      refuseSharedFiles(parsed.matchedOptionsSet().stream().toList());
      return Optional.of(scene);
    } catch (ParameterException e) {
      throw new BadInputException(explain(e, scenes, rest.size() < args.length), e);
    }
  }

  static CommandLine commandOf(Object options, String name) {
    return new CommandLine(options)
        .setCommandName(name)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOverwrittenOptionsAllowed(true)
        .setExpandAtFiles(false);
  }

  /** Removes the first scene name that is not the value of an option, as in "--input view". */
  static Optional<Scene> takeScene(List<Scene> scenes, List<String> args, Object shared) {
    for (int i = 0; i < args.size(); i++) {
      for (Scene scene : scenes) {
        if (Scenes.nameOf(scene).equalsIgnoreCase(args.get(i))
            && (i == 0 || !takesValue(args.get(i - 1), scenes, shared))) {
          args.remove(i);
          return Optional.of(scene);
        }
      }
    }
    return Optional.empty();
  }

  private static boolean takesValue(String word, List<Scene> scenes, Object shared) {
    List<Object> owners = new ArrayList<>(scenes);
    owners.add(shared);
    return owners.stream()
        .map(owner -> CommandSpec.forAnnotatedObject(owner).findOption(word))
        .anyMatch(option -> word.startsWith("-") && option != null && option.arity().min() > 0);
  }

  /** Keeps a report or a picture from replacing the input, or each other. A save may follow on. */
  private static void refuseSharedFiles(List<OptionSpec> options) {
    for (OptionSpec output : options) {
      for (OptionSpec other : options) {
        if (RunOptions.OUTPUTS.contains(output.longestName())
            && !other.equals(output)
            && !(output.longestName().equals("--save") && other.longestName().equals("--load"))
            && output.getValue() instanceof Path written
            && other.getValue() instanceof Path used
            && isSameFile(written, used)) {
          throw new BadInputException(
              "%s would replace %s, the file of %s. Choose another name."
                  .formatted(output.longestName(), used, other.longestName()));
        }
      }
    }
  }

  private static boolean isSameFile(Path first, Path second) {
    try {
      return Files.isSameFile(
          first.toAbsolutePath().normalize(), second.toAbsolutePath().normalize());
    } catch (IOException _) {
      return false; // One of them does not exist yet.
    }
  }

  static String explain(ParameterException fault, List<Scene> scenes, boolean sceneNamed) {
    String name = fault.getCommandLine().getCommandName();
    String help = " \"" + name + " --help\" lists the options.";
    if (!(fault instanceof UnmatchedArgumentException unmatched)) {
      return fault.getMessage() + "." + help;
    }
    String word = unmatched.getUnmatched().getFirst();
    if (unmatched.isUnknownOption()) {
      List<String> near =
          scenes.stream()
              .filter(scene -> name.endsWith(" " + Scenes.nameOf(scene)))
              .flatMap(scene ->
                  scene instanceof ModelScene<?> model
                      ? model.findParameter(word.split("=", 2)[0]).stream()
                      : Stream.empty())
              .map(parameter -> List.of("--set " + parameter + "=VALUE"))
              .findFirst()
              .orElse(unmatched.getSuggestions());
      return "\"%s\" has no option %s.".formatted(name, word)
          + (near.isEmpty() ? help : " Did you mean " + String.join(" or ", near) + "?");
    }
    if (sceneNamed) {
      return "\"%s\" follows no option.".formatted(word) + help;
    }
    LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
    String nearest =
        scenes.stream()
            .map(Scenes::nameOf)
            .min(Comparator.comparing(each -> distance.apply(each, word.toLowerCase(Locale.ROOT))))
            .orElse("");
    return "there is no scene \"%s\". The scenes are %s. The nearest match is \"%s\"."
        .formatted(word, namesOf(scenes), nearest);
  }

  static String namesOf(List<Scene> scenes) {
    return scenes.stream().map(Scenes::nameOf).collect(joining(", "));
  }

  static void printHelp(
      CommandLine command, Optional<Scene> chosen, List<Scene> scenes, PrintWriter out) {
    command.getCommandSpec().usageMessage().abbreviateSynopsis(true).sortOptions(false);
    command.setUsageHelpWidth(HELP_WIDTH).usage(out, Help.Ansi.OFF);
    if (chosen.orElse(null) instanceof ModelScene<?> model) {
      out.printf("%nParameters, with their defaults:%n  %s%n", model.describeDefaults());
    }
    String ofAnyScene = command.getCommandName().replaceFirst("\\S+$", "SCENE");
    out.printf("%nScenes (\"%s --help\" shows the options of one):%n", ofAnyScene);
    for (Scene scene : scenes) {
      out.printf("  %-9s %s%n", Scenes.nameOf(scene), Scenes.summaryOf(scene));
    }
  }
}
