package dev.gatun.demo.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.demo.Demo;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(value = OS.LINUX, disabledReason = "Needs Xvfb and xdotool")
class WindowTest {
  @TempDir Path folder;

  @Test
  void theMouseTurnsTheViewAndEscapeQuits() throws Exception {
    // Massless and at rest, so that only the camera can change the picture.
    Path input =
        Files.writeString(folder.resolve("still.csv"), "x,y,vx,vy,m\n1,0,0,0,0\n-1,0,0,0,0\n");
    Process server = new ProcessBuilder("Xvfb", "-displayfd", "1", "-noreset").start();
    try (BufferedReader number = server.inputReader(UTF_8)) {
      String display = ":" + number.readLine();
      byte[] untouched = play(display, input, "");
      assertThat(play(display, input, "key space ")).isEqualTo(untouched);
      assertThat(play(display, input, "mousedown 1 mousemove 60 40 mouseup 1 "))
          .isNotEqualTo(untouched);
    } finally {
      server.destroy();
    }
  }

  /** Returns the last frame. */
  private byte[] play(String display, Path input, String actions) throws Exception {
    Path picture = folder.resolve("last.png");
    Process demo =
        start(
            display,
            Demo.process(
                List.of(), "nbody --validate --size 200x100 --input", input, "--out", picture));
    try (BufferedReader output = demo.inputReader(UTF_8)) {
      assertThat(output.lines().anyMatch(line -> line.contains("Escape quits"))).isTrue();
      // Events arrive in order, and a frame is drawn after the last.
      String keys = "xdotool mousemove 20 20 " + actions + "key Escape";
      assertThat(start(display, new ProcessBuilder(keys.split(" "))).waitFor()).isZero();
      assertThat(demo.waitFor()).as(output.readAllAsString()).isZero();
      return Files.readAllBytes(picture);
    } finally {
      demo.destroy();
    }
  }

  private static Process start(String display, ProcessBuilder command) throws IOException {
    command.environment().put("DISPLAY", display);
    command.environment().remove("WAYLAND_DISPLAY");
    return command.start();
  }
}
