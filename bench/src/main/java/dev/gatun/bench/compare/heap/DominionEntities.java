package dev.gatun.bench.compare.heap;

import static dev.gatun.bench.compare.heap.HeapComponents.launch;
import static dev.gatun.bench.compare.heap.HeapComponents.place;

import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.gatun.bench.compare.heap.HeapComponents.A;
import dev.gatun.bench.compare.heap.HeapComponents.Health;
import dev.gatun.bench.compare.job.FloatList;
import dev.gatun.bench.compare.job.Inputs;
import dev.gatun.bench.compare.job.Trial;
import dev.gatun.bench.motion.HeapMotion.Position;
import dev.gatun.bench.motion.HeapMotion.Velocity;
import java.util.Arrays;
import java.util.stream.Stream;

/** Dominion on single entities, through prepared compositions and modifiers. */
public final class DominionEntities {
  static {
    System.setProperty("dominion.show-banner", "false");
  }

  private DominionEntities() {}

  public static Trial spawn(int entities) {
    Entity[] handles = new Entity[entities];
    return new Trial.Spawn<>(
        () -> filled(handles),
        _ ->
            FloatList.ofParticles(
                entities,
                i ->
                    HeapComponents.particle(
                        handles[i].get(Position.class), handles[i].get(Velocity.class))),
        world -> {
          world.close();
          Arrays.fill(handles, null);
        });
  }

  public static Trial despawn(int entities) {
    Entity[] handles = new Entity[entities];
    return new Trial.Despawn<>(
        () -> filled(handles),
        world -> {
          for (Entity entity : handles) {
            world.deleteEntity(entity);
          }
        },
        _ -> (int) Arrays.stream(handles).filter(entity -> !entity.isDeleted()).count(),
        Dominion::close);
  }

  public static Trial addRemove(int entities) {
    Entity[] handles = new Entity[entities];
    return new HealthChanges(filled(handles), handles);
  }

  public static Trial addRemoveOnSmallEntities(int entities) {
    Dominion world = newWorld();
    return new HealthChanges(
        world,
        Stream.generate(() -> world.createEntity(new A())).limit(entities).toArray(Entity[]::new));
  }

  public static Trial randomRead(int entities) {
    Entity[] handles = new Entity[entities];
    Dominion world = filled(handles);
    Entity[] shuffled =
        Arrays.stream(Inputs.shuffled(entities)).mapToObj(i -> handles[i]).toArray(Entity[]::new);
    double[] sum = new double[1];
    return new Trial.Repeated(
        () -> {
          double total = 0;
          for (Entity entity : shuffled) {
            Position p = entity.get(Position.class);
            total += p.x + p.y + p.z;
          }
          sum[0] = total;
        },
        () -> FloatList.ofSum((long) sum[0]),
        world::close);
  }

  static Dominion newWorld() {
    return Dominion.create();
  }

  private static Dominion filled(Entity[] handles) {
    Dominion world = newWorld();
    Composition.Of2<Position, Velocity> body =
        world.composition().of(Position.class, Velocity.class);
    for (int i = 0; i < handles.length; i++) {
      handles[i] =
          world.createPreparedEntity(
              body.withValue(place(new Position(), i, 1, 2), launch(new Velocity(), 3, 4, 5)));
    }
    return world;
  }

  private static final class HealthChanges extends Trial.AddRemove {
    private final Dominion world;
    private final Entity[] handles;
    private final Composition.ByAdding1AndRemoving<Health> adding;
    private final Composition.ByRemoving removing;

    HealthChanges(Dominion world, Entity[] handles) {
      this.world = world;
      this.handles = handles;
      this.adding = world.composition().byAdding1AndRemoving(Health.class);
      this.removing = world.composition().byRemoving(Health.class);
    }

    @Override
    protected void addToAll() {
      for (Entity entity : handles) {
        Health health = new Health();
        health.points = 1;
        world.modifyEntity(adding.withValue(entity, health));
      }
    }

    @Override
    protected void removeFromAll() {
      for (Entity entity : handles) {
        world.modifyEntity(removing.withValue(entity));
      }
    }

    @Override
    protected float total() {
      return Arrays.stream(handles)
          .filter(entity -> entity.has(Health.class))
          .mapToInt(entity -> entity.get(Health.class).points)
          .sum();
    }

    @Override
    public void close() {
      world.close();
    }
  }
}
