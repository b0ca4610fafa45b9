package dev.gatun.demo.run;

import com.sun.management.OperatingSystemMXBean;
import dev.gatun.demo.scene.BadInputException;
import dev.gatun.demo.scene.Report;
import dev.gatun.demo.scene.Scene;
import dev.gatun.demo.scene.SceneContext;
import dev.gatun.demo.scene.Start;
import dev.gatun.render.Renderer;
import dev.gatun.render.RendererBuilder;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.schedule.Trace;
import dev.gatun.world.World;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** One run of a scene, from its options to its report. */
public final class Run {
  /** An entity's id, its index entry and the components of the leanest scene. */
  private static final long LEAST_BYTES_PER_ENTITY = 60;

  private final String name;
  private final Scene scene;
  private final RunOptions options;
  private final PrintWriter out;
  private final PrintWriter terminal;
  private final boolean window;
  private final @Nullable Path picture;

  /** A run that went wrong through no fault of the user's. Its message stands alone. */
  public static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Takes what the user is to read. */
    public Failure(String message) {
      super(message);
    }
  }

  private Run(String name, Scene scene, RunOptions options, PrintWriter out, PrintWriter terminal) {
    this.name = name;
    this.scene = scene;
    this.options = options;
    this.out = out;
    this.terminal = terminal;
    this.window = !options.noRender && !options.headless && Renderer.hasDisplay();
    boolean needsPicture = !options.noRender && !window;
    this.picture = options.out == null && needsPicture ? Path.of(name + ".png") : options.out;
  }

  /** Runs the scene and closes it. Results go to {@code out}, and progress to {@code terminal}. */
  public static void execute(
      String name, Scene scene, RunOptions options, PrintWriter out, PrintWriter terminal) {
    new Run(name, scene, options, out, terminal).execute();
  }

  private void execute() {
    long memory =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    checkOptions(memory);
    OptionalInt entities =
        options.entities == null ? OptionalInt.empty() : OptionalInt.of(options.entities);
    long seed = scene.begin(new Start(options.seed, entities, Optional.ofNullable(options.load)));
    // The budget turns a world that outgrows the machine into a message rather than a kill.
    try (World world = World.builder().seed(seed).memoryBudget(memory / 10 * 9).build();
        scene) {
      scene.prepare();
      prepareOutputs();
      try (Renderer renderer = options.noRender ? null : openRenderer(world)) {
        play(new SceneContext(world, Optional.ofNullable(renderer), entities, out), renderer);
      }
    }
  }

  private void checkOptions(long memory) {
    if (options.noRender && options.out != null) {
      throw new BadInputException("--no-render draws no picture for --out. Leave one of them out.");
    }
    if (options.entities != null && options.entities * LEAST_BYTES_PER_ENTITY > memory) {
      throw new BadInputException(
          "--entities %s needs more than this machine's %s MiB of memory. Ask for fewer."
              .formatted(options.entities, memory >> 20));
    }
  }

  private void prepareOutputs() {
    if (options.save != null) {
      OutputFiles.prepare("--save", options.save);
    }
    if (picture != null) {
      OutputFiles.preparePicture(picture);
    }
    if (options.report != null) {
      OutputFiles.prepare("--report", options.report);
    }
    if (options.trace != null) {
      OutputFiles.prepare("--trace", options.trace);
    }
  }

  private Renderer openRenderer(World world) {
    RendererBuilder builder = Renderer.builder(world);
    scene.configure(builder);
    builder
        .size(options.size.width(), options.size.height())
        .transfer(options.transfer)
        .device(options.device)
        .vsync(!options.noVsync)
        .validate(options.validate);
    if (options.samples != null) {
      builder.samples(options.samples);
    }
    if (window) {
      builder.window("Gatun: " + name);
    }
    return builder.build();
  }

  private void play(SceneContext context, @Nullable Renderer renderer) {
    scene.populate(context);
    ScheduleBuilder builder =
        Schedule.builder(context.world()).threads(options.threads).simd(options.simd);
    scene.addSystems(context, builder);
    try (Schedule schedule = builder.build();
        Trace _ = options.trace == null ? null : schedule.trace(options.trace)) {
      scene.start(context, schedule);

      // The scene was populated all the same, as that also gives the renderer its meshes.
      if (options.load != null) {
        Saves.load(name, context.world(), schedule, options.load, options.acceptLosses);
        scene.loaded(context);
      }
      FrameDrawer drawer = null;
      if (renderer != null) {
        scene.show(context, renderer);
        drawer =
            new FrameDrawer(scene, context, renderer, picture, !window || options.report != null);
        if (options.stats) {
          drawer.showStats(schedule);
        }
      }
      GameLoop loop =
          new GameLoop(() -> scene.advance(schedule), failure -> scene.survives(context, failure));
      long frames = playFrames(context.world(), loop, drawer);

      if (options.save != null) {
        Saves.save(name, context.world(), schedule, options.save);
        out.println("Saved " + options.save.toAbsolutePath());
      }
      Report report = describe(context.world(), schedule, loop, frames);
      scene.finish(context, report);
      if (drawer != null) {
        drawer.finish(report);
      }
      write(report);
    }
    if (options.trace != null) {
      out.println("Wrote " + options.trace.toAbsolutePath());
    }
    if (renderer != null && renderer.validationMessages() > 0) {
      throw new Failure("Vulkan's validation gave " + renderer.validationMessages() + " messages.");
    }
  }

  private long playFrames(World world, GameLoop loop, @Nullable FrameDrawer drawer) {
    if (options.frames != null) {
      return loop.counted(options.frames, drawer, /* drawn= */ options.frames, terminal);
    }
    if (window && drawer != null) {
      out.println("Space pauses, and Escape quits.");
      return loop.realTime(world, drawer, scene.ticksPerSecond());
    }
    int drawn =
        drawer != null && drawer.savesEveryFrame() ? Integer.MAX_VALUE : scene.trailFrames();
    return loop.counted(scene.defaultFrames(), drawer, drawn, terminal);
  }

  private Report describe(World world, Schedule schedule, GameLoop loop, long frames) {
    List<String> vectorized = new ArrayList<>();
    List<String> scalar = new ArrayList<>();
    for (var system : schedule.systems()) {
      (system.vectorized() ? vectorized : scalar).add(system.name());
    }
    out.printf(
        Locale.ROOT,
        "%s: %,d entities, %,d frames, %.3f ms a tick%n",
        name,
        world.entityCount(),
        frames,
        loop.medianMillis());
    Report report =
        new Report()
            .put("scene", name)
            .put("entities", world.entityCount())
            .put("frames", frames)
            .put("threads", options.threads)
            .put("vectorizedSystems", vectorized)
            .put("scalarSystems", scalar);
    loop.report(report);
    // Text, because JavaScript and jq would round a 64-bit number.
    return report
        .put("offHeapBytes", world.memory().bytesHeld())
        .put("stateHash", HexFormat.of().toHexDigits(world.stateHash()));
  }

  private void write(Report report) {
    if (options.report == null) {
      return;
    }
    try {
      report.write(options.report);
    } catch (IOException e) {
      throw new UncheckedIOException(options.report + " cannot be written: " + e.getMessage(), e);
    }
    out.println("Wrote " + options.report.toAbsolutePath());
  }
}
