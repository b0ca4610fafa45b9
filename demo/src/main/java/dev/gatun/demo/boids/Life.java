package dev.gatun.demo.boids;

import dev.gatun.command.Commands;
import dev.gatun.demo.boids.Flocking.BoidGrid;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.PositionRef;
import dev.gatun.spatial.grid.Neighbors;
import dev.gatun.system.Each;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.ReadOnly;
import dev.gatun.system.Time;

/** How boids come and go. Both systems record commands, which are applied after the phase. */
final class Life {
  static final float BOID_SPEED = 14;
  static final float HAWK_SPEED = 22;

  private static final float HAWK_SIGHT = 15;
  private static final float HAWK_REACH = 1.2f;
  private static final float HAWK_AGILITY = 70;
  private static final float MEAL_SECONDS = 1;

  /** The share of the missing boids that hatch in a second. */
  private static final float HATCHING = 0.5f;

  private Life() {}

  /** If two hawks catch one boid, both eat, and the second despawn is skipped. */
  @Each
  static void hunt(
      PositionRef at,
      VelocityMut velocity,
      HawkMut hawk,
      @ReadOnly BoidGrid boids,
      Commands commands,
      Time time) {
    hawk.rest(Math.max(0, hawk.rest() - time.delta()));
    if (hawk.rest() > 0) {
      return;
    }
    try (Neighbors prey = boids.around(at.x(), at.y(), at.z()).nearest(1, HAWK_SIGHT)) {
      if (!prey.next()) {
        return;
      }
      if (prey.distance() < HAWK_REACH) {
        commands.despawn(prey.entity());
        hawk.rest(MEAL_SECONDS);
        hawk.catches(hawk.catches() + 1);
      } else {
        float turn = HAWK_AGILITY * time.delta() / (float) prey.distance();
        velocity.x(velocity.x() + turn * (float) prey.dx());
        velocity.y(velocity.y() + turn * (float) prey.dy());
        velocity.z(velocity.z() + turn * (float) prey.dz());
      }
    }
  }

  @Each
  static void hatch(
      PositionRef at,
      NestMut nest,
      @ReadOnly BoidGrid boids,
      Habitat habitat,
      EntityRandom random,
      Commands commands,
      Time time) {
    int missing = Math.max(0, habitat.population() - boids.size());
    nest.egg(nest.egg() + HATCHING * missing * time.delta() / Habitat.NESTS);
    while (nest.egg() >= 1) {
      commands.spawn(
          new Position(at.x(), at.y(), at.z()),
          new Velocity(random.nextFloat(-4, 4), BOID_SPEED, random.nextFloat(-4, 4)),
          new Wings(BOID_SPEED, random.nextFloat()),
          new Boid(0));
      nest.egg(nest.egg() - 1);
      nest.hatched(nest.hatched() + 1);
    }
  }
}
