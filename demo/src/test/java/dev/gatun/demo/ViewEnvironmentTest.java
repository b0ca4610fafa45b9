package dev.gatun.demo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.render.asset.Picture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ViewEnvironmentTest {
  @Test
  void viewShowsThePanoramaAndNamesOneThatIsCut(@TempDir Path folder) throws IOException {
    String header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n";
    Path file = Files.writeString(folder.resolve("green.hdr"), header + "\0\200\0\177", ISO_8859_1);
    Path out = folder.resolve("view.png");
    String view = "view --headless --size 32x32 --input src/test/resources/triangle.gltf --out";
    assertThat(Demo.run(view, out, "--environment", file).status()).isZero();
    assertThat(Picture.read(out).rgb(0, 0)).isEqualTo(0x008900);

    Files.writeString(file, header);
    assertThat(Demo.run(view, out, "--environment", file))
        .matches(result -> result.status() == 2 && result.err().contains("green.hdr"));
  }
}
