package dev.gatun.demo.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.demo.doctor.KnownPicture.Spot;
import dev.gatun.render.Transfer;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.component.Color;
import dev.gatun.render.error.RenderError;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExaminationTest {
  private final StringWriter report = new StringWriter();
  @TempDir Path folder;

  private boolean examine(List<KnownPicture> pictures) {
    return new Examination("", Transfer.IMPORT, true, new PrintWriter(report))
        .run(pictures, folder.resolve("gpu"));
  }

  private static KnownPicture plain(String name, int drawn, int expected) {
    return new KnownPicture(
        name,
        (_, renderer) -> renderer.setBackground(Color.srgb(drawn)),
        List.of(new Spot("the middle", 0, 0, expected)));
  }

  private static KnownPicture throwing(RenderError error) {
    return new KnownPicture(
        "throwing",
        (_, _) -> {
          throw error.exception("Planted.");
        },
        List.of());
  }

  @Test
  void theKnownPicturesAreRight() {
    assertThat(examine(KnownPictures.ALL)).as("%s", report).isTrue();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void noKnownPictureIsMetByABlankOne() {
    Picture black = new Picture(256, 256, new byte[4 * 256 * 256]);
    assertThat(KnownPictures.ALL).noneMatch(known -> known.faults(black).isEmpty());
  }

  @Test
  void keepsOnlyTheWrongPicture() {
    assertThat(
            examine(List.of(plain("far", 0x804020, 0x804030), plain("near", 0x804020, 0x824020))))
        .isFalse();
    assertThat(report.toString()).containsPattern("far +FAILED").containsPattern("near +ok");
    assertThat(report.toString()).contains("the middle: pixel (128, 128)", "not 804030");
    assertThat(folder.toFile().list()).containsExactly("gpu-import-far.png");
  }

  @Test
  void goesOnAfterALostDevice() {
    assertThat(examine(List.of(throwing(RenderError.DEVICE_LOST), plain("next", 0, 0)))).isFalse();
    assertThat(report.toString()).contains("FAILED: E705").containsPattern("next +ok");
  }

  @Test
  void aRefusedImportIsNoFault() {
    assertThat(examine(List.of(throwing(RenderError.IMPORT_REFUSED)))).isTrue();
    assertThat(report.toString()).contains("not available. E708");
  }
}
