package dev.gatun.demo.galaxy;

import dev.gatun.component.Resource;

/** The resource that every star reads: the two cores, on a bound orbit in the x-z plane. */
@Resource
record Cores(Core first, Core second) {
  private static final float FIRST_MASS = 1;
  private static final float SECOND_MASS = 0.8f;
  private static final double CLOSEST = 1.25;
  private static final double ECCENTRICITY = 0.55;

  /** Returns the cores on their way in, shortly before the discs touch. */
  static Cores start() {
    Cores cores = farthest();
    for (int i = 0; i < 200; i++) {
      cores = cores.after(1 / 40f);
    }
    return cores;
  }

  private static Cores farthest() {
    float total = FIRST_MASS + SECOND_MASS;
    float apart = (float) (CLOSEST * (1 + ECCENTRICITY) / (1 - ECCENTRICITY));
    float speed = (float) Math.sqrt(total * (1 - ECCENTRICITY) / apart);
    float first = SECOND_MASS / total;
    float second = FIRST_MASS / total;
    return new Cores(
        new Core(-apart * first, 0, 0, 0, 0, speed * first, FIRST_MASS),
        new Core(apart * second, 0, 0, 0, 0, -speed * second, SECOND_MASS));
  }

  Cores after(float dt) {
    return new Cores(first.after(dt, second), second.after(dt, first));
  }
}
