package dev.gatun.demo.nbody;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.gatun.query.Chunk;
import dev.gatun.system.Each;
import dev.gatun.system.EachChunk;
import dev.gatun.system.Once;
import dev.gatun.system.ReadOnly;
import dev.gatun.system.Time;
import java.lang.foreign.MemorySegment;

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

  @EachChunk
  static void attractOnLanes(
      Chunk chunk,
      MotionColumns.Mut motions,
      PlaceColumns places,
      @ReadOnly Sources sources,
      Law law,
      Time time) {
    double kick = law.gravity() * time.preciseDelta();
    double softening2 = law.softening() * law.softening();
    int row = 0;
    for (; row + LaneSum.LANES <= chunk.size(); row += LaneSum.LANES) {
      LaneSum.attractRows(motions, places, row, sources, softening2, kick);
    }
    for (; row < chunk.size(); row++) {
      attractRow(motions, places, row, sources, softening2, kick);
    }
  }

  @EachChunk
  static void attract(
      Chunk chunk,
      MotionColumns.Mut motions,
      PlaceColumns places,
      @ReadOnly Sources sources,
      Law law,
      Time time) {
    double kick = law.gravity() * time.preciseDelta();
    double softening2 = law.softening() * law.softening();
    for (int row = 0; row < chunk.size(); row++) {
      attractRow(motions, places, row, sources, softening2, kick);
    }
  }

  @Each
  static void move(PlaceMut place, MotionRef motion, Time time) {
    place.x(place.x() + motion.x() * time.preciseDelta());
    place.y(place.y() + motion.y() * time.preciseDelta());
    place.z(place.z() + motion.z() * time.preciseDelta());
  }

  /** Does for one body what {@link LaneSum} does in each lane, operation for operation. */
  private static void attractRow(
      MotionColumns.Mut motions,
      PlaceColumns places,
      int row,
      Sources sources,
      double softening2,
      double kick) {
    double x = places.x().getAtIndex(JAVA_DOUBLE, row);
    double y = places.y().getAtIndex(JAVA_DOUBLE, row);
    double z = places.z().getAtIndex(JAVA_DOUBLE, row);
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
    add(motions.x(), row, ax * kick);
    add(motions.y(), row, ay * kick);
    add(motions.z(), row, az * kick);
  }

  private static void add(MemorySegment column, int row, double amount) {
    column.setAtIndex(JAVA_DOUBLE, row, column.getAtIndex(JAVA_DOUBLE, row) + amount);
  }
}
