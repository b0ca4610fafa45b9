package dev.gatun.render.pass;

import dev.gatun.render.error.RenderError;
import dev.gatun.render.light.EnvironmentSpec;
import dev.gatun.render.light.LightList;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** The lights of one frame, and how its colours are exposed. */
public final class Lighting {
  // Directional lights, and point lights without a range. One that casts shadows comes first.
  final LightList endless = new LightList();
  final LightList ranged = new LightList();
  final Vector3f ambient = new Vector3f();
  final Vector3f background = new Vector3f();
  final Vector3f towardsShadowLight = new Vector3f();
  private final Vector3f towards = new Vector3f();
  @Nullable EnvironmentSpec environment;
  float exposure = 1;
  float bloom;
  int shadowLight = -1;
  float shadowDistance;

  /** Removes all lights but the environment. */
  public void clear() {
    endless.clear();
    ranged.clear();
    shadowLight = -1;
    ambient.zero();
  }

  /** Sets the linear colour behind everything. */
  public void background(float red, float green, float blue) {
    background.set(red, green, blue);
  }

  /** Sets what colours are multiplied by before tone mapping. */
  public void exposure(float factor) {
    exposure = factor;
  }

  /** Sets the share of each pixel's light that spreads around it. */
  public void bloom(float strength) {
    if (!(strength >= 0 && strength <= 1)) {
      throw RenderError.BAD_RENDER_ARGUMENT.exception(
          "The bloom's strength is " + strength + ". Choose from 0 to 1.");
    }
    bloom = strength;
  }

  /** Sets the light from the surroundings, or takes it away. */
  public void environment(@Nullable EnvironmentSpec spec) {
    environment = spec;
  }

  /** Returns whether there is light from the surroundings. */
  public boolean hasEnvironment() {
    return environment != null;
  }

  /** Adds light from all sides. */
  public void ambient(float red, float green, float blue) {
    if (Float.isFinite(red + green + blue)) {
      ambient.add(red, green, blue);
    }
  }

  /** Adds a light that travels along {@code direction}. The first with a distance casts shadows. */
  public void directional(Vector3fc direction, float red, float green, float blue, float distance) {
    direction.mul(-1 / direction.length(), towards);
    if (!isFinite(towards, red + green + blue)) {
      return;
    }
    endless.add(towards, 0, red, green, blue, 0);
    if (shadowLight < 0 && distance > 0 && Float.isFinite(distance)) {
      endless.swapEnds();
      shadowLight = 0;
      shadowDistance = distance;
      towardsShadowLight.set(towards);
    }
  }

  /** Adds a light at a point. */
  public void point(Vector3fc at, float red, float green, float blue, float range) {
    if (!isFinite(at, red + green + blue) || Float.isNaN(range)) {
      return;
    }
    if (range > 0 && Float.isFinite(range)) {
      ranged.add(at, 1, red, green, blue, range);
    } else {
      endless.add(at, 1, red, green, blue, 0);
    }
  }

  // A light with a NaN would blacken every surface, so it is left out.
  private static boolean isFinite(Vector3fc vector, float color) {
    return Float.isFinite(vector.x() + vector.y() + vector.z() + color);
  }
}
