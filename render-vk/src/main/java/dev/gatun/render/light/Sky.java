package dev.gatun.render.light;

import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A clear day over plain ground. Its colours are chosen to show models well, and are no physics.
 */
public final class Sky {
  private static final int SIDE = 256;
  private static final Vector3fc ZENITH = new Vector3f(0.24f, 0.42f, 0.76f);
  private static final Vector3fc HORIZON = new Vector3f(0.95f, 0.97f, 1.00f);
  private static final Vector3fc GROUND = new Vector3f(0.15f, 0.145f, 0.135f);
  private static final Vector3fc SUNLIGHT = new Vector3f(1.25f, 1.12f, 0.92f);
  // In radians. The real sun would be smaller than a texel.
  private static final float SUN_RADIUS = 0.02f;

  private Sky() {}

  /** Paints the sky for a unit vector towards the sun. */
  public static CubeMap of(Vector3fc sun) {
    return CubeMap.of(
        SIDE,
        (direction, color) -> {
          float up = direction.y;
          if (up < 0) {
            color.set(GROUND).lerp(HORIZON, fade(-up, 0.025f));
          } else {
            color.set(ZENITH).lerp(HORIZON, fade(up, 0.4f));
          }
          float away = direction.distanceSquared(sun);
          float halo = 0.6f * fade(away, 0.2f) + 2 * fade(away, 0.01f);
          // Over the sphere, this sums to a directional light of 1.
          float disc = away > 0.01f ? 0 : (float) Math.exp(-away / (SUN_RADIUS * SUN_RADIUS));
          float aboveGround = Math.clamp(1 + 50 * up, 0, 1);
          color.fma(aboveGround * (halo + disc / (SUN_RADIUS * SUN_RADIUS)), SUNLIGHT);
        });
  }

  /** Falls smoothly from 1, to an eighth at {@code width}. */
  private static float fade(float distance, float width) {
    float near = width / (width + distance);
    return near * near * near;
  }
}
