package dev.gatun.demo.nbody;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The direct sum in the Vector API. Each lane is one attracted body and adds up the sources in
 * their own order, so the result does not depend on the vector's width.
 */
final class LaneSum {
  private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
  private static final ByteOrder ORDER = ByteOrder.nativeOrder();

  static final int LANES = SPECIES.length();

  private LaneSum() {}

  /** Changes the motion of the {@link #LANES} bodies from {@code row} on. */
  static void attractRows(
      MotionColumns.Mut motions,
      PlaceColumns places,
      int row,
      Sources sources,
      double softening2,
      double kick) {
    long offset = (long) row * Double.BYTES;
    DoubleVector x = load(places.x(), offset);
    DoubleVector y = load(places.y(), offset);
    DoubleVector z = load(places.z(), offset);
    DoubleVector zero = DoubleVector.zero(SPECIES);
    DoubleVector ax = zero;
    DoubleVector ay = zero;
    DoubleVector az = zero;
    for (int i = 0; i < sources.count; i++) {
      DoubleVector dx = x.sub(sources.x[i]);
      DoubleVector dy = y.sub(sources.y[i]);
      DoubleVector dz = z.sub(sources.z[i]);
      DoubleVector distance2 = dx.mul(dx).add(dy.mul(dy)).add(dz.mul(dz)).add(softening2);
      DoubleVector pull =
          DoubleVector.broadcast(SPECIES, sources.mass[i])
              .div(distance2.mul(distance2.sqrt()))
              .blend(zero, distance2.eq(zero));
      ax = ax.sub(dx.mul(pull));
      ay = ay.sub(dy.mul(pull));
      az = az.sub(dz.mul(pull));
    }
    load(motions.x(), offset).add(ax.mul(kick)).intoMemorySegment(motions.x(), offset, ORDER);
    load(motions.y(), offset).add(ay.mul(kick)).intoMemorySegment(motions.y(), offset, ORDER);
    load(motions.z(), offset).add(az.mul(kick)).intoMemorySegment(motions.z(), offset, ORDER);
  }

  private static DoubleVector load(MemorySegment column, long offset) {
    return DoubleVector.fromMemorySegment(SPECIES, column, offset, ORDER);
  }
}
