package dev.gatun.bench.compare.gatun;

import dev.gatun.bench.compare.gatun.Components.Health;
import dev.gatun.bench.compare.gatun.Components.SparseHealth;
import dev.gatun.bench.compare.job.Trial;
import dev.gatun.bench.motion.PositionRef;
import dev.gatun.query.Query;
import dev.gatun.world.World;
import java.util.Arrays;
import java.util.function.Function;

/** Adding and removing a component. */
public abstract class GatunAddRemove extends Trial.AddRemove {
  final long[] ids;
  final World world;

  private GatunAddRemove(long[] ids, Function<long[], World> filling) {
    this.ids = ids;
    this.world = filling.apply(ids);
  }

  public static Trial inTables(int entities) {
    return new InTables(new long[entities], GatunSpawn::spawnTyped);
  }

  /** The entities have one number and nothing else. */
  public static Trial onSmallEntities(int entities) {
    return new InTables(
        new long[entities],
        ids -> {
          World world = World.create();
          Arrays.setAll(ids, _ -> world.spawn(new GatunSuite.A(0)));
          return world;
        });
  }

  public static Trial sparse(int entities) {
    return new GatunAddRemove(new long[entities], GatunSpawn::spawnTyped) {
      @Override
      protected void addToAll() {
        for (long entity : ids) {
          world.add(entity, new SparseHealth(1));
        }
      }

      @Override
      protected void removeFromAll() {
        for (long entity : ids) {
          world.remove(entity, SparseHealth.class);
        }
      }
    };
  }

  public static Trial wholeQuery(int entities) {
    return new GatunAddRemove(new long[entities], GatunSpawn::spawnTyped) {
      private final Query<PositionRef> all = world.query(PositionRef.class);

      @Override
      protected void addToAll() {
        world.addToAll(all, new Health(1));
      }

      @Override
      protected void removeFromAll() {
        world.removeFromAll(all, Health.class);
      }
    };
  }

  @Override
  protected final float total() {
    int total = 0;
    for (long entity : ids) {
      total += world.find(entity, Health.class).map(Health::points).orElse(0);
      total += world.find(entity, SparseHealth.class).map(SparseHealth::points).orElse(0);
    }
    return total;
  }

  @Override
  public final void close() {
    world.close();
  }

  private static final class InTables extends GatunAddRemove {
    InTables(long[] ids, Function<long[], World> filling) {
      super(ids, filling);
    }

    @Override
    protected void addToAll() {
      for (long entity : ids) {
        world.add(entity, new Health(1));
      }
    }

    @Override
    protected void removeFromAll() {
      for (long entity : ids) {
        world.remove(entity, Health.class);
      }
    }
  }
}
