package dev.gatun.demo;

import dev.gatun.demo.run.Progress;
import dev.gatun.demo.scene.BadInputException;
import dev.gatun.demo.scene.ModelScene;
import dev.gatun.demo.scene.Scene;
import dev.gatun.demo.sweep.SceneSweep;
import dev.gatun.demo.sweep.SweepOptions;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** The entry point of {@code ./gatun sweep}. */
public final class SweepCommand {
  private SweepCommand() {}

  /** Exits with status 2 for bad usage, before anything runs, and 1 if a run or the disk failed. */
  public static void main(String[] args) {
    PrintWriter out = new PrintWriter(System.out, true, System.out.charset());
    PrintWriter err = new PrintWriter(System.err, true, System.err.charset());
    Progress progress = Main.isTerminal() ? Progress.inPlace(err) : Progress.inLines(err);
    System.exit(run(args, Scenes.all(), out, err, progress));
  }

  static int run(
      String[] args, List<Scene> scenes, PrintWriter out, PrintWriter err, Progress progress) {
    return Main.statusOf(() -> execute(args, scenes, out, progress), out, err);
  }

  private static void execute(String[] args, List<Scene> all, PrintWriter out, Progress progress) {
    List<Scene> models = all.stream().filter(ModelScene.class::isInstance).toList();
    List<String> rest = new ArrayList<>(List.of(args));
    Optional<Scene> scene = Arguments.takeScene(all, rest, new SweepOptions());
    String name = scene.map(Scenes::nameOf).orElse("SCENE");
    SweepOptions options = new SweepOptions();
    CommandLine command = Arguments.commandOf(options, "./gatun sweep " + name);
    try {
      if (command.parseArgs(rest.toArray(String[]::new)).isUsageHelpRequested()) {
        Arguments.printHelp(command, scene, models, out);
        return;
      }
    } catch (ParameterException e) {
      throw new BadInputException(Arguments.explain(e, models, scene.isPresent()), e);
    }
    if (!(scene.orElse(null) instanceof ModelScene<?> model)) {
      throw new BadInputException(
          "%s. The scenes that can be swept are %s."
              .formatted(
                  scene.isEmpty() ? "name a scene" : name + " has no parameters to sweep",
                  Arguments.namesOf(models)));
    }
    new SceneSweep(name, model, options, out).execute(progress);
  }
}
