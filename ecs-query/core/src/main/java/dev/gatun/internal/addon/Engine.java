package dev.gatun.internal.addon;

import static java.util.Objects.requireNonNull;

import dev.gatun.internal.query.CachedQuery;
import dev.gatun.internal.query.QueryPlan;
import dev.gatun.internal.schedule.SavedSchedule;
import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.memory.block.Budget;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.Schedule;
import dev.gatun.world.World;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What an add-on may do with a world, and perhaps its schedule, beyond their public calls. An
 * add-on to which only this package is exported can look, and can change no entity.
 */
@SuppressWarnings("exports") // The packages behind core() go only to the add-ons that write.
public final class Engine {
  private final WorldCore core;
  private final @Nullable Schedule schedule;
  private final Introspection introspection;

  private Engine(WorldCore core, @Nullable Schedule schedule) {
    this.core = core;
    this.schedule = schedule;
    this.introspection = new Introspection(core, schedule);
  }

  public static Engine of(World world) {
    return new Engine(requireNonNull(world, "The world is null").core(), null);
  }

  /** Throws if the schedule is closed. */
  public static Engine of(Schedule schedule) {
    return new Engine(
        requireNonNull(schedule, "The schedule is null").ticker().saved().core(), schedule);
  }

  /** Returns read-only access to types, tables, queries and systems. */
  public Introspection introspection() {
    return introspection;
  }

  /**
   * Returns the budget that an add-on's native memory counts towards. It is a call on the world.
   */
  public Budget budget() {
    core.store().check();
    return core.store().budget();
  }

  /** Returns the world's one state of this class, which is made and attached on first use. */
  public <T extends SavedState> T state(Class<T> type, Supplier<T> factory) {
    return core.state(type, factory);
  }

  /** Throws unless the query is of this world, and the caller may use it now. */
  public void check(Query<?> query) {
    var _ = CachedQuery.planOf(query, core.store());
  }

  /** Throws unless whole chunks can meet the terms. */
  public void checkChunkwise(QuerySpec spec) {
    try (QueryPlan plan = new QueryPlan(core.store(), core.events(), spec)) {
      plan.checkChunkwise();
    }
  }

  /** Says that a loop which collected all chunks visited only so many, so later changes wait. */
  public void visitedOnly(Query<?> query, int chunks) {
    CachedQuery.planOf(query, core.store()).visitedOnly(chunks);
  }

  /** Returns the parts of the world, for an add-on that stores values or replaces its state. */
  public WorldCore core() {
    return core;
  }

  /** Returns what the schedule remembers between ticks, or null for a world alone. */
  public @Nullable SavedSchedule scheduleState() {
    return schedule == null ? null : schedule.ticker().saved();
  }
}
