package dev.gatun.demo.arena;

import dev.gatun.component.Transient;
import dev.gatun.event.Events;
import dev.gatun.render.input.Input;
import dev.gatun.render.input.InputEvent;
import dev.gatun.render.input.Key;
import dev.gatun.render.view.View;
import dev.gatun.system.Once;
import dev.gatun.system.ReadOnly;
import dev.gatun.world.ResourceMut;
import java.util.Set;
import org.joml.Vector2d;

/** Turns keys and the mouse into {@link Controls}. */
final class Player {
  static final Key REWIND = Key.R;

  private static final Set<Key> TAKES_OVER =
      Set.of(
          Key.W,
          Key.A,
          Key.S,
          Key.D,
          Key.UP,
          Key.LEFT,
          Key.DOWN,
          Key.RIGHT,
          Key.MOUSE_LEFT,
          Key.MOUSE_RIGHT);

  /** What belongs to the person and not to the game, so that no rewind undoes it. */
  @Transient
  static final class Seat {
    boolean taken;

    /** The view is magnified by two to this power. */
    float zoom;
  }

  private Player() {}

  /**
   * What is held comes from the input. A click may end before the tick, so it comes as an event.
   */
  @Once
  static void steer(
      Events.Reader<InputEvent> events,
      @ReadOnly Input input,
      @ReadOnly View view,
      Seat seat,
      ResourceMut<Controls> controls) {
    boolean fire = input.isDown(Key.MOUSE_LEFT);
    boolean nova = input.isDown(Key.MOUSE_RIGHT);
    while (events.next()) {
      InputEvent event = events.get();
      fire |= event.pressed(Key.MOUSE_LEFT);
      nova |= event.pressed(Key.MOUSE_RIGHT);
      seat.taken |= event.kind() == InputEvent.Kind.PRESS && TAKES_OVER.contains(event.key());
      seat.taken &= !event.pressed(Key.TAB);
      seat.zoom = Math.clamp(seat.zoom + event.scroll(), -2, 1);
    }
    if (seat.taken) {
      int right = Integer.signum(input.axis(Key.A, Key.D) + input.axis(Key.LEFT, Key.RIGHT));
      int up = Integer.signum(input.axis(Key.S, Key.W) + input.axis(Key.DOWN, Key.UP));
      Vector2d aim = view.placeAt(input.cursorX(), input.cursorY());
      controls.set(new Controls(right, up, (float) aim.x, (float) aim.y, fire, nova));
    }
  }
}
