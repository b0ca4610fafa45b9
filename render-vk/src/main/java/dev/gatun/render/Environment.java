package dev.gatun.render;

import dev.gatun.error.GatunException;
import dev.gatun.render.component.Color;
import dev.gatun.render.error.RenderError;
import dev.gatun.render.library.LibrarySettings;
import dev.gatun.render.light.CubeMap;
import dev.gatun.render.light.EnvironmentSpec;
import dev.gatun.render.light.FilteredCube;
import dev.gatun.render.light.RadianceFile;
import dev.gatun.render.light.Sky;
import java.nio.file.Path;
import org.joml.Vector3d;
import org.joml.Vector3f;

/**
 * Light from the surroundings, which matte surfaces take up and smooth ones mirror. It casts no
 * shadows, and adds to the world's lights.
 *
 * {@snippet :
 * renderer.setEnvironment(Environment.read(Path.of("harbour.hdr")).intensity(2).asBackground());
 * }
 *
 * <p>It is immutable, and serves any number of renderers. The static methods filter an image, which
 * takes a moment, and may run on any thread. The others share that image, and are cheap enough to
 * call for each frame.
 */
public final class Environment {
  static {
    LibrarySettings.avoidUnsafe();
  }

  final EnvironmentSpec spec;

  private Environment(EnvironmentSpec spec) {
    this.spec = spec;
  }

  private static Environment of(CubeMap light) {
    return new Environment(new EnvironmentSpec(new FilteredCube(light), 1, 0, false, 0));
  }

  /**
   * Reads an equirectangular panorama from a Radiance {@code .hdr} file of up to 8192 by 4096
   * pixels. Its top lies towards +y, and its middle towards -z.
   *
   * @throws GatunException with {@link RenderError#BAD_PICTURE} or {@link RenderError#RENDER_LIMIT}
   */
  public static Environment read(Path file) {
    return of(RadianceFile.read(file));
  }

  /** Returns a clear day, with the sun high over the left shoulder of one who looks along -z. */
  public static Environment sky() {
    return sky(-0.4, 0.7, 0.6);
  }

  /** Returns a clear day, with the sun in this direction. */
  public static Environment sky(double x, double y, double z) {
    Vector3d sun = new Vector3d(x, y, z).normalize();
    if (!(sun.lengthSquared() > 0.5 && sun.isFinite())) {
      throw RenderError.BAD_RENDER_ARGUMENT.exception(
          "The sun's direction is (%s, %s, %s). Give a finite vector other than zero."
              .formatted(x, y, z));
    }
    return of(Sky.of(new Vector3f().set(sun)));
  }

  /** Returns the same light from all sides, in which a white surface shows this colour. */
  public static Environment uniform(Color color) {
    return of(
        CubeMap.uniform(
            amount("red", color.red()),
            amount("green", color.green()),
            amount("blue", color.blue())));
  }

  /** Returns this environment with its image multiplied by {@code factor}, which is 1 at first. */
  public Environment intensity(float factor) {
    return new Environment(
        new EnvironmentSpec(
            spec.cube(), amount("intensity", factor), spec.turn(), spec.shown(), spec.blur()));
  }

  /** Returns this environment with its image turned about y by {@code radians}. */
  public Environment rotation(float radians) {
    if (!Float.isFinite(radians)) {
      throw RenderError.BAD_RENDER_ARGUMENT.exception(
          "The environment's rotation is " + radians + ". Give a finite angle.");
    }
    return new Environment(
        new EnvironmentSpec(spec.cube(), spec.intensity(), radians, spec.shown(), spec.blur()));
  }

  /** Returns this environment, also shown behind everything in place of the background colour. */
  public Environment asBackground() {
    return asBackground(0);
  }

  /** Does what {@link #asBackground()} does, and blurs the background by a roughness of 0 to 1. */
  public Environment asBackground(float blur) {
    if (!(blur >= 0 && blur <= 1)) {
      throw RenderError.BAD_RENDER_ARGUMENT.exception(
          "The background's blur is " + blur + ". Choose from 0 to 1.");
    }
    return new Environment(
        new EnvironmentSpec(spec.cube(), spec.intensity(), spec.turn(), true, blur));
  }

  private static float amount(String what, float value) {
    if (!(value >= 0 && Float.isFinite(value))) {
      throw RenderError.BAD_RENDER_ARGUMENT.exception(
          "The environment's %s is %s. Give a finite number of 0 or more.".formatted(what, value));
    }
    return value;
  }
}
