package dev.gatun.demo;

import java.util.Arrays;

/** The commands of the dist folder, so that its launchers for each system need not know them. */
public final class DistCommands {
  private static final String USAGE =
      """
      Usage: gatun demo [SCENE] [OPTIONS]   Run a scene. "gatun demo --help" lists them.
             gatun sweep SCENE [OPTIONS]    Run a model over its parameters.
             gatun inspect FILE             Print what a save holds.
             gatun doctor [OPTIONS]         Check the GPUs, and write a file for a bug report.
      """;

  private DistCommands() {}

  /** Runs the command that the first argument names, or exits with status 2. */
  public static void main(String[] args) {
    String[] rest = Arrays.stream(args).skip(1).toArray(String[]::new);
    switch (args.length == 0 ? "" : args[0]) {
      case "demo" -> Main.main(rest);
      case "sweep" -> SweepCommand.main(rest);
      case "inspect" -> Inspect.main(rest);
      case "doctor" -> DoctorCommand.main(rest);
      case "-h", "--help", "help" -> System.out.print(USAGE);
      default -> {
        System.err.print(USAGE);
        System.exit(2);
      }
    }
  }
}
