package dev.gatun.embed.internal.abi;

import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.raw.CBuffer;
import dev.gatun.embed.internal.raw.NativeCalls;
import dev.gatun.embed.internal.raw.Pointers;
import dev.gatun.embed.internal.state.LastError;
import java.lang.invoke.MethodHandle;
import java.util.List;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.stream.Stream;

/** The section "Starting and errors" of gatun.h, and {@code gatun_function}. */
final class StartFunctions {
  private StartFunctions() {}

  static long function(long name) {
    return Exports.stub(Pointers.text(name, "name"));
  }

  static long error() {
    return LastError.address();
  }

  static int fail(long message) {
    return LastError.record(EmbedError.CALLBACK_FAILED.number(), Pointers.text(message, "message"));
  }

  /** For {@code gatun_start}. */
  static void logTo(long function, long user) {
    Stream.of(LogForwarder.ROOT.getHandlers()).forEach(LogForwarder.ROOT::removeHandler);
    LogForwarder.ROOT.setUseParentHandlers(false);
    LogForwarder.ROOT.addHandler(new LogForwarder(function, user));
  }

  /** Sends Gatun's log to a {@code gatun_log_fn}. */
  private static final class LogForwarder extends Handler {
    /** A logger that nobody holds forgets its handlers. */
    static final Logger ROOT = Logger.getLogger("dev.gatun");

    private static final MethodHandle LOG =
        NativeCalls.downcall(void.class, int.class, long.class, long.class);

    /** The least of each level of gatun.h after the first. */
    private static final List<Level> LEVELS = List.of(Level.INFO, Level.WARNING, Level.SEVERE);

    private final long function;
    private final long user;
    private final CBuffer text = new CBuffer();

    LogForwarder(long function, long user) {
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
