package dev.gatun.render;

import static dev.gatun.render.RenderFixture.SIDE;
import static dev.gatun.render.RenderFixture.assertSame;
import static dev.gatun.render.RenderFixture.count;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.render.asset.Picture;
import dev.gatun.render.text.TestFonts;
import dev.gatun.render.view.Font;
import dev.gatun.render.view.Overlay;
import java.util.IntSummaryStatistics;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OverlayTextTest {
  private static final int WHITE = 0xFFFFFFFF;

  private final RenderFixture fixture = new RenderFixture();
  private final Overlay overlay = fixture.renderer.overlay();

  @AfterEach
  void reset() {
    overlay.setScale(1);
  }

  @AfterAll
  void close() {
    fixture.close();
  }

  private static Font sans(float size) {
    return Font.read(TestFonts.SANS.path(), size);
  }

  private Picture shoot(String text, Font font) {
    overlay.text(4, 4, text, WHITE, font);
    return fixture.shoot();
  }

  private static IntSummaryStatistics ink(Picture picture, IntBinaryOperator xOrY) {
    return IntStream.range(0, SIDE * SIDE)
        .filter(i -> picture.rgb(i % SIDE, i / SIDE) != 0)
        .map(i -> xOrY.applyAsInt(i % SIDE, i / SIDE))
        .summaryStatistics();
  }

  @Test
  void aLetterStandsUprightOnItsBaselineWithSmoothEdges() {
    // At 40 pixels the baseline is 37 below the top, capitals are 29 high, and L is 22 wide.
    Picture letter = shoot("L", sans(40));
    assertThat(ink(letter, (_, y) -> y).getMax()).isEqualTo(4 + 37 - 1);
    assertThat(ink(letter, (_, y) -> y).getMin()).isBetween(11, 12);
    assertThat(ink(letter, (x, _) -> x).getMax()).isBetween(25, 26);
    assertThat(letter.rgb(9, 14)).isEqualTo(0xFFFFFF);
    assertThat(letter.rgb(24, 39)).isEqualTo(0xFFFFFF);
    assertThat(letter.rgb(24, 14)).isZero();
    assertThat(count(shoot("O", sans(40)), rgb -> rgb != 0 && rgb != 0xFFFFFF)).isGreaterThan(100);
  }

  @Test
  void aMarkSitsOnItsLetterAndALineBelowTheLast() {
    Font font = sans(20);
    assertSame(shoot("e\u0301", font), shoot("\u00e9", font));
    Picture plain = shoot("q", font);
    Picture marked = shoot("q\u0301", font);
    assertThat(ink(marked, (_, y) -> y).getMin()).isLessThan(ink(plain, (_, y) -> y).getMin() - 2);
    assertThat(ink(marked, (x, _) -> x).getMax()).isEqualTo(ink(plain, (x, _) -> x).getMax());
    assertThat(ink(shoot("\nq", font), (_, y) -> y).getMin())
        .isEqualTo(ink(plain, (_, y) -> y).getMin() + overlay.lineHeight(font));
  }

  @Test
  void whatTheFontLacksIsOneBoxForEachCodePoint() {
    Font font = sans(32);
    Picture box = shoot("\u4E00", font);
    assertThat(count(box, rgb -> rgb != 0)).isEqualTo(13 * 22 - 9 * 18);
    assertSame(shoot(Character.toString(0x20000), font), box);
    assertThat(ink(shoot(Character.toString(0x1F600), font), (x, _) -> x).getMax())
        .isGreaterThan(30);
  }

  @Test
  void theScaleDrawsLargerGlyphsAndDoesNotStretchThem() {
    Picture large = shoot("Ag", sans(30));
    overlay.setScale(2);
    assertSame(shoot("Ag", sans(15)), large);
  }

  @Test
  void fontsSizesAndRectanglesLieInTheOrderOfTheCalls() {
    overlay.text(0, 0, "\u2588", 0xFFFF0000, sans(60));
    overlay.rectangle(0, 20, SIDE, 20, 0xFF00FF00);
    overlay.text(10, 25, "\u2588", 0xFF0000FF, Font.read(TestFonts.MONO.path(), 20));
    Picture picture = fixture.shoot();
    assertThat(picture.rgb(15, 10)).isEqualTo(0xFF0000);
    assertThat(picture.rgb(15, 22)).isEqualTo(0x00FF00);
    assertThat(picture.rgb(15, 35)).isEqualTo(0x0000FF);
  }

  @Test
  void aGlyphLooksTheSameBehindManyOthers() {
    Font font = Font.read(TestFonts.CJK.path(), 40);
    Picture alone = shoot("\u6C38", font);
    assertThat(count(alone, rgb -> rgb != 0)).isGreaterThan(300);
    for (int i = 0; i < 200; i++) {
      overlay.text(SIDE, 0, Character.toString(0x5000 + i), WHITE, font);
    }
    assertSame(shoot("\u6C38", font), alone);
  }

  @Test
  void anEmojiKeepsItsColours() {
    // A large blue circle.
    Picture picture = shoot(Character.toString(0x1F535), Font.read(TestFonts.EMOJI.path(), 32));
    int middle = picture.rgb(24, 24);
    assertThat(middle & 0xFF).isGreaterThan(100 + (middle >> 16));
    assertThat(ink(picture, (x, _) -> x).getMax()).isBetween(38, 45);
  }
}
