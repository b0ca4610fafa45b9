package dev.gatun.render.asset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PictureTest {
  private static Picture decode(byte[] file, int length) {
    return Picture.decode(ByteBuffer.wrap(file, 0, length), "art.img");
  }

  private static void assertRefused(byte[] file, int length) {
    assertThatThrownBy(() -> decode(file, length), "%s bytes", length)
        .hasMessageContaining("art.img");
  }

  private static byte[] jpeg(boolean progressive) throws IOException {
    var image = new BufferedImage(51, 37, BufferedImage.TYPE_INT_RGB);
    var random = new SplittableRandom(1);
    for (int i = 0; i < 51 * 25; i++) {
      image.setRGB(i % 51, i / 51, random.nextInt());
    }
    ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
    ImageWriteParam options = writer.getDefaultWriteParam();
    options.setProgressiveMode(
        progressive ? ImageWriteParam.MODE_DEFAULT : ImageWriteParam.MODE_DISABLED);
    var bytes = new ByteArrayOutputStream();
    try (var out = new MemoryCacheImageOutputStream(bytes)) {
      writer.setOutput(out);
      writer.write(null, new IIOImage(image, null, null), options);
    }
    return bytes.toByteArray();
  }

  @Test
  void aFunctionDrawsPixelsWithAlpha() {
    Picture picture = Picture.of(3, 2, (x, y) -> 0x80F00000 | x << 8 | y);
    assertThat(picture.argb(2, 1)).isEqualTo(0x80F00201);
    assertThat(picture.rgb(2, 1)).isEqualTo(0xF00201);
    assertThat(new Picture(1, 1, new byte[] {1, 2, 3, -4}).argb(0, 0)).isEqualTo(0xFC010203);
    assertThatThrownBy(() -> Picture.of(1 << 20, 1 << 20, (_, _) -> 0))
        .hasMessageContaining("E718");
  }

  @Test
  void everyCutAndEveryChangedByteOfAPngIsNamed(@TempDir Path folder) throws IOException {
    Picture.of(9, 9, (x, y) -> x * y * 0x1234567).write(folder.resolve("a.png"));
    byte[] file = Files.readAllBytes(folder.resolve("a.png"));
    assertThat(decode(file, file.length).argb(8, 8)).isEqualTo(64 * 0x1234567);
    for (int at = 0; at < file.length; at++) {
      assertRefused(file, at);
      file[at] ^= 4;
      assertRefused(file, file.length);
      file[at] ^= 4;
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyCutOfAJpegIsNamed(boolean progressive) throws IOException {
    byte[] file = jpeg(progressive);
    assertThat(decode(file, file.length).width()).isEqualTo(51);
    assertThat(decode(Arrays.copyOf(file, file.length + 9), file.length + 9).width()).isEqualTo(51);
    for (int length = 0; length < file.length; length++) {
      assertRefused(file, length);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aJpegThatLostDataBeforeItsEndIsNamed(boolean progressive) throws IOException {
    byte[] file = jpeg(progressive);
    for (int lost = 1; lost < 150; lost++) {
      byte[] mended = Arrays.copyOf(file, file.length - lost);
      System.arraycopy(file, file.length - 2, mended, mended.length - 2, 2);
      assertRefused(mended, mended.length);
    }
    Arrays.fill(file, file.length - 300, file.length - 100, (byte) 0);
    assertRefused(file, file.length);
  }
}
