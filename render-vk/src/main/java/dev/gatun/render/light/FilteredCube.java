package dev.gatun.render.light;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** An environment as shaders read it: sharp, blurred by roughness, and for matte surfaces. */
public final class FilteredCube {
  /** The levels of a cube image, largest first, with four half floats to a texel. */
  public record Levels(int side, int count, MemorySegment texels) {}

  static final int ROUGHEST_SIDE = 8;
  // From each level to the next larger one, as in environment.glsl. Lobes then span a few texels.
  private static final double ROUGHNESS_RATIO = 0.65;
  private static final int DIFFUSE_SIDE = 32;
  private static final float LARGEST_HALF = 65504;

  private final float scale;
  private final Levels mirror;
  private final Levels specular;
  private final Levels diffuse;

  /** Filters {@code source}, which it changes. */
  public FilteredCube(CubeMap source) {
    // Half floats would not hold an image in physical units.
    scale = source.normalize();
    List<CubeMap> sharp =
        Stream.iterate(source, CubeMap::halved)
            .limit(levelsDownTo(source.side, ROUGHEST_SIDE))
            .toList();
    int finest = Math.min(source.side, Convolution.FINEST_SIDE);
    var convolution = new Convolution(sharp.get(levelsDownTo(source.side, finest) - 1));
    List<CubeMap> blurred = new ArrayList<>();
    for (int side = finest; side >= ROUGHEST_SIDE; side /= 2) {
      blurred.add(
          convolution.blur(side, Math.pow(ROUGHNESS_RATIO, levelsDownTo(side, ROUGHEST_SIDE) - 1)));
    }
    mirror = pack(sharp);
    specular = pack(blurred);
    diffuse = pack(List.of(convolution.blur(Math.min(source.side, DIFFUSE_SIDE), 1)));
  }

  private static int levelsDownTo(int side, int lastSide) {
    return 1 + Integer.numberOfTrailingZeros(side / lastSide);
  }

  private static Levels pack(List<CubeMap> levels) {
    short[] halves = new short[4 * levels.stream().mapToInt(CubeMap::texels).sum()];
    int at = 0;
    for (CubeMap level : levels) {
      for (int i = 0; i < level.rgb.length; i += 3, at += 4) {
        for (int channel = 0; channel < 3; channel++) {
          halves[at + channel] =
              Float.floatToFloat16(Math.min(level.rgb[i + channel], LARGEST_HALF));
        }
      }
    }
    return new Levels(levels.getFirst().side, levels.size(), MemorySegment.ofArray(halves));
  }

  /** Returns what to multiply the texels by. */
  public float scale() {
    return scale;
  }

  /** Returns the image itself, with ordinary mipmaps. */
  public Levels mirror() {
    return mirror;
  }

  /** Returns what rough surfaces reflect. The last level is for roughness 1. */
  public Levels specular() {
    return specular;
  }

  /** Returns what a white, matte surface shows, by its normal. */
  public Levels diffuse() {
    return diffuse;
  }
}
