package dev.gatun.render.view;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.gatun.error.GatunException;
import dev.gatun.render.text.TestFonts;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FontTest {
  private final Overlay overlay = new Overlay();

  @Test
  void measuresAsTheFontsTablesSay() {
    // DejaVu Sans Mono has 2,048 units to the em, advances of 1,233, and lines of 1,901 + 483.
    Font mono = Font.read(TestFonts.MONO.path(), 1024);
    assertThat(overlay.textWidth("ab\r\nabcd\r\n\nc", mono)).isEqualTo(4 * 1233 / 2f);
    assertThat(overlay.textWidth("", mono)).isZero();
    assertThat(overlay.lineHeight(mono)).isEqualTo((1901 + 483) / 2);
    overlay.setScale(2);
    assertThat(overlay.textWidth("a", mono)).isEqualTo(1233);
    assertThat(overlay.lineHeight(mono)).isEqualTo(1901 + 483);
  }

  @Test
  void kernsAndGivesMarksNoWidth() {
    Font font = Font.read(TestFonts.SANS.path(), 100);
    float apart = overlay.textWidth("A", font) + overlay.textWidth("V", font);
    assertThat(overlay.textWidth("AV", font)).isLessThan(apart - 3);
    assertThat(overlay.textWidth("q\u0301\u200B", font))
        .isCloseTo(overlay.textWidth("q", font), within(1e-3f));
    assertThat(font.covers(0x1F600)).isTrue();
    assertThat(font.covers(0x4E00)).isFalse();
  }

  @Test
  void opensEachFontOfACollection() {
    Font first = Font.read(TestFonts.CJK.path(), 20);
    Font mono = first.inCollection(1);
    assertThat(overlay.textWidth("i", first)).isLessThan(overlay.textWidth("m", first));
    assertThat(overlay.textWidth("i", mono)).isEqualTo(overlay.textWidth("m", mono));
    assertThatThrownBy(() -> first.inCollection(2))
        .hasMessageContainingAll("E719", "wqy-microhei.ttc", "0 to 1");
    assertThatThrownBy(() -> first.withSize(Float.NaN)).hasMessageContainingAll("E717", "NaN");
  }

  @Test
  void threadsMayShareAFont() {
    Font font = Font.read(TestFonts.SANS.path(), 10);
    int[] serial = IntStream.range(0, 64).map(i -> inkOf(font.withSize(10 + i))).toArray();
    assertThat(IntStream.range(0, 64).parallel().map(i -> inkOf(font.withSize(10 + i))).toArray())
        .isEqualTo(serial);
  }

  private static int inkOf(Font font) {
    var own = new Overlay();
    own.text(0, 0, "Sphinx of black quartz", -1, font);
    return Arrays.hashCode(own.glyphPixels().toArray(JAVA_BYTE));
  }

  @Test
  void textThatStaysTheSameMakesNoGarbage() {
    Font font = Font.read(TestFonts.SANS.path(), 14);
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    var label = new StringBuilder();
    long allocated = 0;
    for (int frame = 0; frame < 3; frame++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 1000; i++) {
        label.setLength(0);
        overlay.text(i, i, label.append("Unit ").append(i), -1, font);
      }
      overlay.clear();
      allocated = threads.getCurrentThreadAllocatedBytes() - before;
    }
    assertThat(allocated).isLessThan(4000);
  }

  @Test
  void aCutOrDamagedFileIsNamed(@TempDir Path folder) throws IOException {
    byte[] whole = Files.readAllBytes(TestFonts.MONO.path());
    for (int length = 0; length < whole.length - 4; length += 1 + length / 20) {
      ByteBuffer cut = ByteBuffer.wrap(whole, 0, length);
      assertThatThrownBy(() -> Font.decode(cut, "cut.ttf", 12))
          .hasMessageContainingAll("E719", "cut.ttf");
    }
    whole[whole.length / 2] ^= 1;
    Path file = Files.write(folder.resolve("flipped.ttf"), whole);
    assertThatThrownBy(() -> Font.read(file, 12))
        .hasMessageContainingAll("E719", file.toString(), "glyf", "checksum");
    assertThatThrownBy(() -> Font.read(folder.resolve("absent.ttf"), 12))
        .hasMessageContainingAll("E719", "absent.ttf");
  }

  @Test
  void damageThatNoChecksumShowsIsDrawnOrNamed() throws IOException {
    byte[] whole = Files.readAllBytes(TestFonts.MONO.path());
    var random = new SplittableRandom(1);
    int rounds = Integer.getInteger("gatun.font.rounds", 100);
    int refused = 0;
    for (int round = 0; round < rounds; round++) {
      ByteBuffer file = ByteBuffer.wrap(whole.clone());
      for (int table = 0; table < file.getChar(4); table++) {
        int record = 12 + 16 * table;
        file.putInt(record + 4, 0);
        int length = Math.min(8000, file.getInt(record + 12));
        for (int i = random.nextInt(3) == 0 ? 1 + length / 100 : 0; i > 0; i--) {
          file.put(file.getInt(record + 8) + random.nextInt(length), (byte) random.nextInt());
        }
      }
      try {
        overlay.clear();
        overlay.text(0, 0, "Quartz jugs, é\u0323 ببب 0123", -1, Font.decode(file, "odd.ttf", 12));
      } catch (GatunException e) {
        assertThat(e).hasMessageContaining("odd.ttf");
        refused++;
      }
    }
    assertThat(refused).isStrictlyBetween(0, rounds);
  }
}
