package dev.gatun.render.text;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class GlyphCacheTest {
  private final GlyphCache cache = new GlyphCache();

  private static Typeface open(TestFonts font) throws IOException {
    byte[] file = Files.readAllBytes(font.path());
    return new Typeface(ByteBuffer.allocateDirect(file.length).put(file).flip(), 0, font.name());
  }

  private List<Integer> ids(Typeface face, String text) {
    return cache.line(face, text, 0, text.length()).glyphs().stream()
        .map(ShapedLine.Glyph::id)
        .toList();
  }

  @Test
  void joinsArabicAndOrdersMixedDirections() throws IOException {
    Typeface face = open(TestFonts.SANS);
    // Beh has a form for the start, the middle and the end of a word, and one for standing alone.
    assertThat(ids(face, "ببب"))
        .doesNotHaveDuplicates()
        .doesNotContainAnyElementsOf(ids(face, "ب"));
    assertThat(ids(face, "aببب")).endsWith(ids(face, "ببب").toArray(Integer[]::new));
    List<Integer> visual = new ArrayList<>();
    "x 12 בא y".chars().forEach(c -> visual.addAll(ids(face, Character.toString(c))));
    assertThat(ids(face, "x אב 12 y")).isEqualTo(visual);
  }

  @Test
  void staysBoundedAndRightWhileThousandsOfGlyphsPassThroughInOneFrame() throws IOException {
    Typeface face = open(TestFonts.CJK);
    List<GlyphCache.Glyph> used = new ArrayList<>();
    for (int i = 0; i < 3000; i++) {
      used.add(cache.glyph(face, ids(face, Character.toString(0x4E00 + i)).getFirst(), 100, 0));
    }
    assertThat(cache.pixels().byteSize()).isGreaterThan(20 << 20);
    assertThat(cache.bytes()).isLessThan(17 << 20);
    used.forEach(this::assertInFrame);

    cache.nextFrame();
    GlyphCache.Glyph dropped = cache.glyph(face, ids(face, "\u4E00").getFirst(), 100, 0);
    GlyphCache.Glyph kept =
        cache.glyph(face, ids(face, Character.toString(0x4E00 + 2999)).getFirst(), 100, 0);
    assertThat(dropped).isNotSameAs(used.getFirst());
    assertThat(dropped.image().pixels()).isEqualTo(used.getFirst().image().pixels());
    assertThat(kept).isSameAs(used.getLast());
    assertInFrame(dropped);
    assertInFrame(kept);
    assertThat(cache.pixels().byteSize()).isLessThan(20_000);
  }

  private void assertInFrame(GlyphCache.Glyph glyph) {
    byte[] pixels = glyph.image().pixels();
    assertThat(cache.pixels().asSlice(glyph.offset(), pixels.length).toArray(JAVA_BYTE))
        .isEqualTo(pixels);
  }

  @Test
  void textThatAlwaysChangesFillsNoMemory() throws IOException {
    Typeface face = open(TestFonts.MONO);
    for (int i = 0; i < 400; i++) {
      ids(face, i + "x".repeat(1000));
    }
    assertThat(cache.bytes()).isBetween(7L << 20, 8L << 20);
  }

  @Test
  void keepsNoFontAlive() throws IOException {
    var face = new WeakReference<>(usedOnce());
    for (int i = 0; i < 10 && !face.refersTo(null); i++) {
      System.gc();
    }
    assertThat(face.get()).isNull();
    assertThat(cache.bytes()).isPositive();
  }

  private Typeface usedOnce() throws IOException {
    Typeface face = open(TestFonts.MONO);
    cache.glyph(face, ids(face, "a").getFirst(), 12, 0);
    return face;
  }

  @Test
  void refusesMoreThanAFrameCanHold() throws IOException {
    Typeface face = open(TestFonts.SANS);
    int id = ids(face, "W").getFirst();
    assertThatThrownBy(() -> cache.glyph(face, id, 20_000, 0))
        .hasMessageContainingAll("E718", "SANS", "8192");
    assertThatThrownBy(
            () -> {
              for (int size = 4000; size < 4010; size++) {
                cache.glyph(face, id, size, 0);
              }
            })
        .hasMessageContainingAll("E718", "67108864");
  }
}
