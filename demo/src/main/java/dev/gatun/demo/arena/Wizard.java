package dev.gatun.demo.arena;

import dev.gatun.command.Commands;
import dev.gatun.component.Component;
import dev.gatun.component.Event;
import dev.gatun.demo.arena.Appearance.Animated;
import dev.gatun.demo.arena.Appearance.Drawn;
import dev.gatun.demo.arena.Appearance.Glow;
import dev.gatun.demo.arena.Appearance.Turned;
import dev.gatun.demo.arena.Horde.HordeGrid;
import dev.gatun.demo.arena.Walking.Body;
import dev.gatun.demo.arena.Walking.Velocity;
import dev.gatun.event.Events;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.ColorMut;
import dev.gatun.render.component.Flip;
import dev.gatun.render.component.FlipMut;
import dev.gatun.render.component.Pivot;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.PositionRef;
import dev.gatun.system.Each;
import dev.gatun.system.ReadOnly;
import dev.gatun.system.Time;
import dev.gatun.world.ResourceMut;
import dev.gatun.world.World;

/** The hero, who does what the {@link Controls} say. A fallen one rises again for a new game. */
final class Wizard {
  static final int HEALTH = 10;
  static final float SPEED = 5.5f;
  static final float NOVA_SECONDS = 3;
  static final float FALLEN_SECONDS = 3;

  private static final float RADIUS = 0.35f;
  private static final float RELOAD_SECONDS = 0.1f;
  private static final float MERCY_SECONDS = 0.5f;
  private static final float SPREAD = 0.13f;
  private static final int NOVA_BOLTS = 56;

  /**
   * The wizard's state. All but the health are seconds that count down.
   *
   * @param reload until the next volley
   * @param charge until the next nova
   * @param mercy until a bite hurts again, or until the fallen wizard rises
   */
  @Component
  record Hero(int health, float reload, float charge, float mercy) {}

  /** Where the wizard is, for the monsters and the camera. */
  record Quarry(float x, float y, boolean standing) {}

  /** The wizard has risen, and a new game begins. */
  @Event
  record Risen(float x, float y) {}

  private Wizard() {}

  static void spawn(World world) {
    world.spawn(
        new Position(0, 0, Appearance.STANDING),
        new Velocity(0, 0),
        new Body(RADIUS),
        new Hero(HEALTH, 0, 0, 0),
        new Drawn(Look.WIZARD, 0),
        new Animated(0),
        new Turned(0),
        new Glow(5, 0x7890A0, 0.3f, -0.5f),
        Pivot.bottom(),
        new Flip(false, false),
        Color.white());
    world.setResource(new Quarry(0, 0, true));
  }

  @Each
  static void move(
      PositionRef at,
      HeroRef hero,
      VelocityMut velocity,
      AnimatedMut stride,
      FlipMut flip,
      Controls controls) {
    float length = (float) StrictMath.hypot(controls.moveX(), controls.moveY());
    float speed = hero.health() > 0 ? SPEED / Math.max(1, length) : 0;
    velocity.x(speed * controls.moveX());
    velocity.y(speed * controls.moveY());
    stride.framesPerSecond(2 * speed * length);
    if (hero.health() > 0) {
      flip.x(controls.aimX() < at.x());
    }
  }

  @Each
  static void cast(PositionRef at, HeroMut hero, Controls controls, Commands commands, Time time) {
    hero.reload(Math.max(0, hero.reload() - time.delta()));
    hero.charge(Math.max(0, hero.charge() - time.delta()));
    if (hero.health() == 0) {
      return;
    }
    float y = at.y() + Combat.BOLT_HEIGHT;
    if (controls.fire() && hero.reload() == 0) {
      double aim = StrictMath.atan2(controls.aimY() - y, controls.aimX() - at.x());
      for (int i = -1; i <= 1; i++) {
        Combat.shoot(at.x(), y, aim + i * SPREAD, commands);
      }
      hero.reload(RELOAD_SECONDS);
    }
    if (controls.nova() && hero.charge() == 0) {
      nova(at.x(), y, commands);
      hero.charge(NOVA_SECONDS);
    }
  }

  private static void nova(float x, float y, Commands commands) {
    for (int i = 0; i < NOVA_BOLTS; i++) {
      Combat.shoot(x, y, 2 * Math.PI * i / NOVA_BOLTS, commands);
    }
  }

  @Each
  static void suffer(
      PositionRef at,
      HeroMut hero,
      @ReadOnly HordeGrid horde,
      Events.Writer<Risen> risen,
      Commands commands,
      Time time) {
    hero.mercy(Math.max(0, hero.mercy() - time.delta()));
    if (hero.mercy() > 0) {
      return;
    }
    if (hero.health() == 0) {
      hero.set(new Hero(HEALTH, 0, 0, MERCY_SECONDS));
      nova(at.x(), at.y() + Combat.BOLT_HEIGHT, commands);
      risen.send(new Risen(at.x(), at.y()));
    } else if (horde.around(at.x(), at.y()).countWithin(2 * RADIUS) > 0) {
      hero.health(hero.health() - 1);
      hero.mercy(hero.health() > 0 ? MERCY_SECONDS : FALLEN_SECONDS);
    }
  }

  @Each
  static void show(
      PositionRef at, HeroRef hero, TurnedMut turned, ColorMut color, ResourceMut<Quarry> quarry) {
    boolean standing = hero.health() > 0;
    turned.angle(standing ? 0 : (float) Math.PI / 2);
    color.green(1 - Math.min(0.8f, 2 * hero.mercy()));
    color.blue(color.green());
    quarry.set(new Quarry(at.x(), at.y(), standing));
  }
}
