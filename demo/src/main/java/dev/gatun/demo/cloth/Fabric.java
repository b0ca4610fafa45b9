package dev.gatun.demo.cloth;

import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.spatial.PositionMut;
import dev.gatun.spatial.PositionRef;
import dev.gatun.system.At;
import dev.gatun.system.Each;
import dev.gatun.system.Phase;
import dev.gatun.system.Time;

/**
 * Position-based dynamics in many small steps, each of which solves every spring once. Lengths are
 * in metres, and all vertices weigh the same. The systems run in the order below.
 */
final class Fabric {
  static final int SUBSTEPS = 8;

  private static final float GRAVITY = 9.81f;

  /** The share of its speed that the air takes from a vertex in a second. */
  private static final float DRAG = 2.5f;

  private static final float FRICTION = 0.6f;

  /** The share of its kink that a hinge removes in a substep. */
  private static final float BENDING = 0.06f;

  /** Where a vertex was one substep ago, which stands in for its velocity. */
  @Component
  record Before(float x, float y, float z) {}

  /** {@code stiffness} is the share of its error that the spring removes in a substep. */
  @Component
  record Spring(@EntityId long a, @EntityId long b, float rest, float stiffness) {}

  /** Three vertices in a row, which resist folding. */
  @Component
  record Hinge(@EntityId long a, @EntityId long middle, @EntityId long b) {}

  /** A triangle of the sheet. Only the picture needs these. */
  @Component
  record Facet(@EntityId long a, @EntityId long b, @EntityId long c) {}

  /** A facet's first corner, and its sides from there. */
  @Component
  record Shape(
      float x, float y, float z, float ux, float uy, float uz, float vx, float vy, float vz) {}

  /** How near a vertex may come to the origin, where the ball is, and the height of the floor. */
  record Obstacles(float radius, float floor) {}

  private Fabric() {}

  @Each
  @Phase("fixed")
  static void fall(PositionMut at, BeforeMut before, Time time) {
    float dt = time.delta();
    float kept = 1 - DRAG * dt;
    float x = at.x();
    float y = at.y();
    float z = at.z();
    at.x(x + kept * (x - before.x()));
    at.y(y + (kept * (y - before.y()) - GRAVITY * dt * dt));
    at.z(z + kept * (z - before.z()));
    before.x(x);
    before.y(y);
    before.z(z);
  }

  @Each
  @Phase("fixed")
  static void straighten(
      HingeRef hinge,
      @At("a") PositionMut a,
      @At("middle") PositionMut middle,
      @At("b") PositionMut b) {
    float dx = a.x() + b.x() - 2 * middle.x();
    float dy = a.y() + b.y() - 2 * middle.y();
    float dz = a.z() + b.z() - 2 * middle.z();
    shift(a, -BENDING / 6, dx, dy, dz);
    shift(middle, BENDING / 3, dx, dy, dz);
    shift(b, -BENDING / 6, dx, dy, dz);
  }

  @Each
  @Phase("fixed")
  static void pull(SpringRef spring, @At("a") PositionMut a, @At("b") PositionMut b) {
    float dx = b.x() - a.x();
    float dy = b.y() - a.y();
    float dz = b.z() - a.z();
    float length = Math.max(length(dx, dy, dz), 1e-9f);
    float share = 0.5f * spring.stiffness() * (length - spring.rest()) / length;
    shift(a, share, dx, dy, dz);
    shift(b, -share, dx, dy, dz);
  }

  @Each
  @Phase("fixed")
  static void collide(PositionMut at, BeforeRef before, Obstacles obstacles) {
    float distance = length(at.x(), at.y(), at.z());
    if (distance < obstacles.radius()) {
      float depth = obstacles.radius() - distance;
      touch(at, before, depth, at.x() / distance, at.y() / distance, at.z() / distance);
    }
    if (at.y() < obstacles.floor()) {
      touch(at, before, obstacles.floor() - at.y(), 0, 1, 0);
    }
  }

  @Each
  static void span(
      FacetRef facet,
      ShapeMut shape,
      @At("a") PositionRef a,
      @At("b") PositionRef b,
      @At("c") PositionRef c) {
    shape.x(a.x());
    shape.y(a.y());
    shape.z(a.z());
    shape.ux(b.x() - a.x());
    shape.uy(b.y() - a.y());
    shape.uz(b.z() - a.z());
    shape.vx(c.x() - a.x());
    shape.vy(c.y() - a.y());
    shape.vz(c.z() - a.z());
  }

  /** Lifts a vertex out of a surface, and takes back as much of its slide as friction allows. */
  private static void touch(
      PositionMut at, BeforeRef before, float depth, float nx, float ny, float nz) {
    float dx = at.x() - before.x();
    float dy = at.y() - before.y();
    float dz = at.z() - before.z();
    float inward = dx * nx + dy * ny + dz * nz;
    dx -= inward * nx;
    dy -= inward * ny;
    dz -= inward * nz;
    float grip = FRICTION * depth;
    shift(at, -grip / Math.max(length(dx, dy, dz), grip), dx, dy, dz);
    shift(at, depth, nx, ny, nz);
  }

  private static void shift(PositionMut at, float times, float x, float y, float z) {
    at.x(at.x() + times * x);
    at.y(at.y() + times * y);
    at.z(at.z() + times * z);
  }

  private static float length(float x, float y, float z) {
    return (float) Math.sqrt(x * x + y * y + z * z);
  }
}
