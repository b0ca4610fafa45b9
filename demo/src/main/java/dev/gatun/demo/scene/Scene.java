package dev.gatun.demo.scene;

import dev.gatun.error.GatunException;
import dev.gatun.render.Renderer;
import dev.gatun.render.RendererBuilder;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;

/**
 * Something that the demo can run. The class is a picocli {@code @Command}: the annotation gives
 * its name and description, and {@code @Option} fields are its own options.
 *
 * <p>The methods are called in the order below, on the main thread, and an instance runs once. Any
 * of them may throw {@link BadInputException}. Those that take a renderer are left out under {@code
 * --no-render}, so they must not change what the state hash covers.
 */
public interface Scene extends AutoCloseable {
  /** Takes what the shared options say of the start, and returns the seed of the world. */
  default long begin(Start start) {
    return start.seed();
  }

  /** Checks the options and reads the input, before a window opens. */
  default void prepare() {}

  /** Sets the scene's own defaults for the renderer. The user's options come after them. */
  default void configure(RendererBuilder renderer) {}

  /** Spawns the first entities and puts the resources. */
  void populate(SceneContext context);

  /** Adds the systems. */
  void addSystems(SceneContext context, ScheduleBuilder schedule);

  /** Runs once the schedule is built, for a scene that changes it later. */
  default void start(SceneContext context, Schedule schedule) {}

  /** Catches up after {@code --load} has replaced the entities and all but transient resources. */
  default void loaded(SceneContext context) {}

  /** Sets the layers, the view and its controls. */
  default void show(SceneContext context, Renderer renderer) {}

  /** Returns how many frames up to the last must be drawn for its picture, as trails need. */
  default int trailFrames() {
    return 0;
  }

  /** Plays one step. A scene overrides it to act between ticks, as a rollback must. */
  default void advance(Schedule schedule) {
    schedule.tick(step());
  }

  /** Runs before each picture is drawn. */
  default void beforeDrawing(SceneContext context, Renderer renderer) {}

  /** Returns whether the run goes on after a tick that failed. */
  default boolean survives(SceneContext context, GatunException failure) {
    return false;
  }

  /** Reports the scene's own results after the last frame. */
  default void finish(SceneContext context, Report report) {}

  /** Frees what the scene holds, before the world closes. It is called after a failure too. */
  @Override
  default void close() {}

  /** Returns the simulated time of one tick. */
  default double step() {
    return 1 / 60.0;
  }

  /** Returns how many ticks a window plays in a second. */
  default int ticksPerSecond() {
    return 60;
  }

  /** Returns how many frames a run without a window and without {@code --frames} takes. */
  default int defaultFrames() {
    return 120;
  }
}
