package game;

import dev.gatun.component.Component;
import dev.gatun.system.Each;

/** The Java half of mixed.lua. */
final class Physics {
  private Physics() {}

  @Component
  record Velocity(float x, float y, float z) {}

  @Each
  static void drag(VelocityMut velocity) {
    velocity.x(velocity.x() / 2);
  }
}
