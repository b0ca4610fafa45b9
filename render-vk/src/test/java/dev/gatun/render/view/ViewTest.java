package dev.gatun.render.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.render.input.Input;
import dev.gatun.render.input.InputEvent;
import dev.gatun.render.input.InputEvent.Kind;
import dev.gatun.render.input.Key;
import org.joml.Matrix4d;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
  void aPlanarViewTurnsPixelsIntoPlaces() {
    view.planar(5, -2, 10);
    assertThat(view.placeAt(100, 50).distance(5, -2)).isLessThan(1e-9);
    assertThat(view.placeAt(0, 0).distance(-5, 3)).isLessThan(1e-9);
    var matrix = view.viewProjection(new Matrix4d());
    double front = matrix.transformPosition(new Vector3d(0, 0, 999)).z;
    double back = matrix.transformPosition(new Vector3d(0, 0, -999)).z;
    assertThat(front).isBetween(0.9, 1.0);
    assertThat(back).isBetween(0.0, 0.1);
  }

  @Test
  void aViewInPerspectiveMayLookPastThePlane() {
    Vector2d pixel = view.pixelOf(2, 1, 0).orElseThrow();
    assertThat(view.placeAt(pixel.x, pixel.y).distance(2, 1)).isLessThan(1e-9);
    assertThat(view.lookAt(3, 4, 20).placeAt(100, 50).x).isNaN();
    assertThat(view.wholePixels(16).hasWholePixels()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"200,100,2.2,3", "201,101,2.2,3", "200,101,7,1", "33,100,24,0.25"})
  void wholePixelsPutTheEdgesOfTexelsOnThoseOfPixels(
      int width, int height, double visible, double zoom) {
    view.resize(width, height);
    view.planar(0.337, -41.72, visible).wholePixels(16);
    assertThat(view.heightAt(0)).isCloseTo(height / zoom / 16, within(1e-9));
    Vector2d corner = view.pixelOf(1, -41, 0).orElseThrow();
    assertThat(corner.distance(Math.rint(corner.x), Math.rint(corner.y))).isLessThan(1e-6);
    assertThat(view.pixelOf(2, -41, 0).orElseThrow().x - corner.x)
        .isCloseTo(16 * zoom, within(1e-6));
    assertThat(view.placeAt(corner.x, corner.y).distance(1, -41)).isLessThan(1e-9);
    assertThat(view.pixelOf(0.337, -41.72, 0).orElseThrow().distance(width / 2.0, height / 2.0))
        .isLessThan(0.71);
    for (int step = 0; step < 100; step++) {
      view.position().x += 0.01;
      double x = view.pixelOf(1, -41, 0).orElseThrow().x;
      assertThat(x).isCloseTo(Math.rint(x), within(1e-6));
    }
    assertThat(corner.x - view.pixelOf(1, -41, 0).orElseThrow().x)
        .isCloseTo(16 * zoom, within(1e-6));
    assertThat(view.wholePixels(0).heightAt(0)).isEqualTo(visible);
  }

  @ParameterizedTest
  @CsvSource({"0,1e-9", "1,0.75"})
  void panningAndZoomingKeepThePlaceUnderTheCursor(double pixelsPerUnit, double slack) {
    view.planar(3, 4, 100).wholePixels(pixelsPerUnit).rotation().rotationZ(0.5);
    CameraControl control = CameraControl.panAndZoom(25, 1000);
    Vector2d place = view.placeAt(50, 30);
    for (int notch = 0; notch < 20; notch++) {
      send(control, Kind.SCROLL, Key.NONE, 50, 30, 1);
    }
    assertThat(view.heightAt(0)).isEqualTo(25);
    assertThat(view.placeAt(50, 30).distance(place)).isLessThan(slack);
    send(control, Kind.PRESS, Key.MOUSE_LEFT, 50, 30, 0);
    send(control, Kind.MOVE, Key.NONE, 150, 80, 0);
    assertThat(view.placeAt(150, 80).distance(place)).isLessThan(slack);
  }

  @Test
  void refusesImpossibleProjections() {
    assertThatThrownBy(() -> view.perspective(60, 0.1, 10))
        .hasMessageContainingAll("E717", "radians", "60");
    assertThatThrownBy(() -> view.perspective(1, 0, 10)).hasMessageContaining("0 < near");
    assertThatThrownBy(() -> view.orthographic(Double.NaN, 0, 1)).hasMessageContaining("NaN");
    assertThatThrownBy(() -> view.wholePixels(-16)).hasMessageContaining("-16");
    assertThatThrownBy(() -> CameraControl.panAndZoom(5, 2)).hasMessageContaining("5.0 and 2.0");
  }
}
