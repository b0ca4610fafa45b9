package dev.gatun.demo.arena;

import dev.gatun.demo.arena.Appearance.Animated;
import dev.gatun.demo.arena.Appearance.Drawn;
import dev.gatun.demo.arena.Appearance.Glow;
import dev.gatun.demo.arena.Walking.Body;
import dev.gatun.render.component.Pivot;
import dev.gatun.spatial.Position;
import dev.gatun.world.World;
import java.util.random.RandomGenerator;

/**
 * The ground that is fought over, with its middle at the origin. It grows with the horde, so that
 * the crowd is as dense at any count.
 *
 * @param population the number of monsters that is kept up
 */
record Graveyard(int population, int halfWidth, int halfHeight) {
  /** How many tiles of forest lie around the ground. */
  static final int FOREST = 4;

  /** The tiles from one crossing of paths to the next. */
  private static final int BLOCK = 28;

  private static final double PLAZA = 6.6;

  static Graveyard of(int population) {
    int half = Math.max(14, (int) Math.sqrt(population / 7.0));
    return new Graveyard(population, half * 3 / 2, half);
  }

  void spawnScenery(World world, RandomGenerator random) {
    for (int y = -halfHeight - FOREST; y <= halfHeight + FOREST; y++) {
      for (int x = -halfWidth - FOREST; x <= halfWidth + FOREST; x++) {
        world.spawn(new Position(x, y, Appearance.FLOOR), tile(x, y, random));
        furnish(world, x, y, random);
      }
    }
  }

  private Drawn tile(int x, int y, RandomGenerator random) {
    if (!isPaved(x, y)) {
      return new Drawn(Look.GRASS, random.nextInt(Look.GRASS.frames));
    }
    int edges =
        (isPaved(x, y + 1) ? 0 : SceneryArt.NORTH)
            | (isPaved(x + 1, y) ? 0 : SceneryArt.EAST)
            | (isPaved(x, y - 1) ? 0 : SceneryArt.SOUTH)
            | (isPaved(x - 1, y) ? 0 : SceneryArt.WEST);
    int variant = random.nextInt(Look.PAVING.frames / SceneryArt.EDGES);
    return new Drawn(Look.PAVING, edges + SceneryArt.EDGES * variant);
  }

  private void furnish(World world, int x, int y, RandomGenerator random) {
    int across = fromPath(x);
    int up = fromPath(y);
    if (!contains(x, y)) {
      if ((x + y) % 2 == 0) {
        prop(world, Look.TREE, x + random.nextFloat(-0.4f, 0.4f), y, 0.7f, random);
      }
    } else if ((across == 4 && up == 3) || (across == BLOCK / 2 && up == 2)) {
      long brazier = prop(world, Look.BRAZIER, x, y, 0.3f, random);
      world.add(brazier, new Animated(9));
      world.add(brazier, new Glow(6.5f, 0x8C5014, 0.7f, 0.5f));
    } else if ((across == 7 && up == 2) || (across == 2 && up == 7)) {
      prop(world, Look.PILLAR, x, y, 0.5f, random);
    } else if (!isPaved(x, y) && Math.min(across, up) > 2 && x % 2 == 0 && y % 2 == 0) {
      int luck = random.nextInt(100);
      if (luck < 7) {
        prop(world, Look.TREE, x, y, 0.7f, random);
      } else if (luck < 22) {
        prop(world, Look.GRAVE, x, y, 0.35f, random);
      }
    }
  }

  private static long prop(
      World world, Look look, float x, float y, float radius, RandomGenerator random) {
    return world.spawn(
        new Position(x, y, Appearance.STANDING),
        new Drawn(look, random.nextInt(look.frames)),
        Pivot.bottom(),
        new Body(radius));
  }

  private boolean contains(int x, int y) {
    return Math.abs(x) <= halfWidth && Math.abs(y) <= halfHeight;
  }

  /** Paths cross at round plazas. */
  private boolean isPaved(int x, int y) {
    int across = fromPath(x);
    int up = fromPath(y);
    return contains(x, y)
        && (Math.min(across, up) <= 1 || across * across + up * up < PLAZA * PLAZA);
  }

  private static int fromPath(int coordinate) {
    return Math.abs(Math.floorMod(coordinate + BLOCK / 2, BLOCK) - BLOCK / 2);
  }
}
