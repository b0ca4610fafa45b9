package dev.gatun.internal.schedule.trace;

import java.nio.file.Path;
import java.util.Locale;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/** Opens spans while somebody records them, and costs one read otherwise. */
public final class Monitor {
  /** What a span covers. */
  public enum Level {
    TICK,
    PHASE,
    SYSTEM,
    /** Some rows of a system that is split. */
    PIECE,
    COMMANDS
  }

  private @Nullable TraceFile trace;
  private boolean flightRecording;
  private long tick;

  /** Called before any span of the tick. */
  public void beginTick(long number) {
    tick = number;
    // Asking for an event's type would start the recorder, which takes long.
    flightRecording = FlightRecorder.isInitialized() && SpanEvent.isRecorded();
    if (trace != null && trace.isClosed()) {
      trace = null;
    }
  }

  /** Starts a trace, and ends any earlier one. */
  public TraceFile trace(Path file) {
    close();
    TraceFile opened = new TraceFile(file);
    trace = opened;
    return opened;
  }

  /** Returns null if nobody records. */
  public @Nullable Span open(Level level, String name) {
    return trace == null && !flightRecording ? null : new Span(level, name);
  }

  public static void end(@Nullable Span span) {
    if (span != null) {
      span.end();
    }
  }

  public void close() {
    if (trace != null) {
      trace.close();
    }
  }

  /** A stretch of one thread's time. */
  public final class Span {
    private final Level level;
    private final String name;
    private final @Nullable SpanEvent event;
    private final long start = System.nanoTime();

    private Span(Level level, String name) {
      this.level = level;
      this.name = name;
      this.event = flightRecording ? SpanEvent.start(level.name(), name, tick) : null;
    }

    private void end() {
      long end = System.nanoTime();
      if (event != null) {
        event.commit();
      }
      if (trace != null) {
        trace.write(level.name().toLowerCase(Locale.ROOT), name, tick, start, end);
      }
    }
  }
}
