package dev.gatun.render.text;

import java.util.List;

/**
 * The glyphs of a line of text, from left to right. Lengths are in ems, so it serves at any size.
 *
 * @param width how far the pen moves
 */
public record ShapedLine(List<Glyph> glyphs, double width) {
  /** The id that stands for a character which the font lacks. */
  public static final int MISSING = 0;

  /** How far the pen moves for such a character, whatever the font says. */
  public static final float MISSING_WIDTH = 0.6f;

  /** A glyph, and how far it lies to the right of the line's start and above the baseline. */
  public record Glyph(int id, float x, float y) {}
}
