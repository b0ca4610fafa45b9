package dev.gatun.demo.galaxy;

/** The kinds of star, with their share of the count and of a galaxy's light. */
enum Population {
  /** Old and golden, on orbits of every tilt around the core. */
  BULGE(0.10, 0.22, 2.0f, 1.0f, 0.62f, 0.30f),
  /** The smooth, pale disc. */
  DISC(0.32, 0.20, 1.0f, 1.0f, 0.80f, 0.62f),
  /** Young and blue, along the spiral arms. The tides draw these into tails. */
  ARM(0.45, 0.30, 1.0f, 0.32f, 0.55f, 1.0f),
  /** Pink clouds where stars form. */
  NEBULA(0.03, 0.05, 2.2f, 1.0f, 0.20f, 0.42f),
  /** Wide, faint sprites for the light of all the stars that are not simulated. */
  HAZE(0.10, 0.23, 9.0f, 0.30f, 0.42f, 1.0f);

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
