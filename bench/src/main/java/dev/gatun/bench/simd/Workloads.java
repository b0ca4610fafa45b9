package dev.gatun.bench.simd;

import static dev.gatun.system.Each.Simd.REQUIRED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import dev.gatun.bench.motion.Kernel;
import dev.gatun.bench.motion.PositionColumns;
import dev.gatun.bench.motion.PositionMut;
import dev.gatun.bench.motion.VelocityColumns;
import dev.gatun.bench.motion.VelocityMut;
import dev.gatun.bench.motion.VelocityRef;
import dev.gatun.component.EntityId;
import dev.gatun.component.Event;
import dev.gatun.event.Events;
import dev.gatun.query.Chunk;
import dev.gatun.system.Each;
import dev.gatun.system.EachChunk;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Sum;
import dev.gatun.system.Time;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.joml.Vector3f;

/** Systems that each lean on one more thing that lanes can do. */
final class Workloads {
  record Attractor(float x, float y, float z, float mass) {}

  record Attractors(List<Attractor> all) {}

  record Energy(double total) {}

  @Event
  record Speeding(@EntityId long entity) {}

  private Workloads() {}

  /** {@link Kernel#MOVE} as a scalar loop over the segments of a chunk. */
  @EachChunk
  static void moveSegments(Chunk chunk, PositionColumns.Mut p, VelocityColumns v, Time time) {
    MemorySegment x = p.x();
    MemorySegment y = p.y();
    MemorySegment z = p.z();
    MemorySegment vx = v.x();
    MemorySegment vy = v.y();
    MemorySegment vz = v.z();
    float dt = time.delta();
    int rows = chunk.size();
    for (int row = 0; row < rows; row++) {
      long at = (long) row * Float.BYTES;
      advance(x, at, vx, at, dt);
      advance(y, at, vy, at, dt);
      advance(z, at, vz, at, dt);
    }
  }

  static void advance(MemorySegment p, long position, MemorySegment v, long velocity, float dt) {
    float step = v.get(JAVA_FLOAT_UNALIGNED, velocity) * dt;
    p.set(JAVA_FLOAT_UNALIGNED, position, p.get(JAVA_FLOAT_UNALIGNED, position) + step);
  }

  /** {@link Kernel#ORBIT} in JOML's terms. */
  @Each(simd = REQUIRED)
  static void orbitJoml(PositionMut p, VelocityMut v, Time time) {
    Vector3f at = new Vector3f(p.x(), p.y(), p.z());
    Vector3f velocity = new Vector3f(v.x(), v.y(), v.z());
    float distance2 = at.lengthSquared() + Kernel.SOFTENING;
    velocity.fma(-Kernel.GRAVITY * time.delta() / (distance2 * (float) Math.sqrt(distance2)), at);
    if (velocity.lengthSquared() > Kernel.MAX_SPEED * Kernel.MAX_SPEED) {
      velocity.mul(Kernel.MAX_SPEED / velocity.length());
    }
    at.fma(time.delta(), velocity);
    if (at.y < Kernel.FLOOR) {
      at.y = Kernel.FLOOR;
      velocity.y = -velocity.y;
    }
    p.x(at.x);
    p.y(at.y);
    p.z(at.z);
    v.x(velocity.x);
    v.y(velocity.y);
    v.z(velocity.z);
  }

  @Each(simd = REQUIRED)
  static void attract(PositionMut p, VelocityMut v, Attractors attractors, Time time) {
    for (Attractor attractor : attractors.all()) {
      float dx = attractor.x() - p.x();
      float dy = attractor.y() - p.y();
      float dz = attractor.z() - p.z();
      float distance2 = dx * dx + dy * dy + dz * dz + Kernel.SOFTENING;
      float pull = attractor.mass() * time.delta() / (distance2 * (float) Math.sqrt(distance2));
      v.x(v.x() + dx * pull);
      v.y(v.y() + dy * pull);
      v.z(v.z() + dz * pull);
    }
  }

  /** One entity in two hundred sends an event on each tick. */
  @Each(simd = REQUIRED)
  static void patrol(
      @EntityId long self, PositionMut p, VelocityRef v, Time time, Events.Writer<Speeding> out) {
    float step = time.delta() / (float) Math.sqrt(v.x() * v.x() + v.y() * v.y() + v.z() * v.z());
    p.x(p.x() + v.x() * step);
    p.y(p.y() + v.y() * step);
    p.z(p.z() + v.z() * step);
    if (v.x() > 14.85f) {
      out.send(new Speeding(self));
    }
  }

  @Each(simd = REQUIRED)
  static void jitter(VelocityMut v, EntityRandom random) {
    v.x(v.x() * 0.9f + random.nextGaussianFloat());
  }

  @Each(simd = REQUIRED)
  static void measure(VelocityRef v, Sum<Energy> energy) {
    energy.add(0.5f * (v.x() * v.x() + v.y() * v.y() + v.z() * v.z()));
  }
}
