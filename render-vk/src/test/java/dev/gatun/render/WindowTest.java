package dev.gatun.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.event.Events;
import dev.gatun.render.component.Camera;
import dev.gatun.render.component.Color;
import dev.gatun.render.input.Input;
import dev.gatun.render.input.InputEvent;
import dev.gatun.render.input.Key;
import dev.gatun.render.view.CameraControl;
import dev.gatun.spatial.Position;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Drives a real window on an X server of its own. */
@EnabledOnOs(OS.LINUX)
class WindowTest {
  @Test
  void showsResizesAndDeliversInput(@TempDir Path folder) throws Exception {
    Process server =
        new ProcessBuilder(
                "Xvfb",
                "-r", // A key that a busy machine releases late must not repeat.
                "-displayfd",
                "1",
                "-screen",
                "0",
                "320x240x24",
                "-nolisten",
                "tcp",
                "-fbdir",
                folder.toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      ProcessBuilder child =
          Subprocess.of(WindowTest.class, folder.resolve("Xvfb_screen0").toString());
      child.environment().put("DISPLAY", ":" + server.inputReader().readLine());
      assertThat(Subprocess.output(child)).contains("all seen");
    } finally {
      server.destroy();
      server.waitFor();
    }
  }

  public static void main(String[] arguments) throws Exception {
    assertThat(Renderer.hasDisplay()).isTrue();
    try (RenderFixture fixture =
        new RenderFixture(options -> options.window("gatun-test").vsync(false))) {
      Renderer renderer = fixture.renderer;
      Events.Reader<InputEvent> events = fixture.world.reader(InputEvent.class);
      Input input = fixture.world.resource(Input.class);
      long camera = fixture.world.spawn(Camera.orthographic(16, 0, 100), new Position(0, 0, 10));
      renderer.setBackground(Color.srgb(0x204080));

      window("windowmove %1 0 0 windowsize %1 200 100 windowfocus %1");
      Path screen = Path.of(arguments[0]);
      runUntil(
          renderer, () -> renderer.view().width() == 200 && onScreen(screen, 190, 90) == 0x204080);
      assertThat(renderer.screenshot().height()).isEqualTo(100);

      // Many frames pass before anything reads these, as when no fixed step is due.
      xdotool("mousemove 150 20 keydown shift click 1 keyup shift key q keydown w");
      runUntil(renderer, () -> input.isDown(Key.W));
      List<String> seen = new ArrayList<>();
      events.forEach(e -> {
        if (e.kind() == InputEvent.Kind.PRESS || e.kind() == InputEvent.Kind.TEXT) {
          seen.add(
              (e.shift() ? "+" : "")
                  + (e.codePoint() == 0 ? e.key() : Character.toString(e.codePoint())));
        }
      });
      assertThat(seen).startsWith("+LEFT_SHIFT", "+MOUSE_LEFT", "Q", "q", "W");
      assertThat(List.of(input.cursorX(), input.cursorY())).containsExactly(150f, 20f);

      renderer.setControl(CameraControl.orbit(0, 0, 0));
      xdotool("keyup w mousedown 1 mousemove 100 20 mouseup 1 click 4");
      runUntil(renderer, () -> fixture.world.get(camera, Camera.class).visibleHeight() < 16);
      assertThat(fixture.world.get(camera, Position.class).toVector().distance(10, 0, 0))
          .isLessThan(0.01f);

      window("windowunmap --sync %1");
      renderer.poll();
      renderer.render();
      window("windowmap --sync %1");
      renderer.setBackground(Color.srgb(0x802040));
      runUntil(renderer, () -> onScreen(screen, 5, 5) == 0x802040);
    }
    System.out.println("all seen");
  }

  private static void runUntil(Renderer renderer, Callable<Boolean> done) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
    do {
      assertThat(System.nanoTime() - deadline).as("time is up").isNegative();
      assertThat(renderer.poll()).isTrue();
      renderer.render();
    } while (!done.call());
  }

  /** Reads the server's frame buffer, whose pixels end its file. */
  private static int onScreen(Path screen, int x, int y) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(screen)).order(ByteOrder.LITTLE_ENDIAN);
    return bytes.getInt(bytes.limit() - 4 * ((240 - y) * 320 - x)) & 0xFFFFFF;
  }

  private static void window(String commands) throws Exception {
    xdotool("search --sync --name gatun-test " + commands);
  }

  private static void xdotool(String commands) throws Exception {
    Subprocess.output(
        new ProcessBuilder(("xdotool " + commands).split(" ", -1)).redirectErrorStream(true));
  }
}
