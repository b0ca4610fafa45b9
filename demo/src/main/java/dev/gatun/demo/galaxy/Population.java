package dev.gatun.demo.galaxy;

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

  Population(double countShare, double lightShare, float size, float red, float green, float blue) {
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
