package dev.gatun.demo.run;

import dev.gatun.event.Events;
import dev.gatun.render.input.InputEvent;
import dev.gatun.render.input.Key;
import dev.gatun.world.World;
import java.io.PrintWriter;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The two ways to play a scene. Each returns the number of frames that it played. */
final class Loops {
  private static final long TICK_NANOS = 1_000_000_000 / 60;
  private static final int MAX_TICKS_BEHIND = 6;

  private Loops() {}

  /** One tick a frame, as fast as it goes. Without {@code drawEach}, no frame is drawn here. */
  static long counted(
      int frames,
      Ticker ticker,
      @Nullable Painter painter,
      boolean drawEach,
      PrintWriter terminal) {
    try (Progress progress = new Progress(terminal, frames, System::nanoTime)) {
      long done = 0;
      while (done < frames && (painter == null || painter.poll())) {
        ticker.tick();
        if (painter != null && drawEach) {
          painter.draw();
        }
        progress.update(++done);
      }
      return done;
    }
  }

  /** Keeps up with the clock until the user leaves, or slows down if ticks take too long. */
  static long realTime(World world, Ticker ticker, Painter painter) {
    try (Events.Reader<InputEvent> events = world.reader(InputEvent.class)) {
      Keys keys = new Keys();
      long frames = 0;
      long due = System.nanoTime();
      while (!keys.quit && painter.poll()) {
        events.forEach(keys);
        due = keys.paused ? System.nanoTime() : catchUp(ticker, due);
        painter.draw();
        frames++;
      }
      return frames;
    }
  }

  /** Runs the ticks that are due, and returns when the next one is. */
  private static long catchUp(Ticker ticker, long firstDue) {
    long start = System.nanoTime();
    long due = start - Math.min(start - firstDue, MAX_TICKS_BEHIND * TICK_NANOS);
    while (start - due >= 0) {
      ticker.tick();
      due += TICK_NANOS;
      if (System.nanoTime() - start > TICK_NANOS) {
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
