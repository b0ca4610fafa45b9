package dev.gatun.demo.run;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongSupplier;

/** A bar with the time left. A run of under a second shows nothing. */
public final class Progress implements AutoCloseable {
  private static final long FIRST_NANOS = Duration.ofSeconds(1).toNanos();
  private static final long REFRESH_NANOS = Duration.ofMillis(190).toNanos();
  private static final long LONGEST_SILENCE_NANOS = Duration.ofMinutes(1).toNanos();
  private static final int BAR = 24;

  private final PrintWriter out;
  private final boolean inPlace;
  private final LongSupplier clock;
  private final long start;
  private long due;
  private int width;

  Progress(PrintWriter out, boolean inPlace, LongSupplier nanoClock) {
    this.out = out;
    this.inPlace = inPlace;
    this.clock = nanoClock;
    this.start = nanoClock.getAsLong();
    this.due = FIRST_NANOS;
  }

  /** Returns one line that rewrites itself on a terminal. */
  public static Progress inPlace(PrintWriter terminal) {
    return new Progress(terminal, true, System::nanoTime);
  }

  /** Returns lines for a log, which thin out to one a minute. */
  public static Progress inLines(PrintWriter log) {
    return new Progress(log, false, System::nanoTime);
  }

  /** Takes the number of frames done, which is at least 1. */
  void update(long done, long total) {
    long elapsed = clock.getAsLong() - start;
    if (elapsed >= due) {
      update(
          (double) done / total,
          String.format(Locale.ROOT, "frame %,d of %,d", done, total),
          Optional.of(Duration.ofSeconds(Math.round(elapsed / 1e9 / done * (total - done)))));
    }
  }

  /** Takes the part that is done, from 0 to 1, and the same in words. */
  public void update(double fraction, String count, Optional<Duration> left) {
    long elapsed = clock.getAsLong() - start;
    if (elapsed < due) {
      return;
    }
    due = elapsed + (inPlace ? REFRESH_NANOS : Math.min(elapsed, LONGEST_SILENCE_NANOS));
    int filled = (int) (BAR * fraction);
    String line =
        "[%s%s] %s%s"
            .formatted(
                "#".repeat(filled),
                ".".repeat(BAR - filled),
                count,
                left.map(time -> ", " + clockTime(time) + " left").orElse(""));
    if (inPlace) {
      show(line);
    } else {
      out.println(line);
      out.flush();
    }
  }

  /** Erases the line, so that what follows starts on a clean one. */
  @Override
  public void close() {
    if (width > 0) {
      show("");
    }
  }

  private static String clockTime(Duration time) {
    return String.format(
        Locale.ROOT,
        time.toHours() > 0 ? "%1$d:%2$02d:%3$02d" : "%2$d:%3$02d",
        time.toHours(),
        time.toMinutesPart(),
        time.toSecondsPart());
  }

  private void show(String line) {
    out.print('\r' + line + " ".repeat(Math.max(0, width - line.length())) + '\r');
    out.flush();
    width = line.length();
  }
}
