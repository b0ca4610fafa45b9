package dev.gatun.render.text;

/**
 * The pixels of one glyph at one size, top row first.
 *
 * @param left how far right of the pen the first column lies
 * @param top how far above the baseline the first row lies
 * @param colored whether a pixel is premultiplied sRGB as blue, green, red and alpha, and not one
 *     byte of coverage
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and copied from for each frame.
public record GlyphImage(int left, int top, int width, int height, boolean colored, byte[] pixels) {
  /** Returns this image resized by averaging, for fonts that hold pictures at fixed sizes. */
  GlyphImage scaled(double factor) {
    int channels = colored ? 4 : 1;
    int newWidth = (int) Math.ceil(width * factor);
    int newHeight = (int) Math.ceil(height * factor);
    // A box of at least one old pixel makes this bilinear when it enlarges.
    double reach = Math.max(1, 1 / factor) / 2;
    byte[] result = new byte[newWidth * newHeight * channels];
    for (int i = 0; i < result.length; i++) {
      int pixel = i / channels;
      int row = pixel / newWidth;
      double x = (pixel % newWidth + 0.5) / factor;
      result[i] = (byte) Math.round(mean(x, (row + 0.5) / factor, reach, i % channels, channels));
    }
    return new GlyphImage(
        (int) Math.round(left * factor),
        (int) Math.round(top * factor),
        newWidth,
        newHeight,
        colored,
        result);
  }

  private double mean(double x, double y, double reach, int channel, int channels) {
    double sum = 0;
    for (int v = (int) Math.max(0, y - reach); v < Math.min(height, y + reach); v++) {
      for (int u = (int) Math.max(0, x - reach); u < Math.min(width, x + reach); u++) {
        int value = pixels[(v * width + u) * channels + channel] & 0xFF;
        sum += value * overlap(u, x, reach) * overlap(v, y, reach);
      }
    }
    return sum / (4 * reach * reach);
  }

  private static double overlap(int pixel, double center, double reach) {
    return Math.min(pixel + 1, center + reach) - Math.max(pixel, center - reach);
  }
}
