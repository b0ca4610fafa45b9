package dev.gatun.demo;

import dev.gatun.demo.run.Run;
import dev.gatun.demo.run.RunOptions;
import dev.gatun.demo.scene.BadInputException;
import dev.gatun.demo.scene.Scene;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.error.StateError;
import dev.gatun.experiment.error.ExperimentError;
import dev.gatun.persist.error.FileError;
import dev.gatun.render.error.RenderError;
import java.io.Console;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The demo's entry point, which turns each fault into one message and a status. */
public final class Main {
  private static final int FAILURE = 1;
  private static final int BAD_INPUT = 2;
  private static final String TRACE_PROPERTY = "gatun.demo.stackTrace";

  /** The library's refusals that can only come from the user's files and options. */
  private static final Set<ErrorCode> INPUT_ERRORS =
      Set.of(
          FileError.CANNOT_READ,
          FileError.NOT_A_SAVE,
          FileError.NEWER_FORMAT,
          FileError.DAMAGED_SAVE,
          FileError.MIGRATION_FAILED,
          StateError.BAD_STATE,
          RenderError.BAD_MODEL,
          RenderError.BAD_PICTURE,
          RenderError.UNSUPPORTED_EXTENSION,
          RenderError.FORBIDDEN_URI,
          RenderError.BAD_RENDER_ARGUMENT,
          RenderError.RENDER_LIMIT,
          ExperimentError.UNKNOWN_PARAMETER,
          ExperimentError.BAD_VALUE,
          ExperimentError.BAD_SETTING,
          ExperimentError.SWEEP_TOO_LARGE,
          ExperimentError.FILE_EXISTS,
          ExperimentError.OTHER_SETTINGS,
          ExperimentError.FILE_IN_USE);

  private Main() {}

  /** Exits with status 2 for bad usage or input, and 1 for a failure. */
  public static void main(String[] args) {
    PrintWriter out = new PrintWriter(System.out, true, System.out.charset());
    PrintWriter err = new PrintWriter(System.err, true, System.err.charset());
    System.exit(run(args, out, err, isTerminal() ? err : new PrintWriter(Writer.nullWriter())));
  }

  /** Runs a command line and returns its status. Progress goes to {@code terminal}. */
  public static int run(String[] args, PrintWriter out, PrintWriter err, PrintWriter terminal) {
    return run(args, Scenes.all(), out, err, terminal);
  }

  static int run(
      String[] args, List<Scene> scenes, PrintWriter out, PrintWriter err, PrintWriter terminal) {
    return statusOf(
        () -> {
          RunOptions options = new RunOptions();
          Arguments.parse(args, scenes, options, out)
              .ifPresent(scene -> Run.execute(Scenes.nameOf(scene), scene, options, out, terminal));
        },
        out,
        err);
  }

  /** Runs a command, and turns its fault into one message. */
  static int statusOf(Runnable command, PrintWriter out, PrintWriter err) {
    try {
      command.run();
      return 0;
    } catch (RuntimeException | OutOfMemoryError | LinkageError fault) {
      err.println("gatun: " + describe(fault));
      if (Boolean.getBoolean(TRACE_PROPERTY)) {
        fault.printStackTrace(err);
      }
      return isBadInput(fault) ? BAD_INPUT : FAILURE;
    } finally {
      out.flush();
      err.flush();
    }
  }

  private static boolean isBadInput(Throwable fault) {
    return fault instanceof BadInputException
        || (fault instanceof GatunException refusal && INPUT_ERRORS.contains(refusal.code()));
  }

  private static String describe(Throwable fault) {
    return switch (fault) {
      case BadInputException _, GatunException _, UncheckedIOException _, Run.Failure _ ->
          String.valueOf(fault.getMessage());
      case OutOfMemoryError _ ->
          "out of memory (%s). Use fewer entities, or a larger heap such as JAVA_OPTS=-Xmx2g."
              .formatted(fault.getMessage());
      default -> "%s. JAVA_OPTS=-D%s=true shows where.".formatted(fault, TRACE_PROPERTY);
    };
  }

  static boolean isTerminal() {
    return Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent();
  }
}
