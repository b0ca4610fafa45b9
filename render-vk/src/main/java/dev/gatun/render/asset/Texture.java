package dev.gatun.render.asset;

import dev.gatun.render.error.RenderError;
import org.joml.Matrix3x2f;
import org.joml.Matrix3x2fc;

/**
 * A picture, and how a surface samples it. Mipmaps are made when it is uploaded.
 *
 * @param coordinateSet which of a geometry's two sets of texture coordinates to use
 * @param transform applied to the coordinates
 * @param smooth whether to filter where the picture is enlarged; false keeps pixel art crisp
 * @param smoothWhenSmall whether to filter where it is shrunk
 * @param mipmaps which smaller copies serve where it is shrunk
 */
public record Texture(
    Picture picture,
    int coordinateSet,
    Matrix3x2fc transform,
    Wrap wrapU,
    Wrap wrapV,
    boolean smooth,
    boolean smoothWhenSmall,
    Mipmaps mipmaps) {

  /** What coordinates outside 0 to 1 show. */
  public enum Wrap {
    /** The picture again. */
    REPEAT,
    /** The picture again, every second copy flipped. */
    MIRROR,
    /** The nearest edge. */
    CLAMP
  }

  /** How the smaller copies of a picture are used. */
  public enum Mipmaps {
    /** Not at all, so colours never mix over a distance, and fine patterns shimmer. */
    NONE,
    /** The copy that is closest in size. */
    NEAREST,
    /** A mix of the two closest copies. */
    LINEAR
  }

  /** Checks the coordinate set, and copies the transform. */
  public Texture {
    if (coordinateSet != 0 && coordinateSet != 1) {
      throw RenderError.RENDER_LIMIT.exception(
          "A texture uses coordinate set " + coordinateSet + ". Only sets 0 and 1 are supported.");
    }
    transform = new Matrix3x2f(transform);
  }

  /** Makes a texture with mipmaps that is smooth at every size, or at none. */
  public Texture(
      Picture picture,
      int coordinateSet,
      Matrix3x2fc transform,
      Wrap wrapU,
      Wrap wrapV,
      boolean smooth) {
    this(
        picture,
        coordinateSet,
        transform,
        wrapU,
        wrapV,
        smooth,
        smooth,
        smooth ? Mipmaps.LINEAR : Mipmaps.NEAREST);
  }

  /** Returns a smooth, repeating texture. */
  public static Texture of(Picture picture) {
    return new Texture(picture, 0, new Matrix3x2f(), Wrap.REPEAT, Wrap.REPEAT, true);
  }
}
