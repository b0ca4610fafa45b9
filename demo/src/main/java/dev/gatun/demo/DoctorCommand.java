package dev.gatun.demo;

import dev.gatun.demo.doctor.Doctor;
import dev.gatun.demo.run.Run;
import dev.gatun.demo.scene.BadInputException;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** The entry point of {@code ./gatun doctor}. */
public final class DoctorCommand {
  private DoctorCommand() {}

  /** Exits with status 0 if all checks passed, 1 if not, and 2 for bad usage. */
  public static void main(String[] args) {
    System.exit(
        run(
            args,
            new PrintWriter(System.out, true, System.out.charset()),
            new PrintWriter(System.err, true, System.err.charset())));
  }

  static int run(String[] args, PrintWriter out, PrintWriter err) {
    return Main.statusOf(() -> execute(args, out), out, err);
  }

  private static void execute(String[] args, PrintWriter out) {
    Doctor doctor = new Doctor(out);
    CommandLine command = Arguments.commandOf(doctor, "./gatun doctor");
    try {
      if (command.parseArgs(args).isUsageHelpRequested()) {
        command.usage(out, CommandLine.Help.Ansi.OFF);
        return;
      }
    } catch (ParameterException e) {
      throw new BadInputException(Arguments.explain(e, List.of(), true), e);
    }
    if (!doctor.examine()) {
      throw new Run.Failure("not all checks passed. Attach that file to a bug report.");
    }
  }
}
