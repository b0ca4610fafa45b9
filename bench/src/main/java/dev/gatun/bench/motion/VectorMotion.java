package dev.gatun.bench.motion;

import dev.gatun.query.Chunk;
import dev.gatun.system.EachChunk;
import dev.gatun.system.Time;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * The kernels written by hand in the Vector API: the mark for {@link PlainMotion} to reach.
 *
 * <p>The last vector of a chunk may pass its last row. A column is padded to 64 bytes, and a spawn
 * writes over whatever such a lane leaves there.
 */
public final class VectorMotion {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final int VECTOR_BYTES = SPECIES.vectorByteSize();
  private static final ByteOrder ORDER = ByteOrder.nativeOrder();

  private VectorMotion() {}

  /** {@link Kernel#MOVE}. */
  @EachChunk
  public static void move(Chunk chunk, PositionColumns.Mut p, VelocityColumns v, Time time) {
    long bytes = (long) chunk.size() * Float.BYTES;
    float dt = time.delta();
    MemorySegment px = p.x();
    MemorySegment py = p.y();
    MemorySegment pz = p.z();
    MemorySegment vx = v.x();
    MemorySegment vy = v.y();
    MemorySegment vz = v.z();
    for (long at = 0; at < bytes; at += VECTOR_BYTES) {
      load(px, at).add(load(vx, at).mul(dt)).intoMemorySegment(px, at, ORDER);
      load(py, at).add(load(vy, at).mul(dt)).intoMemorySegment(py, at, ORDER);
      load(pz, at).add(load(vz, at).mul(dt)).intoMemorySegment(pz, at, ORDER);
    }
  }

  /** {@link Kernel#ORBIT}. */
  @EachChunk
  public static void orbit(Chunk chunk, PositionColumns.Mut p, VelocityColumns.Mut v, Time time) {
    orbitColumns(p.x(), p.y(), p.z(), v.x(), v.y(), v.z(), chunk.size(), time.delta());
  }

  /** {@link Kernel#ORBIT} on bare columns, each padded to a whole vector. */
  public static void orbitColumns(
      MemorySegment xs,
      MemorySegment ys,
      MemorySegment zs,
      MemorySegment vxs,
      MemorySegment vys,
      MemorySegment vzs,
      int rows,
      float dt) {
    long bytes = (long) rows * Float.BYTES;
    FloatVector strength = FloatVector.broadcast(SPECIES, Kernel.GRAVITY * dt);
    FloatVector maxSpeed = FloatVector.broadcast(SPECIES, Kernel.MAX_SPEED);
    for (long at = 0; at < bytes; at += VECTOR_BYTES) {
      FloatVector x = load(xs, at);
      FloatVector y = load(ys, at);
      FloatVector z = load(zs, at);
      FloatVector distance2 = x.mul(x).add(y.mul(y)).add(z.mul(z)).add(Kernel.SOFTENING);
      FloatVector pull = strength.div(distance2.mul(distance2.sqrt()));
      FloatVector vx = load(vxs, at).sub(x.mul(pull));
      FloatVector vy = load(vys, at).sub(y.mul(pull));
      FloatVector vz = load(vzs, at).sub(z.mul(pull));
      FloatVector speed2 = vx.mul(vx).add(vy.mul(vy)).add(vz.mul(vz));
      VectorMask<Float> slow =
          speed2.compare(VectorOperators.LE, Kernel.MAX_SPEED * Kernel.MAX_SPEED);
      FloatVector brake = maxSpeed.div(speed2.sqrt()).blend(1, slow);
      vx = vx.mul(brake);
      vy = vy.mul(brake);
      vz = vz.mul(brake);
      y = y.add(vy.mul(dt));
      VectorMask<Float> below = y.lt(Kernel.FLOOR);
      x.add(vx.mul(dt)).intoMemorySegment(xs, at, ORDER);
      y.blend(Kernel.FLOOR, below).intoMemorySegment(ys, at, ORDER);
      z.add(vz.mul(dt)).intoMemorySegment(zs, at, ORDER);
      vx.intoMemorySegment(vxs, at, ORDER);
      vy.blend(vy.neg(), below).intoMemorySegment(vys, at, ORDER);
      vz.intoMemorySegment(vzs, at, ORDER);
    }
  }

  private static FloatVector load(MemorySegment column, long offset) {
    return FloatVector.fromMemorySegment(SPECIES, column, offset, ORDER);
  }
}
