package dev.gatun.render.view;

import dev.gatun.render.error.RenderError;
import dev.gatun.render.input.Input;
import dev.gatun.render.input.InputEvent;
import dev.gatun.render.input.Key;
import org.joml.Vector3d;

/** The built-in controls. Those that turn the view do so with no roll, and never over the poles. */
final class CameraControls {
  private static final double STEEPEST = Math.PI / 2 - 0.01;

  private CameraControls() {}

  /** Keeps the eye on a sphere around a target. */
  static final class Orbit implements CameraControl {
    private static final double ZOOM_PER_NOTCH = 0.88;

    private final Vector3d target;

    Orbit(double x, double y, double z) {
      target = new Vector3d(x, y, z);
    }

    @Override
    public void handle(InputEvent event, Input before, View view) {
      boolean moved = event.kind() == InputEvent.Kind.MOVE;
      double distance = view.position().distance(target);
      if (event.kind() == InputEvent.Kind.SCROLL) {
        double zoom = Math.pow(ZOOM_PER_NOTCH, event.scroll());
        if (view.isOrthographic()) {
          view.zoom(zoom, Double.MIN_NORMAL, Double.MAX_VALUE);
        } else {
          distance = Math.max(distance * zoom, view.near());
        }
      } else if (moved && before.isDown(Key.MOUSE_LEFT)) {
        turn(view, event, before);
      } else if (moved && (before.isDown(Key.MOUSE_RIGHT) || before.isDown(Key.MOUSE_MIDDLE))) {
        target.add(
            new Vector3d(before.cursorX() - event.x(), event.y() - before.cursorY(), 0)
                .mul(view.heightAt(distance) / view.height())
                .rotate(view.rotation()));
      } else {
        return;
      }
      view.position().set(0, 0, distance).rotate(view.rotation()).add(target);
    }
  }

  /** Moves the eye freely. The wheel changes its speed. */
  static final class Fly implements CameraControl {
    private static final double HURRY = 4;

    private final Vector3d step = new Vector3d();
    private double speed;

    Fly(double speed) {
      this.speed = speed;
    }

    @Override
    public void handle(InputEvent event, Input before, View view) {
      if (event.kind() == InputEvent.Kind.MOVE && before.isDown(Key.MOUSE_RIGHT)) {
        turn(view, event, before);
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

  /** Keeps the place under the cursor there, through drags and turns of the wheel. */
  static final class PanAndZoom implements CameraControl {
    private static final double ZOOM_PER_NOTCH = 0.85;

    private final Vector3d step = new Vector3d();
    private final double leastHeight;
    private final double mostHeight;

    PanAndZoom(double leastHeight, double mostHeight) {
      if (!(leastHeight > 0 && mostHeight >= leastHeight)) {
        throw RenderError.BAD_RENDER_ARGUMENT.exception(
            "Zooming needs 0 < least height <= most height, not %s and %s."
                .formatted(leastHeight, mostHeight));
      }
      this.leastHeight = leastHeight;
      this.mostHeight = mostHeight;
    }

    @Override
    public void handle(InputEvent event, Input before, View view) {
      if (!view.isOrthographic()) {
        return;
      }
      double visible = view.heightAt(0);
      if (event.kind() == InputEvent.Kind.SCROLL) {
        view.zoom(Math.pow(ZOOM_PER_NOTCH, event.scroll()), leastHeight, mostHeight);
        double right = event.x() - view.width() / 2.0;
        double down = event.y() - view.height() / 2.0;
        move(view, right, down, visible - view.heightAt(0));
      } else if (event.kind() == InputEvent.Kind.MOVE
          && (before.isDown(Key.MOUSE_LEFT)
              || before.isDown(Key.MOUSE_RIGHT)
              || before.isDown(Key.MOUSE_MIDDLE))) {
        move(view, before.cursorX() - event.x(), before.cursorY() - event.y(), visible);
      }
    }

    private void move(View view, double pixelsRight, double pixelsDown, double visible) {
      step.set(pixelsRight, -pixelsDown, 0).rotate(view.rotation());
      view.position().fma(visible / view.height(), step);
    }
  }

  /** A drag across the picture's height makes half a turn. */
  private static void turn(View view, InputEvent move, Input before) {
    double radiansPerPixel = Math.PI / view.height();
    Vector3d right = view.rotation().transformPositiveX(new Vector3d());
    Vector3d back = view.rotation().transformPositiveZ(new Vector3d());
    double yaw = Math.atan2(-right.z, right.x) - (move.x() - before.cursorX()) * radiansPerPixel;
    double pitch =
        -Math.asin(Math.clamp(back.y, -1, 1)) - (move.y() - before.cursorY()) * radiansPerPixel;
    view.rotation().rotationYXZ(yaw, Math.clamp(pitch, -STEEPEST, STEEPEST), 0);
  }
}
