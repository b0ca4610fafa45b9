package dev.gatun.spatial;

import dev.gatun.component.Disabled;
import dev.gatun.component.Prefab;
import dev.gatun.component.Transient;
import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.schedule.WorkerPool;
import dev.gatun.system.Phase;
import dev.gatun.system.SystemContext;
import dev.gatun.world.World;
import java.util.stream.Stream;

/**
 * Makes children follow their parents, by keeping a {@link WorldTransform} on every entity that has
 * a parent or children. A missing position, rotation or scale counts as none.
 *
 * {@snippet :
 * Schedule schedule = Schedule.builder(world).add(Transforms.systems()).build();
 * }
 */
@Transient
public final class Transforms {
  /** The set that the systems are in. */
  public static final String SET = "transforms";

  // Past this share of all nodes, sweeping the chunks on all threads beats finding each entity.
  private static final int SWEEP_DIVISOR = 4;
  private static final QuerySpec PLACED =
      QuerySpec.builder()
          .write(WorldTransform.class)
          .including(Disabled.class, Prefab.class)
          .build();

  private final Propagation propagation = new Propagation();
  private boolean sweeps;

  private Transforms() {}

  /**
   * Returns new systems for one schedule. They run after {@link Phase#UPDATE}, in parallel, and
   * redo only what lies below something that moved. When nothing did, they write nothing.
   */
  public static SystemSpec[] systems() {
    var transforms = new Transforms();
    SystemSpec link = SystemSpec.exclusive("Transforms.link", transforms.propagation::link);
    SystemSpec compute =
        SystemSpec.builder("Transforms.compute")
            .query(Propagation.MEMBERS)
            .lookup(WorldTransformLookup.Mut.class)
            .once(transforms::compute)
            .after(link.name());
    SystemSpec sweep =
        SystemSpec.builder("Transforms.sweep")
            .stateless()
            .each(PLACED, (row, _) -> transforms.propagation.store(row))
            .after(compute.name())
            .runIf(() -> transforms.sweeps);
    return Stream.of(link, compute, sweep)
        .map(s -> s.inSet(SET).inPhase(Phase.POST_UPDATE))
        .toArray(SystemSpec[]::new);
  }

  private void compute(SystemContext context) {
    int moved = propagation.compute(context.query(Propagation.MEMBERS), context.parallel());
    sweeps = moved > propagation.size() / SWEEP_DIVISOR;
    if (sweeps) {
      // The tick may fail before the sweep.
      propagation.distrustStored();
    } else if (moved > 0) {
      propagation.storeMoved(context.lookup(WorldTransformLookup.Mut.class));
    }
  }

  /**
   * Updates all trees now, on this thread. It is for worlds with no schedule, and skips nothing.
   */
  public static void update(World world) {
    var propagation = new Propagation();
    try (WorkerPool serial = WorkerPool.of(1)) {
      propagation.link(world);
      propagation.compute(world.query(Propagation.MEMBERS), serial);
    }
    propagation.storeMoved(world.lookup(WorldTransformLookup.Mut.class));
  }
}
