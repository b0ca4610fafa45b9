package dev.gatun.render.component;

import dev.gatun.component.Component;
import dev.gatun.component.Default;

/** A linear colour, which multiplies the material's. Values above 1 glow. White if absent. */
@Component
public record Color(float red, float green, float blue, float alpha) {
  /** Returns an opaque colour. */
  public static Color of(float red, float green, float blue) {
    return new Color(red, green, blue, 1);
  }

  /** Returns opaque white. */
  @Default
  public static Color white() {
    return of(1, 1, 1);
  }

  /** Returns the colour that a paint program or a web page writes as {@code 0xRRGGBB}. */
  public static Color srgb(int rgb) {
    return of(linear(rgb >> 16), linear(rgb >> 8), linear(rgb));
  }

  /** Returns this colour, brighter or darker. */
  public Color times(float factor) {
    return new Color(red * factor, green * factor, blue * factor, alpha);
  }

  private static float linear(int bits) {
    double c = (bits & 0xFF) / 255.0;
    return (float) (c <= 0.04045 ? c / 12.92 : StrictMath.pow((c + 0.055) / 1.055, 2.4));
  }
}
