package dev.gatun.demo;

import dev.gatun.demo.scene.Scene;
import dev.gatun.demo.scene.SceneContext;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;

/** A scene that a test steps itself, to look at its world between ticks. */
public record Simulation(Scene scene, World world, Schedule schedule) implements AutoCloseable {
  /** Starts a scene on one thread, in scalar code. */
  public static Simulation of(Scene scene, int entities) {
    return of(scene, entities, 1, SimdMode.OFF);
  }

  /** Starts a scene that shares all the work that may be shared, however little it is. */
  public static Simulation of(Scene scene, int entities, int threads, SimdMode simd) {
    World world = World.builder().seed(1).build();
    PrintWriter out = new PrintWriter(Writer.nullWriter());
    SceneContext context = new SceneContext(world, Optional.empty(), OptionalInt.of(entities), out);
    scene.populate(context);
    ScheduleBuilder builder =
        Schedule.builder(world).threads(threads).simd(simd).inlineBelow(Duration.ZERO);
    scene.addSystems(context, builder);
    Schedule schedule = builder.build();
    scene.start(context, schedule);
    return new Simulation(scene, world, schedule);
  }

  /** Runs this many ticks. */
  public void run(int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
      schedule.tick(scene.step());
    }
  }

  @Override
  public void close() {
    schedule.close();
    world.close();
  }
}
