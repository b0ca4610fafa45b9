package dev.gatun.bench.compare.gatun;

import dev.gatun.bench.compare.job.FloatList;
import dev.gatun.bench.compare.job.Trial;
import dev.gatun.bench.motion.Bodies;
import dev.gatun.bench.motion.Body;
import dev.gatun.bench.motion.Body.Position;
import dev.gatun.bench.motion.Body.Velocity;
import dev.gatun.world.World;
import java.util.function.Supplier;

/** Spawning in three ways, and despawning. */
public final class GatunSpawn {
  private GatunSpawn() {}

  public static Trial typed(int entities) {
    long[] ids = new long[entities];
    return trial(ids, () -> spawnTyped(ids));
  }

  public static Trial untyped(int entities) {
    long[] ids = new long[entities];
    return trial(
        ids,
        () -> {
          World world = World.create();
          for (int i = 0; i < ids.length; i++) {
            ids[i] = world.spawn(new Position(i, 1, 2), new Velocity(3, 4, 5));
          }
          return world;
        });
  }

  public static Trial bulk(int entities) {
    long[] ids = new long[entities];
    return trial(
        ids,
        () -> {
          World world = World.create();
          Body template = new Body(new Position(0, 1, 2), new Velocity(3, 4, 5));
          Bodies.in(world)
              .spawn(
                  entities,
                  template,
                  (i, body) -> {
                    body.position().x(i);
                    ids[i] = body.entity();
                  });
          return world;
        });
  }

  public static Trial despawn(int entities) {
    long[] ids = new long[entities];
    return new Trial.Despawn<>(
        () -> spawnTyped(ids),
        world -> {
          for (long entity : ids) {
            world.despawn(entity);
          }
        },
        World::entityCount,
        World::close);
  }

  /** Returns the native bytes that a world holds for each entity, beyond its components. */
  public static double overheadBytes(int entities) {
    try (World world = spawnTyped(new long[entities])) {
      return (double) world.memory().bytesHeld() / entities - 6 * Float.BYTES;
    }
  }

  static World spawnTyped(long[] ids) {
    World world = World.create();
    Bodies bodies = Bodies.in(world);
    for (int i = 0; i < ids.length; i++) {
      ids[i] = bodies.spawn(new Body(new Position(i, 1, 2), new Velocity(3, 4, 5)));
    }
    return world;
  }

  static float[] report(World world, long[] ids) {
    return FloatList.ofParticles(
        ids.length,
        i ->
            new Body(world.get(ids[i], Position.class), world.get(ids[i], Velocity.class))
                .toParticle());
  }

  private static Trial trial(long[] ids, Supplier<World> filling) {
    return new Trial.Spawn<>(filling, world -> report(world, ids), World::close);
  }
}
