package dev.gatun.bench.compare.gatun;

import dev.gatun.bench.compare.gatun.Components.Health;
import dev.gatun.bench.compare.job.FloatList;
import dev.gatun.bench.compare.job.SystemChanges;
import dev.gatun.bench.motion.Body.Position;
import dev.gatun.bench.motion.Body.Velocity;
import dev.gatun.bench.motion.Kernel;
import dev.gatun.bench.motion.PositionRef;
import dev.gatun.bench.motion.VelocityRef;
import dev.gatun.bench.motion.WarmUp;
import dev.gatun.command.Commands;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.query.With;
import dev.gatun.query.Without;
import dev.gatun.schedule.Schedule;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.Each;
import dev.gatun.world.World;
import java.util.List;

/** Changes that systems make through {@link Commands}. Recording and applying are both timed. */
public final class GatunChanges extends SystemChanges {
  private final World world = World.create();
  private final Schedule spawner = schedule(GatunChangesSystems.SPAWN);
  private final Schedule adder = schedule(GatunChangesSystems.ADD);
  private final Schedule remover = schedule(GatunChangesSystems.REMOVE);
  private final Schedule despawner = schedule(GatunChangesSystems.DESPAWN);

  public GatunChanges(int nests) {
    for (int i = 0; i < nests; i++) {
      world.spawn(new Nest(i));
    }
  }

  @Component
  record Nest(float x) {}

  @Each
  static void spawn(NestRef nest, Commands commands) {
    commands.spawn(new Position(nest.x(), 1, 2), new Velocity(3, 4, 5));
  }

  @Each
  @With(Position.class)
  @Without(Health.class)
  static void add(@EntityId long self, Commands commands) {
    commands.add(self, new Health(1));
  }

  @Each
  @With(Health.class)
  static void remove(@EntityId long self, Commands commands) {
    commands.remove(self, Health.class);
  }

  @Each
  @With(Position.class)
  static void despawn(@EntityId long self, Commands commands) {
    commands.despawn(self);
  }

  @Override
  protected void spawnBodies() {
    spawner.tick(Kernel.STEP);
  }

  @Override
  protected void addHealth() {
    adder.tick(Kernel.STEP);
  }

  @Override
  protected void removeHealth() {
    remover.tick(Kernel.STEP);
  }

  @Override
  protected void despawnBodies() {
    despawner.tick(Kernel.STEP);
  }

  @Override
  protected FloatList bodies() {
    FloatList numbers = new FloatList();
    world.query(PositionRef.class).forEach(p -> numbers.add(p.x(), p.y(), p.z()));
    world.query(VelocityRef.class).forEach(v -> numbers.add(v.x(), v.y(), v.z()));
    return numbers;
  }

  @Override
  protected int totalHealth() {
    int[] total = {0};
    world.query(HealthRef.class).forEach(health -> total[0] += health.points());
    return total[0];
  }

  @Override
  protected void close() {
    List.of(spawner, adder, remover, despawner).forEach(Schedule::close);
    world.close();
  }

  private Schedule schedule(SystemDescriptor system) {
    Schedule schedule = Schedule.builder(world).threads(1).add(system).build();
    WarmUp.await(schedule);
    return schedule;
  }
}
