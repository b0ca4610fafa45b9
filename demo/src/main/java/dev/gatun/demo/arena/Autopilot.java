package dev.gatun.demo.arena;

import dev.gatun.demo.arena.Horde.HordeGrid;
import dev.gatun.demo.arena.Wizard.Hero;
import dev.gatun.query.With;
import dev.gatun.spatial.PositionRef;
import dev.gatun.spatial.grid.Neighbors;
import dev.gatun.system.Each;
import dev.gatun.system.ReadOnly;
import dev.gatun.system.Time;
import dev.gatun.world.ResourceMut;

/** Plays while nobody else does. */
final class Autopilot {
  private static final float RANGE = 9;
  private static final float WARINESS = 4;
  private static final int SURROUNDED = 6;

  private Autopilot() {}

  /** Circles the middle, shies away from monsters, and shoots at the nearest monster. */
  @Each
  @With(Hero.class)
  static void steer(
      PositionRef at, @ReadOnly HordeGrid horde, ResourceMut<Controls> controls, Time time) {
    float moveX = 0.3f * (3 * (float) StrictMath.cos(0.6 * time.elapsed()) - at.x());
    float moveY = 0.3f * (2 * (float) StrictMath.sin(0.6 * time.elapsed()) - at.y());
    int threats = 0;
    try (Neighbors near = horde.around(at.x(), at.y()).within(WARINESS)) {
      while (near.next()) {
        moveX -= (float) (near.dx() / (near.distanceSquared() + 0.1));
        moveY -= (float) (near.dy() / (near.distanceSquared() + 0.1));
        threats++;
      }
    }
    try (Neighbors target = horde.around(at.x(), at.y()).nearest(1, RANGE)) {
      boolean fire = target.next();
      float aimX = at.x() + (fire ? (float) target.dx() : moveX);
      float aimY = at.y() + (fire ? (float) target.dy() : moveY) + Combat.BOLT_HEIGHT;
      controls.set(new Controls(moveX, moveY, aimX, aimY, fire, threats >= SURROUNDED));
    }
  }
}
