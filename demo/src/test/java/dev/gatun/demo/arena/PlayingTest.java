package dev.gatun.demo.arena;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.demo.arena.Combat.Score;
import dev.gatun.demo.arena.Player.Seat;
import dev.gatun.demo.arena.Wizard.Quarry;
import dev.gatun.demo.scene.SceneContext;
import dev.gatun.render.Renderer;
import dev.gatun.render.input.Input;
import dev.gatun.render.input.InputEvent;
import dev.gatun.render.input.Key;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.system.Time;
import dev.gatun.world.World;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Plays with keys and the mouse, which arrive as a window would deliver them. */
class PlayingTest {
  private final World world = World.builder().seed(1).build();
  private final Renderer renderer = Renderer.builder(world).size(640, 360).build();
  private final ArenaScene scene = new ArenaScene();
  private final SceneContext context =
      new SceneContext(
          world, Optional.of(renderer), OptionalInt.of(500), new PrintWriter(Writer.nullWriter()));
  private final Schedule schedule;

  PlayingTest() {
    scene.populate(context);
    ScheduleBuilder systems = Schedule.builder(world);
    scene.addSystems(context, systems);
    schedule = systems.build();
    scene.start(context, schedule);
    scene.show(context, renderer);
  }

  @AfterEach
  void close() {
    schedule.close();
    renderer.close();
    scene.close();
    world.close();
  }

  @Test
  void keysMoveTheWizardAndAClickShootsAtTheCursor() {
    send(InputEvent.Kind.PRESS, Key.D);
    send(InputEvent.Kind.PRESS, Key.UP);
    play(12);
    Quarry wizard = world.resource(Quarry.class);
    float each = Wizard.SPEED * 0.2f / (float) Math.sqrt(2);
    assertThat(wizard.x()).isCloseTo(each, within(1e-3f));
    assertThat(wizard.y()).isCloseTo(each, within(1e-3f));
    assertThat(world.query(BoltRef.class).count()).isZero();

    scene.beforeDrawing(context, renderer);
    send(InputEvent.Kind.PRESS, Key.MOUSE_LEFT);
    send(InputEvent.Kind.RELEASE, Key.MOUSE_LEFT);
    play(1);
    Controls controls = world.resource(Controls.class);
    assertThat(controls.aimX()).isCloseTo(wizard.x() - 10, within(0.05f));
    assertThat(controls.aimY()).isCloseTo(wizard.y() + 5, within(0.05f));
    assertThat(world.query(BoltRef.class).count()).isEqualTo(3);

    send(InputEvent.Kind.PRESS, Key.TAB);
    play(1);
    assertThat(world.resource(Seat.class).taken).isFalse();
  }

  @Test
  void aRewindRetracesThePastAndThenReplaysIt() {
    List<Long> hashes = new ArrayList<>(List.of(world.stateHash()));
    int ticks = Rewind.TICKS_APART * Rewind.MOST_SNAPSHOTS + 42;
    for (int tick = 0; tick < ticks; tick++) {
      play(1);
      hashes.add(world.stateHash());
    }
    long kills = world.resource(Score.class).kills();

    send(InputEvent.Kind.PRESS, Player.REWIND);
    for (int step = 0; step < ticks; step++) {
      play(1);
      assertThat(world.stateHash()).isEqualTo(hashes.get(tick()));
    }
    assertThat(tick()).as("the oldest snapshot in the ring").isEqualTo(44);
    assertThat(world.resource(Score.class).kills()).isLessThan(kills);

    send(InputEvent.Kind.RELEASE, Player.REWIND);
    play(ticks - tick());
    assertThat(world.stateHash()).isEqualTo(hashes.getLast());
  }

  @Test
  void aRewindRepeatsNoClick() {
    send(InputEvent.Kind.PRESS, Key.MOUSE_RIGHT);
    send(InputEvent.Kind.RELEASE, Key.MOUSE_RIGHT);
    play(6);
    assertThat(world.query(BoltRef.class).count()).isPositive();
    send(InputEvent.Kind.PRESS, Player.REWIND);
    play(6);
    send(InputEvent.Kind.RELEASE, Player.REWIND);
    play(2);
    assertThat(tick()).isEqualTo(2);
    assertThat(world.query(BoltRef.class).count()).isZero();
  }

  /** The cursor is ten tiles to the left of the middle, and five above it. */
  private void send(InputEvent.Kind kind, Key key) {
    InputEvent event = new InputEvent(kind, key, 160, 100, 0, 0, false, false, false);
    world.resource(Input.class).apply(event);
    world.writer(InputEvent.class).send(event);
  }

  private void play(int steps) {
    for (int step = 0; step < steps; step++) {
      scene.advance(schedule);
    }
  }

  private int tick() {
    return (int) world.resource(Time.class).tick();
  }
}
