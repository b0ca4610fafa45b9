package dev.gatun.render.view;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** A view hands out its JOML quaternion, whose {@code rotationX} was wrong in JOML 1.10.8. */
class JomlRotationTest {
  @Test
  void aQuarterTurnAboutXLooksUp() {
    View view = new View();
    view.resize(100, 100);
    view.rotation().rotationX(Math.PI / 2);
    assertThat(view.ray(50, 50).direction().distance(0, 1, 0)).isLessThan(1e-6);
  }
}
