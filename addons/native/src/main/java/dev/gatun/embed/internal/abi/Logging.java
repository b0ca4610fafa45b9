package dev.gatun.embed.internal.abi;

import dev.gatun.embed.internal.raw.CBuffer;
import dev.gatun.embed.internal.raw.NativeCalls;
import java.lang.invoke.MethodHandle;
import java.util.List;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.stream.Stream;

/** Sends Gatun's log to a {@code gatun_log_fn}. */
final class Logging {
  private static final MethodHandle LOG =
      NativeCalls.downcall(void.class, int.class, long.class, long.class);

  /** The least of each level of gatun.h after the first. */
  private static final List<Level> LEVELS = List.of(Level.INFO, Level.WARNING, Level.SEVERE);

  /** A logger that nobody holds forgets its handlers. */
  private static final Logger ROOT = Logger.getLogger("dev.gatun");

  private Logging() {}

  /** For {@code gatun_start}. */
  static void logTo(long function, long user) {
    Stream.of(ROOT.getHandlers()).forEach(ROOT::removeHandler);
    ROOT.setUseParentHandlers(false);
    ROOT.addHandler(new Forwarder(function, user));
  }

  private static final class Forwarder extends Handler {
    private final long function;
    private final long user;
    private final CBuffer text = new CBuffer();

    Forwarder(long function, long user) {
      this.function = function;
      this.user = user;
    }

    @Override
    public synchronized void publish(LogRecord entry) {
      int level =
          (int)
              LEVELS.stream()
                  .filter(least -> entry.getLevel().intValue() >= least.intValue())
                  .count();
      NativeCalls.call(
          LOG, function, level, text.put(new SimpleFormatter().formatMessage(entry)), user);
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
