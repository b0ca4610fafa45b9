package dev.gatun.render.view;

import dev.gatun.render.input.Input;
import dev.gatun.render.input.InputEvent;
import org.joml.Vector3d;

/** Turns a view with the mouse, with no roll and never over the poles. */
final class Turning {
  private static final double STEEPEST = Math.PI / 2 - 0.01;

  private Turning() {}

  /** A drag across the picture's height makes half a turn. */
  static void drag(View view, InputEvent move, Input before) {
    double radiansPerPixel = Math.PI / view.height();
    Vector3d right = view.rotation().transformPositiveX(new Vector3d());
    Vector3d back = view.rotation().transformPositiveZ(new Vector3d());
    double yaw = Math.atan2(-right.z, right.x) - (move.x() - before.cursorX()) * radiansPerPixel;
    double pitch =
        -Math.asin(Math.clamp(back.y, -1, 1)) - (move.y() - before.cursorY()) * radiansPerPixel;
    view.rotation().rotationYXZ(yaw, Math.clamp(pitch, -STEEPEST, STEEPEST), 0);
  }
}
