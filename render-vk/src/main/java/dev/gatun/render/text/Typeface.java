package dev.gatun.render.text;

import dev.gatun.render.library.LibrarySettings;
import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One font of a file, at no particular size. It is thread-safe, and its native memory is freed once
 * it is unreachable, which it is not while a synchronized method runs.
 */
public final class Typeface {
  static {
    LibrarySettings.avoidUnsafe();
  }

  private static final Cleaner CLEANER = Cleaner.create();
  private static final AtomicLong OPENED = new AtomicLong();

  // Stands for this font in caches, which must not keep its file in memory.
  final long id = OPENED.incrementAndGet();
  private final String name;
  private final Rasterizer rasterizer;
  private final Shaper shaper;

  /** Opens font number {@code index} of a direct buffer, which must not change afterwards. */
  public Typeface(ByteBuffer file, int index, String name) {
    FontFile.check(file, index, name);
    this.name = name;
    rasterizer = new Rasterizer(file, index, name);
    shaper = new Shaper(file, index);
    CLEANER.register(this, closing(shaper, rasterizer));
  }

  private static Runnable closing(Shaper shaper, Rasterizer rasterizer) {
    return () -> {
      shaper.close();
      rasterizer.close();
    };
  }

  /** Opens another font of the same file. */
  public Typeface sibling(int index) {
    return new Typeface(rasterizer.file, index, name);
  }

  /** Returns the name that errors give. */
  public String name() {
    return name;
  }

  /** Returns the distance from the top of a line to its baseline, in ems. */
  public double ascent() {
    return shaper.ascent;
  }

  /** Returns the distance between lines, in ems. */
  public double lineHeight() {
    return shaper.lineHeight;
  }

  /** Returns whether there is a glyph for a character. */
  public synchronized boolean covers(int codePoint) {
    return shaper.covers(codePoint);
  }

  synchronized ShapedLine shape(String line) {
    return shaper.shape(line);
  }

  synchronized GlyphImage draw(int glyph, float pixels, float shift) {
    return rasterizer.draw(glyph, pixels, shift);
  }
}
