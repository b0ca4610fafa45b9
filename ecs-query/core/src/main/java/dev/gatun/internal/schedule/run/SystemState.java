package dev.gatun.internal.schedule.run;

import dev.gatun.internal.event.RingReader;
import dev.gatun.internal.query.QueryPlan;
import java.util.ArrayList;
import java.util.List;

/** All that a schedule remembers of one system and that decides the world's future. */
public final class SystemState {
  /** Its queries, each with the stamp of its last run and its readers of removals. */
  public final List<QueryPlan> plans = new ArrayList<>();

  /** Its places in queues of events and removals. */
  public final List<RingReader> readers = new ArrayList<>();

  public boolean enabled;

  /** Whether a start-up, enter or exit system is due. */
  public boolean pending;

  SystemState() {}
}
