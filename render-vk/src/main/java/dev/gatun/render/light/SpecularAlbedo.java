package dev.gatun.render.light;

import java.lang.foreign.MemorySegment;

/**
 * How much of even light a GGX surface reflects in one bounce: the second factor of Karis's split
 * sum. A texel holds what to multiply F0 by, and what to add, as half floats.
 */
public final class SpecularAlbedo {
  /** The table's side. The cosine of the view runs across, and the roughness down. */
  public static final int SIDE = 32;

  private static final int SAMPLES = 256;

  private SpecularAlbedo() {}

  /** Integrates the table. */
  public static MemorySegment table() {
    double[] turns = new double[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
      turns[i] = Math.cos(Math.PI * ((Integer.reverse(i) >>> 1) / 0x1p31 + 0.5 / SAMPLES));
    }
    short[] halves = new short[2 * SIDE * SIDE];
    for (int texel = 0; texel < SIDE * SIDE; texel++) {
      double nv = (texel % SIDE + 0.5) / SIDE;
      double a2 = Math.pow((Math.floorDiv(texel, SIDE) + 0.5) / SIDE, 4);
      double scale = 0;
      double bias = 0;
      for (int i = 0; i < SAMPLES; i++) {
        // Half vectors are drawn from GGX, which then cancels.
        double u = (i + 0.5) / SAMPLES;
        double nh = Math.sqrt((1 - u) / (1 + (a2 - 1) * u));
        double vh = Math.sqrt((1 - nv * nv) * (1 - nh * nh)) * turns[i] + nv * nh;
        double nl = 2 * vh * nh - nv;
        if (nl > 0) {
          double masking =
              nl * Math.sqrt(nv * nv * (1 - a2) + a2) + nv * Math.sqrt(nl * nl * (1 - a2) + a2);
          double weight = 2 * nl * vh / (nh * masking * SAMPLES);
          double g = 1 - vh;
          double fresnel = g * g * g * g * g;
          scale += weight * (1 - fresnel);
          bias += weight * fresnel;
        }
      }
      halves[2 * texel] = Float.floatToFloat16((float) scale);
      halves[2 * texel + 1] = Float.floatToFloat16((float) bias);
    }
    return MemorySegment.ofArray(halves);
  }
}
