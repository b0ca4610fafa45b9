package dev.gatun.demo.rts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.demo.Demo;
import dev.gatun.demo.Main;
import dev.gatun.demo.scene.SceneContext;
import dev.gatun.query.QuerySpec;
import dev.gatun.render.Renderer;
import dev.gatun.render.input.Input;
import dev.gatun.render.input.Key;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.spatial.Position;
import dev.gatun.world.World;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Plays the scene in a real window, on an X server of its own, with real clicks and keys. */
@EnabledOnOs(OS.LINUX)
class RtsWindowTest {
  @Test
  void selectsCommandsAndPans() throws Exception {
    Process server =
        new ProcessBuilder(
                "Xvfb", "-displayfd", "1", "-screen", "0", "400x300x24", "-nolisten", "tcp")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      ProcessBuilder game = Demo.process(List.of("-XX:TieredStopAtLevel=1"));
      game.command()
          .replaceAll(word -> word.equals(Main.class.getName()) ? Game.class.getName() : word);
      game.environment().remove("WAYLAND_DISPLAY");
      game.environment().put("XDG_SESSION_TYPE", "x11");
      game.environment().put("DISPLAY", ":" + server.inputReader().readLine());
      succeed(game);
    } finally {
      server.destroy();
      server.waitFor();
    }
  }

  private static void succeed(ProcessBuilder command) throws IOException, InterruptedException {
    Process process = command.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }

  /** Four units in a square. The user's actions are checked as soon as the last has arrived. */
  record Game(RtsScene scene, SceneContext context, Renderer renderer, Schedule schedule) {
    public static void main(String[] arguments) throws Exception {
      try (World world = World.create();
          Renderer renderer =
              Renderer.builder(world)
                  .size(320, 240)
                  .shadows(256)
                  .window("rts-test")
                  .validate(true)
                  .build()) {
        var scene = new RtsScene();
        var context =
            new SceneContext(
                world,
                Optional.of(renderer),
                OptionalInt.of(4),
                new PrintWriter(Writer.nullWriter()));
        scene.populate(context);
        ScheduleBuilder systems = Schedule.builder(world).threads(2);
        scene.addSystems(context, systems);
        scene.show(context, renderer);
        try (Schedule schedule = systems.build()) {
          new Game(scene, context, renderer, schedule).play();
        }
        assertThat(renderer.validationMessages()).isZero();
      }
    }

    private void play() throws Exception {
      List<Long> units = entitiesWith(Destination.class);
      xdotool("search --sync --name rts-test windowmove %1 0 0 windowfocus --sync %1");
      act(over(units.get(0)) + " click 1");
      assertThat(entitiesWith(Selected.class)).containsExactly(units.get(0));
      act(over(units.get(3)) + " keydown shift click 1 keyup shift");
      assertThat(entitiesWith(Selected.class))
          .containsExactlyInAnyOrder(units.get(0), units.get(3));
      act("mousemove 10 10 click 1");
      assertThat(entitiesWith(Selected.class)).isEmpty();

      act("mousemove 160 10 mousedown 1 mousemove 310 200");
      assertThat(renderer.screenshot().rgb(200, 10)).as("the box's edge").isEqualTo(0xFFFFFF);
      act("mouseup 1");
      assertThat(entitiesWith(Selected.class))
          .containsExactlyInAnyOrder(units.get(1), units.get(3));

      // The order, and the click that drops the selection, arrive within one frame.
      Position left = context.world().get(units.get(0), Position.class);
      act(over(0, 0, -5) + " click 3 mousemove 10 10 click 1");
      for (int tick = 0; tick < 120; tick++) {
        schedule.tick(1 / 60.0);
      }
      assertThat(context.world().get(units.get(1), Position.class).toVector().distance(0, 0.5f, -5))
          .isCloseTo(0.75f, within(0.15f));
      assertThat(context.world().get(units.get(3), Position.class).toVector().distance(0, 0.5f, -5))
          .isCloseTo(0.75f, within(0.15f));
      assertThat(context.world().get(units.get(0), Position.class)).isEqualTo(left);

      Vector3d eye = new Vector3d(renderer.view().position());
      act("keydown d");
      act("keyup d click 4");
      assertThat(renderer.view().position().x).isGreaterThan(eye.x);
      assertThat(renderer.view().position().y).isLessThan(eye.y);
    }

    /** Runs xdotool, then plays until a closing press of the space bar has come through. */
    private void act(String commands) throws Exception {
      Input input = context.world().resource(Input.class);
      for (String step : List.of(commands + " keydown space", "keyup space")) {
        boolean wasDown = input.isDown(Key.SPACE);

        xdotool(step);
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
        while (input.isDown(Key.SPACE) == wasDown) {
          assertThat(System.nanoTime() - deadline).as("time is up for " + step).isNegative();
          renderer.poll();
          schedule.tick(1 / 60.0);
          scene.beforeDrawing(context, renderer);
          renderer.render();
        }
      }
    }

    private static void xdotool(String commands) throws Exception {
      succeed(new ProcessBuilder(("xdotool " + commands).split(" ", -1)));
    }

    private String over(long unit) {
      Position at = context.world().get(unit, Position.class);
      return over(at.x(), at.y(), at.z());
    }

    private String over(float x, float y, float z) {
      Vector2d pixel = renderer.view().pixelOf(x, y, z).orElseThrow();
      return "mousemove " + Math.round(pixel.x) + " " + Math.round(pixel.y);
    }

    private List<Long> entitiesWith(Class<?> component) {
      List<Long> found = new ArrayList<>();
      context
          .world()
          .query(QuerySpec.builder().with(component).build())
          .forEach(row -> found.add(row.entity()));
      return found;
    }
  }
}
