package dev.gatun.render.view;

import dev.gatun.render.input.Input;
import dev.gatun.render.input.InputEvent;
import dev.gatun.render.input.Key;
import org.joml.Vector3d;

/** Moves the eye freely. The wheel changes its speed. */
final class FlyControl implements CameraControl {
  private static final double HURRY = 4;

  private final Vector3d step = new Vector3d();
  private double speed;

  FlyControl(double speed) {
    this.speed = speed;
  }

  @Override
  public void handle(InputEvent event, Input before, View view) {
    if (event.kind() == InputEvent.Kind.MOVE && before.isDown(Key.MOUSE_RIGHT)) {
      Turning.drag(view, event, before);
    } else if (event.kind() == InputEvent.Kind.SCROLL) {
      speed *= Math.pow(1.2, event.scroll());
    }
  }

  @Override
  public void advance(Input input, View view, double seconds) {
    step.set(input.axis(Key.A, Key.D), 0, input.axis(Key.W, Key.S))
        .rotate(view.rotation())
        .add(0, input.axis(Key.Q, Key.E), 0);
    view.position().fma(speed * seconds * (input.isDown(Key.LEFT_SHIFT) ? HURRY : 1), step);
  }
}
