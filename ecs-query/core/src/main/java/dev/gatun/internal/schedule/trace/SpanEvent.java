package dev.gatun.internal.schedule.trace;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.EventType;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

/** The flight recorder's event. */
@Name("dev.gatun.Span")
@Label("Schedule Span")
@Description("A tick, a phase, a system, a piece of a split system, or applying commands")
@Category("Gatun")
@StackTrace(false)
final class SpanEvent extends Event {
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
