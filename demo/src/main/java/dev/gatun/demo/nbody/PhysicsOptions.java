package dev.gatun.demo.nbody;

import dev.gatun.demo.bodies.BodyFile;
import dev.gatun.demo.scene.BadInputException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the physics, whose defaults depend on the file's format. */
final class PhysicsOptions {
  @Option(
      names = "--dt",
      paramLabel = "TIME",
      description = "The step. Default: 0.01, or 0.1 for a universe file.")
  private @Nullable Double step;

  @Option(
      names = "--gravity",
      paramLabel = "G",
      description = "The gravitational constant. Default: 1, or 6.67e-11 for a universe file.")
  private @Nullable Double gravity;

  @Option(
      names = "--softening",
      paramLabel = "LENGTH",
      description = "Tames close passes. Default: 0, or 3e4 for a universe file.")
  private @Nullable Double softening;

  double step(BodyFile.Format format) {
    double value = choose("--dt", step, format, 0.01, 0.1);
    if (value == 0) {
      throw new BadInputException("--dt is 0, so nothing would move. Make it larger.");
    }
    return value;
  }

  Law law(BodyFile.Format format) {
    return new Law(
        choose("--gravity", gravity, format, 1, 6.67e-11),
        choose("--softening", softening, format, 0, 3e4));
  }

  private static double choose(
      String option, @Nullable Double given, BodyFile.Format format, double csv, double universe) {
    if (given == null) {
      return format == BodyFile.Format.CSV ? csv : universe;
    }
    if (!Double.isFinite(given) || given < 0) {
      throw new BadInputException(option + " is " + given + ". Give a finite number, not below 0.");
    }
    return given;
  }
}
