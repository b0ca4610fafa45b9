package dev.gatun.render.text;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Fonts from Debian's packages, which the launcher installs. */
public enum TestFonts {
  SANS("dejavu/DejaVuSans.ttf"),
  MONO("dejavu/DejaVuSansMono.ttf"),
  CJK("wqy/wqy-microhei.ttc"),
  EMOJI("noto/NotoColorEmoji.ttf");

  private final String file;

  TestFonts(String file) {
    this.file = file;
  }

  /** Returns the file, or skips the test on a system that lacks it. */
  public Path path() {
    Path path = Path.of("/usr/share/fonts/truetype", file);
    assumeTrue(Files.exists(path), "Needs " + path);
    return path;
  }
}
