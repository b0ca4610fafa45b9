package dev.gatun.bench.compare.gatun;

import dev.gatun.bench.motion.Body;
import dev.gatun.bench.motion.PositionMut;
import dev.gatun.bench.motion.PositionRef;
import dev.gatun.bench.motion.VelocityMut;
import dev.gatun.bench.motion.VelocityRef;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.Each;
import dev.gatun.system.SimdMode;
import dev.gatun.system.Time;
import dev.gatun.world.World;
import java.time.Duration;
import java.util.function.Consumer;

/** Five systems that run hot, on the views that {@code move} uses. */
public final class HotLoops implements Consumer<SimdMode> {
  static final int SYSTEMS = 5;
  private static final Duration RUNNING = Duration.ofMillis(400);

  @Each
  static void drag(VelocityMut v) {
    v.x(v.x() * 0.5f + 1);
  }

  @Each
  static void fall(VelocityMut v, Time time) {
    v.y(v.y() - time.delta());
  }

  @Each
  static void wrap(PositionMut p, VelocityRef v) {
    p.x(p.x() > 100 ? -100 : p.x() + v.x());
  }

  @Each
  static void sway(PositionRef p, VelocityMut v) {
    v.z((float) Math.tanh(p.z()));
  }

  @Each
  static void mirror(PositionMut p) {
    p.z(-p.z());
  }

  @Override
  public void accept(SimdMode simd) {
    try (World world = World.create();
        Schedule schedule =
            Schedule.builder(world)
                .threads(1)
                .simd(simd)
                .add(HotLoopsSystems.DRAG)
                .add(HotLoopsSystems.FALL)
                .add(HotLoopsSystems.WRAP)
                .add(HotLoopsSystems.SWAY)
                .add(HotLoopsSystems.MIRROR)
                .build()) {
      var _ = Body.spawnAll(world, 500);
      for (long end = System.nanoTime() + RUNNING.toNanos(); System.nanoTime() < end; ) {
        schedule.tick(0.01);
      }
    }
  }
}
