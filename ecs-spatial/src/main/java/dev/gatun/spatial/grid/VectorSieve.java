package dev.gatun.spatial.grid;

import static jdk.incubator.vector.VectorOperators.F2D;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LE;

import dev.gatun.memory.bits.Segments;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * Tests the slots of runs a vector at a time, with the arithmetic of the scalar test. Only lanes
 * load this class, so the Vector API is there, and they wait until its rehearsal is compiled.
 */
final class VectorSieve {
  static {
    // Declaring this would make the compiler warn everyone who uses the module.
    ModuleLayer.boot()
        .findModule("jdk.incubator.vector")
        .ifPresent(VectorSieve.class.getModule()::addReads);
  }

  private static final int LANES =
      Math.clamp(DoubleVector.SPECIES_PREFERRED.length(), 2, CellIndex.PADDING);
  private static final VectorSpecies<Double> DOUBLES =
      VectorSpecies.of(double.class, VectorShape.forBitSize(LANES * Double.SIZE));
  private static final VectorSpecies<Float> FLOATS =
      VectorSpecies.of(float.class, VectorShape.forBitSize(LANES * Float.SIZE));
  private static final ByteOrder ORDER = ByteOrder.nativeOrder();

  /** Made-up slots and spaces. The memory is shared, as a grid's is, and is never closed. */
  private static final long PITCH = 1024;

  private static final MemorySegment ZEROS = Arena.ofShared().allocate(3 * PITCH, 64);
  private static final Ruler RING = Ruler.periodic(1, 0, 9);
  private static final CellWalk[] WALKS = {madeUpWalk(false), madeUpWalk(true)};

  private VectorSieve() {}

  /** Sets the bits of the walk's next batch of runs. */
  static void test(CellIndex index, CellWalk walk, int count, double limit) {
    GridSpec spec = index.spec;
    MemorySegment memory = index.memory();
    long pitch = index.coordinates(1);
    boolean solid = spec.dimensions() == 3;
    if (walk.runs.wraps()) {
      images(memory, pitch, solid, walk, count, limit, spec.x(), spec.y(), spec.z());
    } else if (spec.isNarrow()) {
      floats(memory, pitch, solid, walk, count, limit);
    } else {
      doubles(memory, pitch, solid, walk, count, limit);
    }
  }

  /** Takes every branch, so that the JIT never has to drop the code for a new one. */
  static void rehearse() {
    for (int i = 0; i < 4; i++) {
      CellWalk walk = WALKS[i / 2];
      boolean solid = i % 2 == 0;
      floats(ZEROS, PITCH, solid, walk, walk.runs.count(), 1);
      doubles(ZEROS, PITCH, solid, walk, walk.runs.count(), 1);
      images(ZEROS, PITCH, solid, walk, walk.runs.count(), 1, RING, RING, RING);
    }
  }

  private static CellWalk madeUpWalk(boolean many) {
    CellWalk walk = new CellWalk();
    for (int length = many ? 0 : Runs.LONGEST; length <= Runs.LONGEST; length += 8) {
      walk.runs.add(1, 1 + length);
    }
    return walk;
  }

  // The three loops are spelled out, because a vector that crosses a call that the JIT has not
  // inlined becomes an object.

  private static void doubles(
      MemorySegment segment, long pitch, boolean solid, CellWalk walk, int count, double limit) {
    MemorySegment memory = Segments.pin(segment);
    for (int i = 0; i < count; i++) {
      long at = (long) walk.startOf(i) * Double.BYTES;
      int length = walk.lengthOf(i);
      long bits = 0;
      for (long done = 0; done < length; done += LANES, at += LANES * Double.BYTES) {
        DoubleVector dx = DoubleVector.fromMemorySegment(DOUBLES, memory, at, ORDER).sub(walk.x);
        DoubleVector dy =
            DoubleVector.fromMemorySegment(DOUBLES, memory, at + pitch, ORDER).sub(walk.y);
        DoubleVector squared = dx.mul(dx).add(dy.mul(dy));
        if (solid) {
          DoubleVector dz =
              DoubleVector.fromMemorySegment(DOUBLES, memory, at + 2 * pitch, ORDER).sub(walk.z);
          squared = squared.add(dz.mul(dz));
        }
        bits |= squared.compare(LE, limit).toLong() << done;
      }
      walk.pass(i, bits);
    }
  }

  private static void floats(
      MemorySegment segment, long pitch, boolean solid, CellWalk walk, int count, double limit) {
    MemorySegment memory = Segments.pin(segment);
    for (int i = 0; i < count; i++) {
      long at = (long) walk.startOf(i) * Float.BYTES;
      int length = walk.lengthOf(i);
      long bits = 0;
      for (long done = 0; done < length; done += LANES, at += LANES * Float.BYTES) {
        FloatVector x = FloatVector.fromMemorySegment(FLOATS, memory, at, ORDER);
        FloatVector y = FloatVector.fromMemorySegment(FLOATS, memory, at + pitch, ORDER);
        DoubleVector dx = ((DoubleVector) x.convertShape(F2D, DOUBLES, 0)).sub(walk.x);
        DoubleVector dy = ((DoubleVector) y.convertShape(F2D, DOUBLES, 0)).sub(walk.y);
        DoubleVector squared = dx.mul(dx).add(dy.mul(dy));
        if (solid) {
          FloatVector z = FloatVector.fromMemorySegment(FLOATS, memory, at + 2 * pitch, ORDER);
          DoubleVector dz = ((DoubleVector) z.convertShape(F2D, DOUBLES, 0)).sub(walk.z);
          squared = squared.add(dz.mul(dz));
        }
        bits |= squared.compare(LE, limit).toLong() << done;
      }
      walk.pass(i, bits);
    }
  }

  /** A grid with a periodic axis is never narrow, and the period of another axis is infinite. */
  private static void images(
      MemorySegment segment,
      long pitch,
      boolean solid,
      CellWalk walk,
      int count,
      double limit,
      Ruler x,
      Ruler y,
      Ruler z) {
    MemorySegment memory = Segments.pin(segment);
    for (int i = 0; i < count; i++) {
      long at = (long) walk.startOf(i) * Double.BYTES;
      int length = walk.lengthOf(i);
      long bits = 0;
      for (long done = 0; done < length; done += LANES, at += LANES * Double.BYTES) {
        DoubleVector dx =
            DoubleVector.fromMemorySegment(DOUBLES, memory, at, ORDER).sub(walk.x).abs();
        DoubleVector dy =
            DoubleVector.fromMemorySegment(DOUBLES, memory, at + pitch, ORDER).sub(walk.y).abs();
        dx = dx.blend(dx.sub(x.period()), dx.compare(GT, 0.5 * x.period()));
        dy = dy.blend(dy.sub(y.period()), dy.compare(GT, 0.5 * y.period()));
        DoubleVector squared = dx.mul(dx).add(dy.mul(dy));
        if (solid) {
          DoubleVector dz = DoubleVector.fromMemorySegment(DOUBLES, memory, at + 2 * pitch, ORDER);
          dz = dz.sub(walk.z).abs();
          dz = dz.blend(dz.sub(z.period()), dz.compare(GT, 0.5 * z.period()));
          squared = squared.add(dz.mul(dz));
        }
        bits |= squared.compare(LE, limit).toLong() << done;
      }
      walk.pass(i, bits);
    }
  }
}
