package dev.gatun.demo.nbody;

import static dev.gatun.system.Each.Simd.REQUIRED;

import dev.gatun.query.Chunk;
import dev.gatun.system.Each;
import dev.gatun.system.EachChunk;
import dev.gatun.system.Once;
import dev.gatun.system.ReadOnly;
import dev.gatun.system.Time;

/** One step: every velocity from the present places, then every place from the new velocities. */
final class DirectSum {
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
}
