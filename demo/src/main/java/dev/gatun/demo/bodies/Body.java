package dev.gatun.demo.bodies;

import java.util.OptionalInt;

/**
 * One body, in the units of its file.
 *
 * @param line where it stands in the file, counted from 1
 * @param name empty when the file gives none
 * @param colour sRGB as {@code 0xRRGGBB}
 */
public record Body(
    int line,
    String name,
    double x,
    double y,
    double z,
    double vx,
    double vy,
    double vz,
    double mass,
    OptionalInt colour) {
  /** Refuses a negative mass. Zero is a probe, which feels gravity and exerts none. */
  public Body {
    if (mass < 0) {
      throw LineErrors.at(line, "mass is " + mass + ", but it cannot be negative.");
    }
  }
}
