package dev.gatun.render.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.render.input.Input;
import dev.gatun.render.input.InputEvent;
import dev.gatun.render.input.InputEvent.Kind;
import dev.gatun.render.input.Key;
import org.joml.Vector2d;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ViewTest {
  private final View view = new View();
  private final Input input = new Input();

  @BeforeEach
  void aim() {
    view.resize(200, 100);
    view.moveTo(3, 4, 12).lookAt(0, 0, 0);
  }

  private void send(CameraControl control, Kind kind, Key key, float x, float y, float scroll) {
    var event = new InputEvent(kind, key, x, y, scroll, 0, false, false, false);
    control.handle(event, input, view);
    input.apply(event);
  }

  private void showsOriginAt(double x, double y) {
    assertThat(view.pixelOf(0, 0, 0).orElseThrow().distance(x, y)).isLessThan(1e-6);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theRayUnderAPointsPixelHitsThatPoint(boolean orthographic) {
    if (orthographic) {
      view.orthographic(10, 0, 100);
    }
    showsOriginAt(100, 50);
    Vector2d pixel = view.pixelOf(2, 1, -3).orElseThrow();
    assertThat(pixel.x).isGreaterThan(100);
    assertThat(pixel.y).isLessThan(50);
    assertThat(view.ray(pixel.x, pixel.y).atHeight(1).orElseThrow().distance(2, 1, -3))
        .isLessThan(1e-6);
    assertThat(view.ray(pixel.x, pixel.y).atHeight(50)).isEmpty();
  }

  @Test
  void orbitTurnsZoomsAndPans() {
    CameraControl orbit = CameraControl.orbit(0, 0, 0);
    send(orbit, Kind.PRESS, Key.MOUSE_LEFT, 0, 0, 0);
    send(orbit, Kind.MOVE, Key.NONE, 100, 0, 0);
    send(orbit, Kind.RELEASE, Key.MOUSE_LEFT, 100, 0, 0);
    assertThat(view.position().distance(-3, 4, -12)).isLessThan(1e-6);
    send(orbit, Kind.SCROLL, Key.NONE, 100, 0, 1);
    assertThat(view.position().length()).isBetween(11.0, 12.0);
    showsOriginAt(100, 50);
    send(orbit, Kind.PRESS, Key.MOUSE_RIGHT, 100, 0, 0);
    send(orbit, Kind.MOVE, Key.NONE, 120, 10, 0);
    showsOriginAt(120, 60);
  }

  @Test
  void flyingMovesAlongTheLineOfSight() {
    CameraControl fly = CameraControl.fly(13);
    send(fly, Kind.PRESS, Key.W, 0, 0, 0);
    fly.advance(input, view, 0.5);
    assertThat(view.position().distance(1.5, 2, 6)).isLessThan(1e-6);
  }

  @Test
  void refusesImpossibleProjections() {
    assertThatThrownBy(() -> view.perspective(60, 0.1, 10))
        .hasMessageContainingAll("E717", "radians", "60");
    assertThatThrownBy(() -> view.perspective(1, 0, 10)).hasMessageContaining("0 < near");
    assertThatThrownBy(() -> view.orthographic(Double.NaN, 0, 1)).hasMessageContaining("NaN");
  }
}
