package dev.gatun.demo.galaxy;

import java.util.SplittableRandom;
import org.joml.Matrix3f;
import org.joml.Vector3f;

/** Draws the stars of one spiral galaxy, each on a nearly circular orbit around its core. */
final class Disc {
  /** The kinds of star, with their share of the count and of a galaxy's light. */
  enum Population {
    /** Old and golden, on orbits of every tilt around the core. */
    BULGE(0.07, 0.13, 1.6f, 1.0f, 0.66f, 0.34f),
    /** Wide, faint sprites for the light of the old stars that are not simulated. */
    GLOW(0.02, 0.22, 14f, 1.0f, 0.52f, 0.22f),
    /** The smooth, pale disc. */
    DISC(0.27, 0.09, 0.8f, 1.0f, 0.78f, 0.58f),
    /** Young and blue, along the spiral arms. The tides draw these into tails. */
    ARM(0.55, 0.27, 0.8f, 0.28f, 0.54f, 1.0f),
    /** Pink clouds where stars form. */
    NEBULA(0.02, 0.04, 2.0f, 1.0f, 0.16f, 0.40f),
    /** Wide, faint sprites among the young stars. */
    HAZE(0.07, 0.25, 12f, 0.16f, 0.33f, 1.0f);

    final double countShare;
    final double lightShare;
    final float size;
    final float red;
    final float green;
    final float blue;

    Population(
        double countShare, double lightShare, float size, float red, float green, float blue) {
      this.countShare = countShare;
      this.lightShare = lightShare;
      this.size = size;
      this.red = red;
      this.green = green;
      this.blue = blue;
    }

    boolean isYoung() {
      return this == ARM || this == NEBULA || this == HAZE;
    }

    /** Maps a uniform draw from 0 to 1 to a population. */
    static Population of(double draw) {
      double left = draw;
      for (Population population : values()) {
        left -= population.countShare;
        if (left < 0) {
          return population;
        }
      }
      return HAZE;
    }
  }

  /** A star in world space. Its light is a share of what a galaxy of one star would give. */
  record Draw(Vector3f position, Vector3f velocity, Population population, float light) {}

  private static final double ARM_WINDING = 3.2;
  private static final double ARM_WIDTH = 0.30;
  private static final double THICKNESS = 0.012;
  private static final double DISPERSION = 0.016;

  private final Core core;
  private final double radius;
  private final double sparkle;
  private final Matrix3f tilt;
  private final SplittableRandom random;

  /** The disc leans by {@code inclination} from the cores' orbit, about the given bearing. */
  Disc(
      Core core,
      double radius,
      float inclination,
      float bearing,
      int stars,
      SplittableRandom random) {
    this.core = core;
    this.radius = radius;
    // The more stars share a pixel, the more they must differ for single ones to show.
    this.sparkle = Math.clamp(0.2 * StrictMath.log(stars) - 0.95, 0.5, 1.9);
    this.tilt = new Matrix3f().rotateY(bearing).rotateX(inclination);
    this.random = random;
  }

  Draw next() {
    Population population = Population.of(random.nextDouble());
    double distance = distance(population);
    float angle = (float) angle(population, distance);
    float r = (float) distance;
    float speed = r * (float) Math.sqrt(core.pull(r, 0, 0));

    Vector3f position = new Vector3f(r, scatter(THICKNESS), 0).rotateY(angle);
    Vector3f velocity =
        new Vector3f(scatter(DISPERSION), scatter(DISPERSION), -speed).rotateY(angle);
    if (population == Population.BULGE) {
      Matrix3f orbit = new Matrix3f().rotateY(anyAngle()).rotateX(scatter(0.9));
      position.mul(orbit);
      velocity.mul(orbit);
    }
    position.mul(tilt).add(core.x(), core.y(), core.z());
    velocity.mul(tilt).add(core.vx(), core.vy(), core.vz());
    return new Draw(position, velocity, population, light(population));
  }

  private double distance(Population population) {
    return switch (population) {
      case BULGE -> exponentialDisc(0.05, 1);
      // Cut off where the tides would carry single, visible blobs away.
      case GLOW -> exponentialDisc(0.13, 0.42);
      case DISC -> exponentialDisc(0.22, 1);
      case ARM, NEBULA, HAZE ->
          radius * (0.2 + 0.8 * Math.sqrt(random.nextDouble() * random.nextDouble(0.3, 1.2)));
    };
  }

  /** The sum of two exponential draws gives a surface density that falls off exponentially. */
  private double exponentialDisc(double scale, double edge) {
    double distance;
    do {
      distance = scale * (random.nextExponential() + random.nextExponential());
    } while (distance > edge);
    return distance * radius;
  }

  private double angle(Population population, double distance) {
    if (!population.isYoung()) {
      return anyAngle();
    }
    // Two logarithmic arms that trail the rotation.
    double arm = random.nextBoolean() ? 0 : Math.PI;
    double width = population == Population.NEBULA ? ARM_WIDTH / 3 : ARM_WIDTH;
    return arm
        - ARM_WINDING * StrictMath.log(distance / radius)
        + scatter(width * (0.5 + random.nextExponential()));
  }

  /** A few stars outshine the rest. The log-normal factor has a mean of 1. */
  private float light(Population population) {
    double spread =
        switch (population) {
          case BULGE, GLOW, HAZE -> 0.2;
          case DISC, ARM, NEBULA -> sparkle;
        };
    double factor = StrictMath.exp(scatter(spread) - spread * spread / 2);
    return (float) (core.mass() * factor * population.lightShare / population.countShare);
  }

  private float anyAngle() {
    return (float) random.nextDouble(2 * Math.PI);
  }

  private float scatter(double deviation) {
    return (float) (random.nextGaussian() * deviation);
  }
}
