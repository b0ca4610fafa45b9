package dev.gatun.demo.board;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.render.input.Input;
import dev.gatun.render.input.InputEvent;
import dev.gatun.render.input.InputEvent.Kind;
import dev.gatun.render.input.Key;
import dev.gatun.render.view.View;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;

class PanAndZoomTest {
  private final View view = new View().orthographic(100, 0, 20);
  private final Input input = new Input();

  @Test
  void theCellUnderTheCursorStaysThere() {
    view.resize(400, 200);
    send(Kind.MOVE, 50, 30);
    Vector3dc cell = view.ray(50, 30).origin();
    send(Kind.SCROLL, 50, 30);
    assertThat(view.heightAt(0)).isLessThan(100);
    assertThat(view.ray(50, 30).origin().distance(cell)).isLessThan(1e-9);
    send(Kind.PRESS, 50, 30);
    send(Kind.MOVE, 300, 120);
    assertThat(view.ray(300, 120).origin().distance(cell)).isLessThan(1e-9);
  }

  private void send(Kind kind, float x, float y) {
    var event = new InputEvent(kind, Key.MOUSE_LEFT, x, y, 3, 0, false, false, false);
    new PanAndZoom().handle(event, input, view);
    input.apply(event);
  }
}
