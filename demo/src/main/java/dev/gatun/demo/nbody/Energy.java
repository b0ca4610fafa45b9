package dev.gatun.demo.nbody;

import dev.gatun.world.World;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The total energy, whose drift shows how well the step suits the bodies. */
final class Energy {
  private Energy() {}

  static double of(World world) {
    PointMasses bodies = PointMasses.in(world);
    Law law = world.resource(Law.class);
    Sources sources = new Sources(bodies.count());
    double[] energies = new double[bodies.count()];
    bodies.forEach(body -> {
      int i = sources.count++;
      sources.x[i] = body.place().x();
      sources.y[i] = body.place().y();
      sources.z[i] = body.place().z();
      sources.mass[i] = body.mass().value();
      MotionRef v = body.motion();
      energies[i] = sources.mass[i] * (v.x() * v.x() + v.y() * v.y() + v.z() * v.z()) / 2;
    });
    IntStream.range(0, energies.length)
        .parallel()
        .forEach(i -> energies[i] -= law.gravity() * binding(sources, i, law.softening()));
    return Arrays.stream(energies).sum();
  }

  /** Sums over the pairs of body {@code i} with those before it. */
  private static double binding(Sources sources, int i, double softening) {
    double sum = 0;
    for (int j = 0; j < i; j++) {
      double dx = sources.x[i] - sources.x[j];
      double dy = sources.y[i] - sources.y[j];
      double dz = sources.z[i] - sources.z[j];
      sum += sources.mass[j] / Math.sqrt(dx * dx + dy * dy + dz * dz + softening * softening);
    }
    return sources.mass[i] * sum;
  }
}
