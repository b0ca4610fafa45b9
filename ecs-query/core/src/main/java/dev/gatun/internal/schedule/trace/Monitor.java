package dev.gatun.internal.schedule.trace;

import java.nio.file.Path;
import java.util.Locale;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.EventType;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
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

  /** The flight recorder's event. */
  @Name("dev.gatun.Span")
  @Label("Schedule Span")
  @Description("A tick, a phase, a system, a piece of a split system, or applying commands")
  @Category("Gatun")
  @StackTrace(false)
  static final class SpanEvent extends Event {
    private static final EventType TYPE = EventType.getEventType(SpanEvent.class);

    @Label("Level")
    String level = "";

    @Label("Name")
    String name = "";

    @Label("Tick")
    long tick;

    static boolean isRecorded() {
      return TYPE.isEnabled();
    }

    static SpanEvent start(String level, String name, long tick) {
      SpanEvent event = new SpanEvent();
      event.level = level;
      event.name = name;
      event.tick = tick;
      event.begin();
      return event;
    }
  }
}
