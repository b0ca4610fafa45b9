package dev.gatun.render.view;

import dev.gatun.render.input.Input;
import dev.gatun.render.input.InputEvent;
import dev.gatun.render.input.Key;
import org.joml.Vector3d;

/** Keeps the eye on a sphere around a target. */
final class OrbitControl implements CameraControl {
  private static final double ZOOM_PER_NOTCH = 0.88;

  private final Vector3d target;

  OrbitControl(double x, double y, double z) {
    target = new Vector3d(x, y, z);
  }

  @Override
  public void handle(InputEvent event, Input before, View view) {
    boolean moved = event.kind() == InputEvent.Kind.MOVE;
    double distance = view.position().distance(target);
    if (event.kind() == InputEvent.Kind.SCROLL) {
      double zoom = Math.pow(ZOOM_PER_NOTCH, event.scroll());
      if (view.isOrthographic()) {
        view.orthographic(view.heightAt(0) * zoom, view.near(), view.far());
      } else {
        distance = Math.max(distance * zoom, view.near());
      }
    } else if (moved && before.isDown(Key.MOUSE_LEFT)) {
      Turning.drag(view, event, before);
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
