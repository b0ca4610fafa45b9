package dev.gatun.bench.interaction.lookup;

import dev.gatun.bench.motion.WarmUp;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.system.Each;
import dev.gatun.world.World;
import java.util.Arrays;

/** Each entity reads three split fields of another, which was drawn at random. */
final class Chase implements AutoCloseable {
  @Component
  record Spot(float x, float y, float z) {}

  @Component
  record Prey(@EntityId long entity) {}

  @Component
  record Seen(float sum) {}

  private final World world = World.create();
  private final long[] hunters;
  private final Schedule schedule;

  /** Takes its positions and targets from the arrays. */
  Chase(ChaseArrays start) {
    hunters = new long[start.prey.length];
    Arrays.setAll(
        hunters,
        i -> world.spawn(new Spot(start.x[i], start.y[i], start.z[i]), Prey.class, Seen.class));
    for (int i = 0; i < hunters.length; i++) {
      world.set(hunters[i], new Prey(hunters[start.prey[i]]));
    }
    ScheduleBuilder builder = Schedule.builder(world).threads(1);
    if (start.moving) {
      builder.add(ChaseSystems.DODGE);
    }
    schedule = builder.add(ChaseSystems.WATCH).build();
    WarmUp.await(schedule);
  }

  @Each
  static void dodge(SpotMut spot) {
    spot.x(1 - spot.x());
  }

  @Each
  static void watch(PreyRef prey, SeenMut seen, SpotLookup spot) {
    spot.moveTo(prey.entity());
    seen.sum(spot.x() + spot.y() + spot.z());
  }

  void step() {
    schedule.tick(1);
  }

  float seen(int hunter) {
    return world.get(hunters[hunter], Seen.class).sum();
  }

  @Override
  public void close() {
    schedule.close();
    world.close();
  }
}
