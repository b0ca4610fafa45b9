package dev.gatun.demo.arena;

import dev.gatun.command.Commands;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.component.Event;
import dev.gatun.demo.arena.Appearance.Animated;
import dev.gatun.demo.arena.Appearance.Drawn;
import dev.gatun.demo.arena.Appearance.Fleeting;
import dev.gatun.demo.arena.Appearance.Glow;
import dev.gatun.demo.arena.Appearance.Turned;
import dev.gatun.demo.arena.Horde.HordeGrid;
import dev.gatun.demo.arena.Walking.Velocity;
import dev.gatun.demo.arena.Wizard.Risen;
import dev.gatun.event.Events;
import dev.gatun.memory.Entities;
import dev.gatun.query.Query;
import dev.gatun.query.QueryRow;
import dev.gatun.render.component.Color;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.PositionMut;
import dev.gatun.spatial.PositionRef;
import dev.gatun.system.Each;
import dev.gatun.system.Once;
import dev.gatun.system.ReadOnly;
import dev.gatun.system.Time;
import dev.gatun.world.ResourceMut;

/**
 * From a bolt to the score. Bolts only send hits, so they need not write monsters. One system turns
 * hits into deaths, and two others read each death without knowing of each other.
 */
final class Combat {
  /** How far above the ground bolts fly, as drawn. */
  static final float BOLT_HEIGHT = 0.4f;

  private static final float BOLT_SPEED = 15;
  private static final float BOLT_SECONDS = 0.7f;
  private static final float BOLT_REACH = 0.5f;
  private static final int BOLT_HITS = 2;
  private static final float KNOCKBACK = 0.2f;
  private static final float FLASH_SECONDS = 0.1f;
  private static final float PUFF_SECONDS = 0.3f;
  private static final float STAIN_SECONDS = 6;

  /** A bolt, and how many hits are left in it. */
  @Component
  record Bolt(int hits) {}

  @Event
  record Hit(@EntityId long monster, float pushX, float pushY) {}

  @Event
  record Death(Species species, float x, float y) {}

  /** The points and kills of this game, and the most points of any. */
  record Score(long points, long kills, long best) {
    Score plus(Species killed) {
      return new Score(points + killed.points, kills + 1, Math.max(best, points + killed.points));
    }
  }

  @QueryRow
  record Victim(PositionRef position, MonsterMut monster, VelocityMut velocity) {}

  private Combat() {}

  static void shoot(float x, float y, double angle, Commands commands) {
    float dx = (float) StrictMath.cos(angle);
    float dy = (float) StrictMath.sin(angle);
    commands.spawn(
        new Position(x + 0.4f * dx, y + 0.4f * dy, Appearance.IN_THE_AIR),
        new Velocity(BOLT_SPEED * dx, BOLT_SPEED * dy),
        new Bolt(BOLT_HITS),
        new Fleeting(BOLT_SECONDS),
        new Drawn(Look.BOLT, 0),
        new Animated(20),
        new Turned((float) angle),
        new Glow(1.6f, 0x1C5098, 0, -0.5f));
  }

  @Each
  static void fly(
      PositionMut at,
      VelocityRef velocity,
      BoltMut bolt,
      FleetingMut life,
      @ReadOnly HordeGrid horde,
      Events.Writer<Hit> hits,
      Time time) {
    at.x(at.x() + velocity.x() * time.delta());
    at.y(at.y() + velocity.y() * time.delta());
    long monster = horde.around(at.x(), at.y() - BOLT_HEIGHT).nearestEntity(BOLT_REACH);
    if (monster != Entities.NONE) {
      hits.send(new Hit(monster, KNOCKBACK * velocity.x(), KNOCKBACK * velocity.y()));
      bolt.hits(bolt.hits() - 1);
      if (bolt.hits() == 0) {
        life.seconds(0);
      }
    }
  }

  /** Several bolts may hit one monster in a tick, and only the last that it needs kills it. */
  @Once
  static void wound(
      Events.Reader<Hit> hits,
      Query<Victim> victims,
      Events.Writer<Death> deaths,
      Commands commands) {
    while (hits.next()) {
      Hit hit = hits.get();
      Victim victim = victims.get(hit.monster());
      MonsterMut monster = victim.monster();
      monster.health(monster.health() - 1);
      monster.flash(FLASH_SECONDS);
      victim.velocity().set(new Velocity(hit.pushX(), hit.pushY()));
      if (monster.health() == 0) {
        deaths.send(new Death(monster.species(), victim.position().x(), victim.position().y()));
        commands.despawn(hit.monster());
      }
    }
  }

  @Once
  static void score(
      Events.Reader<Risen> risen, Events.Reader<Death> deaths, ResourceMut<Score> score) {
    while (risen.next()) {
      score.set(new Score(0, 0, score.get().best()));
    }
    while (deaths.next()) {
      score.set(score.get().plus(deaths.get().species()));
    }
  }

  @Once
  static void leaveRemains(Events.Reader<Death> deaths, Commands commands, Time time) {
    while (deaths.next()) {
      Death death = deaths.get();
      commands.spawn(
          new Position(death.x(), death.y() + BOLT_HEIGHT, Appearance.IN_THE_AIR),
          new Drawn(Look.PUFF, 0),
          new Animated(Look.PUFF.frames / PUFF_SECONDS),
          new Glow(2.5f, 0x805020, 0, -0.5f),
          new Fleeting(PUFF_SECONDS - time.delta()));
      Color stain = Color.srgb(death.species().stain);
      commands.spawn(
          new Position(death.x(), death.y(), Appearance.ON_THE_FLOOR),
          new Drawn(Look.STAIN, (float) (time.tick() % Look.STAIN.frames)),
          new Color(stain.red(), stain.green(), stain.blue(), 0.25f),
          new Fleeting(STAIN_SECONDS));
    }
  }
}
