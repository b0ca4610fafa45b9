package dev.gatun.demo.arena;

import dev.gatun.command.Commands;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.render.component.ColorMut;
import dev.gatun.system.Each;
import dev.gatun.system.Time;

/** How entities look, and how that changes with time. A position's z is one of the depths here. */
final class Appearance {
  static final float FLOOR = -3;
  static final float ON_THE_FLOOR = -2;
  static final float SHADOWS = -1;

  /** All that stands shares this depth, so that y decides what is in front. */
  static final float STANDING = 0;

  static final float IN_THE_AIR = 1;

  /** Where counts of frames start again. The length of each animation divides it. */
  private static final float LAP = 60;

  /** Which look an entity has, and which frame of it. The frame wraps round. */
  @Component
  record Drawn(Look look, float frame) {}

  @Component
  record Animated(float framesPerSecond) {}

  /** An angle in radians, from the right and against the clock. */
  @Component
  record Turned(float angle) {}

  /** Light around a point that is {@code lift} above the entity, and {@code depth} in front. */
  @Component
  record Glow(float diameter, int rgb, float lift, float depth) {}

  /** Despawns an entity when its time is up. One with a colour fades in its last second. */
  @Component
  record Fleeting(float seconds) {}

  private Appearance() {}

  @Each
  static void animate(DrawnMut drawn, AnimatedRef animated, Time time) {
    float frame = drawn.frame() + animated.framesPerSecond() * time.delta();
    drawn.frame(frame < LAP ? frame : frame - LAP);
  }

  @Each
  static void expire(@EntityId long self, FleetingMut life, Commands commands, Time time) {
    life.seconds(life.seconds() - time.delta());
    if (life.seconds() <= 0) {
      commands.despawn(self);
    }
  }

  @Each
  static void fade(ColorMut color, FleetingRef life) {
    color.alpha(Math.min(color.alpha(), life.seconds()));
  }
}
