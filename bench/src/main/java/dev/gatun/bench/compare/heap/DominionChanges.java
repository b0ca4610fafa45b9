package dev.gatun.bench.compare.heap;

import static dev.gatun.bench.compare.heap.HeapComponents.launch;
import static dev.gatun.bench.compare.heap.HeapComponents.place;

import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Dominion;
import dev.gatun.bench.compare.heap.HeapComponents.Health;
import dev.gatun.bench.compare.heap.HeapComponents.Nest;
import dev.gatun.bench.compare.job.FloatList;
import dev.gatun.bench.compare.job.SystemChanges;
import dev.gatun.bench.motion.HeapMotion.Position;
import dev.gatun.bench.motion.HeapMotion.Velocity;

/**
 * Changes from systems in Dominion, which has no commands: a loop may change the entity it is at.
 */
public final class DominionChanges extends SystemChanges {
  private final Dominion world = DominionEntities.newWorld();
  private final Composition.Of2<Position, Velocity> body =
      world.composition().of(Position.class, Velocity.class);
  private final Composition.ByAdding1AndRemoving<Health> adding =
      world.composition().byAdding1AndRemoving(Health.class);
  private final Composition.ByRemoving removing = world.composition().byRemoving(Health.class);

  public DominionChanges(int nests) {
    for (int i = 0; i < nests; i++) {
      world.createEntity(new Nest().set(i));
    }
  }

  @Override
  protected void spawnBodies() {
    for (Nest nest : world.findCompositionsWith(Nest.class)) {
      world.createPreparedEntity(
          body.withValue(place(new Position(), nest.value, 1, 2), launch(new Velocity(), 3, 4, 5)));
    }
  }

  @Override
  protected void addHealth() {
    for (var found : world.findEntitiesWith(Position.class).without(Health.class)) {
      Health health = new Health();
      health.points = 1;
      world.modifyEntity(adding.withValue(found.entity(), health));
    }
  }

  @Override
  protected void removeHealth() {
    for (var found : world.findEntitiesWith(Health.class)) {
      world.modifyEntity(removing.withValue(found.entity()));
    }
  }

  @Override
  protected void despawnBodies() {
    for (var found : world.findEntitiesWith(Position.class)) {
      world.deleteEntity(found.entity());
    }
  }

  @Override
  protected FloatList bodies() {
    FloatList numbers = new FloatList();
    for (var found : world.findCompositionsWith(Position.class, Velocity.class)) {
      Position p = found.comp1();
      Velocity v = found.comp2();
      numbers.add(p.x, p.y, p.z, v.x, v.y, v.z);
    }
    return numbers;
  }

  @Override
  protected int totalHealth() {
    return world.findCompositionsWith(Health.class).stream()
        .mapToInt(health -> health.points)
        .sum();
  }

  @Override
  protected void close() {
    world.close();
  }
}
