package dev.gatun.demo.arena;

import dev.gatun.command.Commands;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.demo.arena.Appearance.Animated;
import dev.gatun.demo.arena.Appearance.Drawn;
import dev.gatun.demo.arena.Walking.Body;
import dev.gatun.demo.arena.Walking.Velocity;
import dev.gatun.demo.arena.Wizard.Hero;
import dev.gatun.demo.arena.Wizard.Quarry;
import dev.gatun.query.Query;
import dev.gatun.query.QueryRow;
import dev.gatun.query.With;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Flip;
import dev.gatun.render.component.FlipMut;
import dev.gatun.render.component.Pivot;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.PositionRef;
import dev.gatun.spatial.grid.Grid;
import dev.gatun.spatial.grid.GridField;
import dev.gatun.spatial.grid.GridSpec;
import dev.gatun.spatial.grid.Neighbors;
import dev.gatun.system.Each;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Once;
import dev.gatun.system.Parallel;
import dev.gatun.system.ReadOnly;
import dev.gatun.system.Time;
import dev.gatun.world.World;
import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/**
 * The monsters. They roam in packs until they see the wizard. Each reads its neighbours from the
 * grid and writes only itself, so the work is split across threads.
 */
final class Horde {
  static final int PACK = 48;

  private static final float SIGHT = 12;
  private static final float AGILITY = 6;
  private static final float SHOVING = 22;

  /** Radians in a second by which a pack turns, so that it roams in a circle. */
  private static final float VEERING = 0.2f;

  private static final float PACK_RADIUS = 2.8f;
  private static final List<Species> RANKS = List.of(Species.SLIME, Species.BAT, Species.SKELETON);

  /** A monster, and the seconds for which it still flashes from a hit. */
  @Component
  record Monster(Species species, int health, float flash) {}

  /** How fast a monster runs, and the direction in which its pack roams. */
  @Component
  record Roaming(float speed, float x, float y) {}

  @QueryRow
  @With(Monster.class)
  record Member(PositionRef position, BodyRef body) {}

  /** The monsters as the tick found them. It serves crowding, aiming, hits and bites. */
  static final class HordeGrid extends Grid {
    /** The two widest monsters touch at this distance. */
    static final float REACH = 1.1f;

    private static final GridSpec SPEC =
        GridSpec.builder(Position.class, "x", "y").cellSize(REACH).copy(Body.class).build();

    static final GridField RADIUS = SPEC.field(Body.class, "radius");

    HordeGrid(World world) {
      super(world, SPEC);
    }
  }

  private Horde() {}

  @Once
  static void index(HordeGrid grid, Query<Member> monsters, Parallel parallel) {
    grid.rebuild(monsters, parallel);
  }

  @Each
  static void chase(
      PositionRef at, VelocityMut velocity, RoamingMut roaming, Quarry quarry, Time time) {
    roaming.x(roaming.x() - VEERING * time.delta() * roaming.y());
    roaming.y(roaming.y() + VEERING * time.delta() * roaming.x());
    float dx = quarry.x() - at.x();
    float dy = quarry.y() - at.y();
    float distance = (float) Math.sqrt(dx * dx + dy * dy) + 1e-3f;
    boolean sees = quarry.standing() && distance < SIGHT;
    float wishX = roaming.speed() * (sees ? dx / distance : 0.5f * roaming.x());
    float wishY = roaming.speed() * (sees ? dy / distance : 0.5f * roaming.y());
    velocity.x(velocity.x() + (wishX - velocity.x()) * AGILITY * time.delta());
    velocity.y(velocity.y() + (wishY - velocity.y()) * AGILITY * time.delta());
  }

  @Each
  @With(Monster.class)
  static void jostle(
      @EntityId long self,
      PositionRef at,
      VelocityMut velocity,
      BodyRef body,
      @ReadOnly HordeGrid horde,
      Time time) {
    float pushX = 0;
    float pushY = 0;
    try (Neighbors near = horde.around(at.x(), at.y()).except(self).within(HordeGrid.REACH)) {
      while (near.next()) {
        float room = body.radius() + near.getFloat(HordeGrid.RADIUS);
        float push = Math.max(0, room * room / ((float) near.distanceSquared() + 0.02f) - 0.7f);
        pushX += push * (float) near.dx();
        pushY += push * (float) near.dy();
      }
    }
    velocity.x(velocity.x() - SHOVING * pushX * time.delta());
    velocity.y(velocity.y() - SHOVING * pushY * time.delta());
  }

  /** A monster turns round only once it is under way, or a crowd would flicker. */
  @Each
  static void pose(MonsterMut monster, FlipMut flip, VelocityRef velocity, Time time) {
    monster.flash(Math.max(0, monster.flash() - time.delta()));
    if (Math.abs(velocity.x()) > 0.3f) {
      flip.x(velocity.x() < 0);
    }
  }

  /** Replaces the dead, a pack at a time. */
  @Each
  @With(Hero.class)
  static void reinforce(
      PositionRef wizard,
      @ReadOnly HordeGrid horde,
      Graveyard yard,
      EntityRandom random,
      Commands commands) {
    int size = Math.min(PACK, Math.ceilDiv(yard.population(), 4));
    if (horde.size() + size <= yard.population()) {
      float nearest = 1.8f * SIGHT;
      muster(size, yard, wizard.get(), nearest, 2.5f * SIGHT, random, commands::spawn);
    }
  }

  /** Spawns the first monsters, all over the graveyard but for a clearing at the origin. */
  static void populate(World world, Graveyard yard, RandomGenerator random) {
    Position origin = new Position(0, 0, 0);
    for (int left = yard.population(); left > 0; left -= PACK) {
      muster(Math.min(left, PACK), yard, origin, 9, Float.MAX_VALUE, random, world::spawn);
    }
  }

  /** Spawns a pack in the graveyard, between two distances from a point. An ogre leads it. */
  private static void muster(
      int size,
      Graveyard yard,
      Position from,
      float nearest,
      float farthest,
      RandomGenerator random,
      Consumer<Object[]> spawn) {
    float wide = yard.halfWidth() - PACK_RADIUS;
    float high = yard.halfHeight() - PACK_RADIUS;
    float x;
    float y;
    // Even the smallest graveyard has a corner that is farther than that from any point.
    do {
      x =
          random.nextFloat(
              Math.max(-wide, from.x() - farthest), Math.min(wide, from.x() + farthest));
      y =
          random.nextFloat(
              Math.max(-high, from.y() - farthest), Math.min(high, from.y() + farthest));
    } while (StrictMath.hypot(x - from.x(), y - from.y()) < Math.min(nearest, wide));
    Species rank = RANKS.get(random.nextInt(RANKS.size()));
    double heading = random.nextDouble(0, 2 * Math.PI);
    for (int i = 0; i < size; i++) {
      // The seeds of a sunflower fill a disc evenly.
      double radius = PACK_RADIUS * Math.sqrt((double) i / PACK);
      spawn.accept(
          monster(
              i == 0 ? Species.OGRE : rank,
              x + (float) (radius * StrictMath.cos(2.4 * i)),
              y + (float) (radius * StrictMath.sin(2.4 * i)),
              heading,
              random));
    }
  }

  /** Returns the components of one monster. */
  static Object[] monster(
      Species species, float x, float y, double heading, RandomGenerator random) {
    float speed = species.speed * random.nextFloat(0.9f, 1.1f);
    return new Object[] {
      new Position(x, y, Appearance.STANDING),
      new Velocity(0, 0),
      new Body(species.radius),
      new Monster(species, species.health, 0),
      new Roaming(speed, (float) StrictMath.cos(heading), (float) StrictMath.sin(heading)),
      new Drawn(species.look, random.nextFloat(0, species.look.frames)),
      new Animated(4 * speed),
      Pivot.bottom(),
      new Flip(false, false),
      Color.of(random.nextFloat(0.7f, 1), random.nextFloat(0.8f, 1), random.nextFloat(0.7f, 1))
    };
  }
}
