package dev.gatun.demo.board;

import dev.gatun.render.input.Input;
import dev.gatun.render.input.InputEvent;
import dev.gatun.render.input.Key;
import dev.gatun.render.view.CameraControl;
import dev.gatun.render.view.View;

/** Moves a parallel view over the xy plane as over a map: a drag pans, and the wheel zooms. */
final class PanAndZoom implements CameraControl {
  private static final double ZOOM_PER_NOTCH = 0.85;
  private static final double LEAST_CELLS = 2;
  private static final double MOST_CELLS = 1e5;

  @Override
  public void handle(InputEvent event, Input before, View view) {
    double visible = view.heightAt(0);
    if (event.kind() == InputEvent.Kind.SCROLL) {
      double zoomed =
          Math.clamp(visible * Math.pow(ZOOM_PER_NOTCH, event.scroll()), LEAST_CELLS, MOST_CELLS);
      view.orthographic(zoomed, view.near(), view.far());
      // The cell under the cursor stays there.
      double right = before.cursorX() - view.width() / 2.0;
      double down = before.cursorY() - view.height() / 2.0;
      move(view, right, down, visible - zoomed);
    } else if (event.kind() == InputEvent.Kind.MOVE
        && (before.isDown(Key.MOUSE_LEFT) || before.isDown(Key.MOUSE_RIGHT))) {
      move(view, before.cursorX() - event.x(), before.cursorY() - event.y(), visible);
    }
  }

  private static void move(View view, double pixelsRight, double pixelsDown, double visible) {
    double scale = visible / view.height();
    view.position().add(pixelsRight * scale, -pixelsDown * scale, 0);
  }
}
