package dev.gatun.bench.compare.heap;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.ComponentMapper;
import com.artemis.PooledComponent;
import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.gatun.bench.compare.heap.HeapComponents.Health;
import dev.gatun.bench.compare.heap.HeapComponents.Nest;
import dev.gatun.bench.compare.job.FloatList;
import dev.gatun.bench.compare.job.SystemChanges;
import java.util.List;

/**
 * Changes from systems in Artemis-odb. A system makes them as it loops, and {@code process} brings
 * the subscriptions up to date. Each of those costs time in every change, so one exists only once
 * its system has run.
 */
public final class ArtemisChanges extends SystemChanges {
  private final World world;
  private final Archetype body;
  private final ComponentMapper<Nest> nests;
  private final ComponentMapper<Position> positions;
  private final ComponentMapper<Velocity> velocities;
  private final ComponentMapper<Health> health;

  public ArtemisChanges(int size) {
    world = ArtemisEntities.newWorld(2 * size);
    body = new ArchetypeBuilder().add(Position.class).add(Velocity.class).build(world);
    nests = world.getMapper(Nest.class);
    positions = world.getMapper(Position.class);
    velocities = world.getMapper(Velocity.class);
    health = world.getMapper(Health.class);
    for (int i = 0; i < size; i++) {
      nests.create(world.create()).value = i;
    }
  }

  /** Pooled, as the manual of Artemis advises for what is often made and dropped. */
  public abstract static class Vector extends PooledComponent {
    float x;
    float y;
    float z;

    final void set(float x, float y, float z) {
      this.x = x;
      this.y = y;
      this.z = z;
    }

    @Override
    protected final void reset() {
      set(0, 0, 0);
    }
  }

  public static final class Position extends Vector {}

  public static final class Velocity extends Vector {}

  @Override
  protected void spawnBodies() {
    IntBag all = ArtemisEntities.having(world, List.of(Nest.class));
    int[] ids = all.getData();
    for (int i = 0, count = all.size(); i < count; i++) {
      int entity = world.create(body);
      positions.get(entity).set(nests.get(ids[i]).value, 1, 2);
      velocities.get(entity).set(3, 4, 5);
    }
    world.process();
  }

  @Override
  protected void addHealth() {
    Aspect.Builder lacking =
        Aspect.all().all(List.of(Position.class)).exclude(List.of(Health.class));
    IntBag all = world.getAspectSubscriptionManager().get(lacking).getEntities();
    int[] ids = all.getData();
    for (int i = 0, count = all.size(); i < count; i++) {
      health.create(ids[i]).points = 1;
    }
    world.process();
  }

  @Override
  protected void removeHealth() {
    IntBag all = ArtemisEntities.having(world, List.of(Health.class));
    int[] ids = all.getData();
    for (int i = 0, count = all.size(); i < count; i++) {
      health.remove(ids[i]);
    }
    world.process();
  }

  @Override
  protected void despawnBodies() {
    IntBag all = ArtemisEntities.having(world, List.of(Position.class));
    int[] ids = all.getData();
    for (int i = 0, count = all.size(); i < count; i++) {
      world.delete(ids[i]);
    }
    world.process();
  }

  @Override
  protected FloatList bodies() {
    FloatList numbers = new FloatList();
    ArtemisEntities.ids(ArtemisEntities.having(world, List.of(Position.class)))
        .forEach(id -> {
          Position p = positions.get(id);
          Velocity v = velocities.get(id);
          numbers.add(p.x, p.y, p.z, v.x, v.y, v.z);
        });
    return numbers;
  }

  @Override
  protected int totalHealth() {
    return ArtemisEntities.ids(ArtemisEntities.having(world, List.of(Health.class)))
        .map(id -> health.get(id).points)
        .sum();
  }

  @Override
  protected void close() {
    world.dispose();
  }
}
