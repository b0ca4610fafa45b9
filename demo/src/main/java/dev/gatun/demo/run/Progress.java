package dev.gatun.demo.run;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.function.LongSupplier;

/** One line that rewrites itself on a terminal. A run of under a second shows nothing. */
final class Progress implements AutoCloseable {
  private static final long FIRST_NANOS = Duration.ofSeconds(1).toNanos();
  private static final long REFRESH_NANOS = Duration.ofMillis(200).toNanos();
  private static final int BAR = 24;

  private final PrintWriter terminal;
  private final long total;
  private final LongSupplier clock;
  private final long start;
  private long due;
  private int width;

  Progress(PrintWriter terminal, long total, LongSupplier nanoClock) {
    this.terminal = terminal;
    this.total = total;
    this.clock = nanoClock;
    this.start = nanoClock.getAsLong();
    this.due = FIRST_NANOS;
  }

  /** Takes the number of frames done, which is at least 1. */
  void update(long done) {
    long elapsed = clock.getAsLong() - start;
    if (elapsed < due) {
      return;
    }
    due = elapsed + REFRESH_NANOS;
    int filled = (int) (BAR * done / total);
    long secondsLeft = Math.round(elapsed / 1e9 / done * (total - done));
    show(
        String.format(
            Locale.ROOT,
            "[%s%s] frame %,d of %,d, %s:%02d left",
            "#".repeat(filled),
            ".".repeat(BAR - filled),
            done,
            total,
            secondsLeft / 60,
            secondsLeft % 60));
  }

  /** Erases the line, so that what follows starts on a clean one. */
  @Override
  public void close() {
    if (width > 0) {
      show("");
    }
  }

  private void show(String line) {
    terminal.print('\r' + line + " ".repeat(Math.max(0, width - line.length())) + '\r');
    terminal.flush();
    width = line.length();
  }
}
