package dev.gatun.render.view;

import dev.gatun.render.input.Input;
import dev.gatun.render.input.InputEvent;

/** Moves the view as the user asks. The renderer calls it when it polls input. */
public interface CameraControl {
  /** Reacts to one event; {@code before} does not include it yet. */
  void handle(InputEvent event, Input before, View view);

  /** Reacts to what is held, {@code seconds} of real time after the last call. */
  default void advance(Input input, View view, double seconds) {}

  /** Left drag turns around the given point, right or middle drag pans, and the wheel zooms. */
  static CameraControl orbit(double x, double y, double z) {
    return new CameraControls.Orbit(x, y, z);
  }

  /** Right drag looks around; W, A, S, D, Q and E move at {@code speed}; shift hurries. */
  static CameraControl fly(double speed) {
    return new CameraControls.Fly(speed);
  }

  /**
   * Moves a parallel view as over a map: a drag with any button pans, and the wheel zooms about the
   * cursor, between two visible heights in world units. It leaves a view in perspective alone.
   */
  static CameraControl panAndZoom(double leastHeight, double mostHeight) {
    return new CameraControls.PanAndZoom(leastHeight, mostHeight);
  }
}
