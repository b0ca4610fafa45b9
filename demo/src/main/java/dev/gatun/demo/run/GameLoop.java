package dev.gatun.demo.run;

import com.sun.management.ThreadMXBean;
import dev.gatun.demo.scene.Report;
import dev.gatun.error.GatunException;
import dev.gatun.event.Events;
import dev.gatun.render.input.InputEvent;
import dev.gatun.render.input.Key;
import dev.gatun.world.World;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Plays a scene by a fixed step, and measures each tick. Both loops return their frame count. */
final class GameLoop {
  private static final long FRAME_NANOS = 1_000_000_000 / 60;
  private static final int MAX_FRAMES_BEHIND = 6;

  private final ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
  private final Samples nanos = new Samples();
  private final Samples allocated = new Samples();
  private final Runnable step;
  private final Predicate<GatunException> survives;

  GameLoop(Runnable step, Predicate<GatunException> survives) {
    this.survives = survives;
    this.step = step;
  }

  private void tick() {
    long bytes = threads.getTotalThreadAllocatedBytes();
    long start = System.nanoTime();
    try {
      step.run();
    } catch (GatunException failure) {
      if (!survives.test(failure)) {
        throw failure;
      }
    }
    nanos.add(System.nanoTime() - start);
    allocated.add(threads.getTotalThreadAllocatedBytes() - bytes);
  }

  double medianMillis() {
    return nanos.median() / 1e6;
  }

  void report(Report report) {
    report
        .put("tickMillisMedian", medianMillis())
        .put("tickMillisMax", nanos.max() / 1e6)
        .put("allocatedBytesPerTick", allocated.median());
  }

  /** One tick a frame, as fast as it goes. Only the last {@code drawn} frames are drawn here. */
  long counted(int frames, @Nullable FrameDrawer drawer, int drawn, PrintWriter terminal) {
    try (Progress progress = Progress.inPlace(terminal)) {
      long done = 0;
      while (done < frames && (drawer == null || drawer.poll())) {
        tick();
        if (drawer != null && frames - done <= drawn) {
          drawer.draw();
        }
        progress.update(++done, frames);
      }
      return done;
    }
  }

  /** Keeps up with the clock until the user leaves, or slows down if ticks take too long. */
  long realTime(World world, FrameDrawer drawer, int ticksPerSecond) {
    try (Events.Reader<InputEvent> events = world.reader(InputEvent.class)) {
      Keys keys = new Keys();
      long frames = 0;
      long due = System.nanoTime();
      while (!keys.quit && drawer.poll()) {
        events.forEach(keys);
        due = keys.paused ? System.nanoTime() : catchUp(due, 1_000_000_000 / ticksPerSecond);
        drawer.draw();
        frames++;
      }
      return frames;
    }
  }

  /** Runs the ticks that are due, and returns when the next one is. */
  private long catchUp(long firstDue, long tickNanos) {
    long start = System.nanoTime();
    long due = start - Math.min(start - firstDue, MAX_FRAMES_BEHIND * FRAME_NANOS);
    while (start - due >= 0) {
      tick();
      due += tickNanos;
      if (System.nanoTime() - start > FRAME_NANOS) {
        break;
      }
    }
    return due;
  }

  /** The keys that work in every scene. */
  private static final class Keys implements Consumer<InputEvent> {
    boolean quit;
    boolean paused;

    @Override
    public void accept(InputEvent event) {
      quit |= event.pressed(Key.ESCAPE);
      paused ^= event.pressed(Key.SPACE);
    }
  }
}
