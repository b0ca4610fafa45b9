package dev.gatun.demo.boids;

import dev.gatun.component.EntityId;
import dev.gatun.query.Query;
import dev.gatun.query.QueryRow;
import dev.gatun.query.With;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.PositionRef;
import dev.gatun.spatial.grid.Grid;
import dev.gatun.spatial.grid.GridField;
import dev.gatun.spatial.grid.GridSpec;
import dev.gatun.spatial.grid.Neighbors;
import dev.gatun.system.Each;
import dev.gatun.system.Once;
import dev.gatun.system.Parallel;
import dev.gatun.system.ReadOnly;
import dev.gatun.system.Time;
import dev.gatun.world.World;

/**
 * How boids steer. Each reads its neighbours from the grid's copy and writes only itself, so these
 * systems are split across threads.
 */
final class Flocking {
  private static final float SEPARATION = 3.5f;
  private static final float ALIGNMENT = 5;
  private static final float COHESION = 6;
  private static final float FLEEING = 130;

  /** The square of the distance within which neighbours push each other away. */
  private static final float ELBOW_ROOM2 = 2.2f * 2.2f;

  private static final float ALARM_PASSED_ON = 0.62f;
  private static final float CALMING = 2.5f;

  @QueryRow
  record Flockmate(PositionRef position, VelocityRef velocity, BoidRef boid) {}

  @QueryRow
  @With(Hawk.class)
  record Threat(PositionRef position) {}

  /** The boids as the tick found them, with all that one needs to know of its neighbours. */
  static final class BoidGrid extends Grid {
    static final float SIGHT = 3;

    private static final GridSpec SPEC =
        GridSpec.builder(Position.class, "x", "y", "z")
            .cellSize(SIGHT)
            .copy(Velocity.class)
            .copy(Boid.class)
            .build();

    static final GridField VX = SPEC.field(Velocity.class, "x");
    static final GridField VY = SPEC.field(Velocity.class, "y");
    static final GridField VZ = SPEC.field(Velocity.class, "z");
    static final GridField ALARM = SPEC.field(Boid.class, "alarm");

    BoidGrid(World world) {
      super(world, SPEC);
    }
  }

  /** The hawks, in larger cells, because boids notice them from farther away. */
  static final class HawkGrid extends Grid {
    static final float DREAD = 9;

    HawkGrid(World world) {
      super(world, GridSpec.builder(Position.class, "x", "y", "z").cellSize(2 * DREAD).build());
    }
  }

  private Flocking() {}

  @Once
  static void indexBoids(BoidGrid grid, Query<Flockmate> boids, Parallel parallel) {
    grid.rebuild(boids, parallel);
  }

  @Once
  static void indexHawks(HawkGrid grid, Query<Threat> hawks) {
    grid.rebuild(hawks);
  }

  @Each
  static void flock(
      @EntityId long self,
      PositionRef at,
      VelocityMut velocity,
      BoidMut boid,
      @ReadOnly BoidGrid boids,
      Time time) {
    float pullX = 0;
    float pullY = 0;
    float pullZ = 0;
    float pushX = 0;
    float pushY = 0;
    float pushZ = 0;
    float alarm = 0;
    int count = 0;
    try (Neighbors near =
        boids.around(at.x(), at.y(), at.z()).except(self).within(BoidGrid.SIGHT)) {
      while (near.next()) {
        float dx = (float) near.dx();
        float dy = (float) near.dy();
        float dz = (float) near.dz();
        pullX += COHESION * dx + ALIGNMENT * near.getFloat(BoidGrid.VX);
        pullY += COHESION * dy + ALIGNMENT * near.getFloat(BoidGrid.VY);
        pullZ += COHESION * dz + ALIGNMENT * near.getFloat(BoidGrid.VZ);
        float push = Math.max(0, ELBOW_ROOM2 / ((float) near.distanceSquared() + 0.05f) - 1);
        pushX += push * dx;
        pushY += push * dy;
        pushZ += push * dz;
        alarm = Math.max(alarm, near.getFloat(BoidGrid.ALARM));
        count++;
      }
    }
    float dt = time.delta();
    boid.alarm(Math.max(boid.alarm() - CALMING * dt, ALARM_PASSED_ON * alarm));
    if (count > 0) {
      velocity.x(
          velocity.x() + (pullX / count - ALIGNMENT * velocity.x() - SEPARATION * pushX) * dt);
      velocity.y(
          velocity.y() + (pullY / count - ALIGNMENT * velocity.y() - SEPARATION * pushY) * dt);
      velocity.z(
          velocity.z() + (pullZ / count - ALIGNMENT * velocity.z() - SEPARATION * pushZ) * dt);
    }
  }

  @Each
  static void flee(
      PositionRef at, VelocityMut velocity, BoidMut boid, @ReadOnly HawkGrid hawks, Time time) {
    try (Neighbors near = hawks.around(at.x(), at.y(), at.z()).within(HawkGrid.DREAD)) {
      while (near.next()) {
        float distance = (float) near.distance();
        float fear = 1 - distance / HawkGrid.DREAD;
        float kick = FLEEING * fear * time.delta() / (distance + 0.1f);
        velocity.x(velocity.x() - kick * (float) near.dx());
        velocity.y(velocity.y() - kick * (float) near.dy());
        velocity.z(velocity.z() - kick * (float) near.dz());
        boid.alarm(Math.max(boid.alarm(), Math.min(1, 3 * fear)));
      }
    }
  }
}
