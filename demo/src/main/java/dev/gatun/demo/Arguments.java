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
import java.util.List;
import java.util.Optional;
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
  static Optional<Scene> parse(String[] args, RunOptions options, PrintWriter out) {
    List<Scene> scenes = Scenes.all();
    List<String> rest = new ArrayList<>(List.of(args));
    Scene scene = takeScene(scenes, rest).orElse(scenes.getFirst());
    CommandLine command =
        new CommandLine(scene)
            .addMixin("shared", options)
            .setCommandName("./gatun demo " + Scenes.nameOf(scene))
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setOverwrittenOptionsAllowed(true)
            .setExpandAtFiles(false);
    try {
      ParseResult parsed = command.parseArgs(rest.toArray(String[]::new));
      if (parsed.isUsageHelpRequested()) {
        printHelp(command, scenes, out);
        return Optional.empty();
      }
      refuseSharedFiles(parsed.matchedOptionsSet().stream().toList());
      return Optional.of(scene);
    } catch (ParameterException e) {
      throw new BadInputException(explain(e, scenes, rest.size() < args.length), e);
    }
  }

  /** Removes the first scene name that is not the value of an option, as in "--input view". */
  private static Optional<Scene> takeScene(List<Scene> scenes, List<String> args) {
    for (int i = 0; i < args.size(); i++) {
      for (Scene scene : scenes) {
        if (Scenes.nameOf(scene).equalsIgnoreCase(args.get(i))
            && (i == 0 || !takesValue(args.get(i - 1), scenes))) {
          args.remove(i);
          return Optional.of(scene);
        }
      }
    }
    return Optional.empty();
  }

  private static boolean takesValue(String word, List<Scene> scenes) {
    List<Object> owners = new ArrayList<>(scenes);
    owners.add(new RunOptions());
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

  private static String explain(ParameterException fault, List<Scene> scenes, boolean sceneNamed) {
    String name = fault.getCommandLine().getCommandName();
    String help = " \"" + name + " --help\" lists the options.";
    if (!(fault instanceof UnmatchedArgumentException unmatched)) {
      return fault.getMessage() + "." + help;
    }
    String word = unmatched.getUnmatched().getFirst();
    if (unmatched.isUnknownOption()) {
      List<String> near = unmatched.getSuggestions();
      return "\"%s\" has no option %s.".formatted(name, word)
          + (near.isEmpty() ? help : " Did you mean " + String.join(" or ", near) + "?");
    }
    if (sceneNamed) {
      return "\"%s\" follows no option.".formatted(word) + help;
    }
    return "there is no scene \"%s\". The scenes are %s."
        .formatted(word, scenes.stream().map(Scenes::nameOf).collect(joining(", ")));
  }

  private static void printHelp(CommandLine command, List<Scene> scenes, PrintWriter out) {
    command.getCommandSpec().usageMessage().abbreviateSynopsis(true).sortOptions(false);
    command.setUsageHelpWidth(HELP_WIDTH).usage(out, Help.Ansi.OFF);
    if (command.getCommand() instanceof ModelScene<?> model) {
      out.printf("%nParameters, with their defaults:%n  %s%n", model.describeDefaults());
    }
    out.println();
    out.println("Scenes (\"./gatun demo SCENE --help\" shows the options of one):");
    for (Scene scene : scenes) {
      out.printf("  %-9s %s%n", Scenes.nameOf(scene), Scenes.summaryOf(scene));
    }
  }
}
