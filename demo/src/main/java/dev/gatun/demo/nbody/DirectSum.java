package dev.gatun.demo.nbody;

import static dev.gatun.system.Each.Simd.REQUIRED;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.gatun.component.Transient;
import dev.gatun.query.Chunk;
import dev.gatun.system.Each;
import dev.gatun.system.EachChunk;
import dev.gatun.system.Once;
import dev.gatun.system.ReadOnly;
import dev.gatun.system.Time;
import dev.gatun.world.World;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.IntStream;

/** One step: every velocity from the present places, then every place from the new velocities. */
final class DirectSum {
  /** The place and mass of all bodies in one run, so that the inner loop crosses no chunks. */
  @Transient
  static final class Sources {
    final double[] x;
    final double[] y;
    final double[] z;
    final double[] mass;
    int count;

    Sources(int capacity) {
      x = new double[capacity];
      y = new double[capacity];
      z = new double[capacity];
      mass = new double[capacity];
    }

    void append(PlaceColumns places, MassColumns masses, int rows) {
      MemorySegment.copy(places.x(), JAVA_DOUBLE, 0, x, count, rows);
      MemorySegment.copy(places.y(), JAVA_DOUBLE, 0, y, count, rows);
      MemorySegment.copy(places.z(), JAVA_DOUBLE, 0, z, count, rows);
      MemorySegment.copy(masses.value(), JAVA_DOUBLE, 0, mass, count, rows);
      count += rows;
    }
  }

  private DirectSum() {}

  @Once
  static void clearSources(Sources sources) {
    sources.count = 0;
  }

  @EachChunk
  static void gatherSources(Chunk chunk, PlaceColumns places, MassColumns masses, Sources sources) {
    sources.append(places, masses, chunk.size());
  }

  @Each(simd = REQUIRED)
  static void attract(
      MotionMut motion, PlaceRef place, @ReadOnly Sources sources, Law law, Time time) {
    double softening2 = law.softening() * law.softening();
    double x = place.x();
    double y = place.y();
    double z = place.z();
    double ax = 0;
    double ay = 0;
    double az = 0;
    for (int i = 0; i < sources.count; i++) {
      double dx = x - sources.x[i];
      double dy = y - sources.y[i];
      double dz = z - sources.z[i];
      double distance2 = dx * dx + dy * dy + dz * dz + softening2;
      // A body meets itself among the sources.
      double pull = distance2 == 0 ? 0 : sources.mass[i] / (distance2 * Math.sqrt(distance2));
      ax -= dx * pull;
      ay -= dy * pull;
      az -= dz * pull;
    }
    double kick = law.gravity() * time.preciseDelta();
    motion.x(motion.x() + ax * kick);
    motion.y(motion.y() + ay * kick);
    motion.z(motion.z() + az * kick);
  }

  @Each
  static void move(PlaceMut place, MotionRef motion, Time time) {
    place.x(place.x() + motion.x() * time.preciseDelta());
    place.y(place.y() + motion.y() * time.preciseDelta());
    place.z(place.z() + motion.z() * time.preciseDelta());
  }

  /** Returns the total energy, whose drift shows how well the step suits the bodies. */
  static double energy(World world) {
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
