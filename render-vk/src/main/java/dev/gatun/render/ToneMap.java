package dev.gatun.render;

/** How colours brighter than the display are compressed. */
public enum ToneMap {
  /** They are clipped. */
  NONE(0),
  /** Colours below 0.76 stay exact; brighter ones roll off and keep their hue. */
  NEUTRAL(1),
  /** Each channel saturates as film does, so that dense glows burn to white. */
  FILMIC(2);

  final int curve;

  ToneMap(int curve) {
    this.curve = curve;
  }
}
