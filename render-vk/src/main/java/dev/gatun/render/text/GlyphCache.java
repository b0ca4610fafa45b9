package dev.gatun.render.text;

import dev.gatun.render.error.RenderError;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the lines and glyphs that were used last, and gathers the pixels of one frame's glyphs. Not
 * thread-safe. A hit makes no garbage.
 *
 * <p>Each frame gets its own copy of the few glyphs that it shows, back to back. So there is no
 * atlas to pack, and dropping a glyph from the cache cannot spoil text that is waiting to be drawn.
 */
public final class GlyphCache {
  private static final int MAX_FRAME_BYTES = 64 << 20;
  private static final int GLYPH_BYTES = 16 << 20;
  private static final int LINE_BYTES = 8 << 20;
  // About what the objects around an entry's data take.
  private static final int ENTRY_BYTES = 192;
  private static final int SHAPED_GLYPH_BYTES = 32;

  private final Recent<Glyph> glyphs = new Recent<>(GLYPH_BYTES, g -> g.image.pixels().length);
  private final Recent<ShapedLine> lines =
      new Recent<>(LINE_BYTES, line -> (long) SHAPED_GLYPH_BYTES * line.glyphs().size());
  private final Key probe = new Key();
  private byte[] pixels = new byte[0];
  private int used;
  private long frame;

  /** A glyph's image, and its place among the pixels of a frame. */
  public static final class Glyph {
    private final GlyphImage image;
    private long frame = -1;
    private int offset;

    private Glyph(GlyphImage image) {
      this.image = image;
    }

    /** Returns the image. */
    public GlyphImage image() {
      return image;
    }

    /** Returns where its pixels begin in {@link GlyphCache#pixels}: at a multiple of four. */
    public int offset() {
      return offset;
    }
  }

  /** Returns the glyphs of a part of {@code text} that has no line break. */
  public ShapedLine line(Typeface face, CharSequence text, int start, int end) {
    probe.set(face.id, 0).text.append(text, start, end);
    ShapedLine line = lines.get(probe);
    if (line == null) {
      line = face.shape(probe.text.toString());
      lines.put(probe.copy(), line);
    }
    return line;
  }

  /** Returns a glyph that is moved right by some quarters of a pixel, and adds it to the frame. */
  public Glyph glyph(Typeface face, int id, float size, int quarters) {
    probe.set(face.id, (long) Float.floatToIntBits(size) << 32 | (long) id << 2 | quarters);
    Glyph glyph = glyphs.get(probe);
    if (glyph == null) {
      glyph = new Glyph(face.draw(id, size, quarters / 4f));
      glyphs.put(probe.copy(), glyph);
    }
    if (glyph.frame != frame) {
      glyph.offset = append(glyph.image.pixels());
      glyph.frame = frame;
    }
    return glyph;
  }

  private int append(byte[] image) {
    int start = used;
    int end = (start + image.length + 3) & -4;
    if (end > MAX_FRAME_BYTES) {
      throw RenderError.RENDER_LIMIT.exception(
          "The different glyphs of one frame take more than %s bytes. Use fewer or smaller sizes."
              .formatted(MAX_FRAME_BYTES));
    }
    if (end > pixels.length) {
      pixels = Arrays.copyOf(pixels, Math.min(MAX_FRAME_BYTES, 2 * end));
    }
    System.arraycopy(image, 0, pixels, start, image.length);
    used = end;
    return start;
  }

  /** Returns the pixels of this frame's glyphs, valid until the next change. */
  public MemorySegment pixels() {
    return MemorySegment.ofArray(pixels).asSlice(0, used).asReadOnly();
  }

  /** Starts a frame that has no glyphs. */
  public void nextFrame() {
    frame++;
    used = 0;
  }

  /** Returns about how many bytes the kept lines and glyphs take. */
  long bytes() {
    return glyphs.bytes + lines.bytes;
  }

  /** Names a line by its text, or a glyph by a number. One is reused for all look-ups. */
  private static final class Key {
    private final StringBuilder text = new StringBuilder(0);
    private long face;
    private long number;

    Key set(long newFace, long newNumber) {
      face = newFace;
      number = newNumber;
      text.setLength(0);
      return this;
    }

    Key copy() {
      Key copy = new Key().set(face, number);
      copy.text.append(text);
      return copy;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key
          && face == key.face
          && number == key.number
          && text.compareTo(key.text) == 0;
    }

    @Override
    public int hashCode() {
      int hash = 31 * Long.hashCode(face) + Long.hashCode(number);
      for (int i = 0; i < text.length(); i++) {
        hash = 31 * hash + text.charAt(i);
      }
      return hash;
    }
  }

  /** A map that drops what was used longest ago, to stay within a number of bytes. */
  private static final class Recent<V> {
    private final LinkedHashMap<Key, V> entries = new LinkedHashMap<>(16, 0.75f, true);
    private final long limit;
    private final ToLongFunction<V> size;
    private long bytes;

    Recent(long limit, ToLongFunction<V> size) {
      this.limit = limit;
      this.size = size;
    }

    @Nullable V get(Key key) {
      return entries.get(key);
    }

    void put(Key key, V value) {
      entries.put(key, value);
      bytes += weight(key, value);
      while (bytes > limit) {
        var oldest = entries.pollFirstEntry();
        bytes -= weight(oldest.getKey(), oldest.getValue());
      }
    }

    private long weight(Key key, V value) {
      return ENTRY_BYTES + 2L * key.text.length() + size.applyAsLong(value);
    }
  }
}
