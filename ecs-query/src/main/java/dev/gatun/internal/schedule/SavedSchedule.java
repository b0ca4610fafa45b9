package dev.gatun.internal.schedule;

import static java.util.Objects.requireNonNull;

import dev.gatun.internal.event.RingReader;
import dev.gatun.internal.plain.FormerNames;
import dev.gatun.internal.plain.Tree;
import dev.gatun.internal.query.QueryPlan;
import dev.gatun.internal.schedule.run.StateWatch;
import dev.gatun.internal.schedule.run.SystemRun;
import dev.gatun.internal.schedule.run.SystemState;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.storage.SavedState;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.state.Stateful;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Saves what a schedule remembers between ticks. Systems are matched by name, and one that the
 * saved schedule lacked sees all changes and pending events as new.
 */
public final class SavedSchedule implements SavedState {
  private static volatile @Nullable Function<Object, Ticker> opener;

  private final WorldCore core;
  private final Roster roster;
  private final Clock clock;
  private final Receivers receivers = new Receivers();

  SavedSchedule(WorldCore core, Roster roster, Clock clock) {
    this.core = core;
    this.roster = roster;
    this.clock = clock;
  }

  /** Returns the state of a {@code Schedule}, whose class this package must not depend on. */
  public static SavedSchedule of(Object schedule) {
    return requireNonNull(opener).apply(requireNonNull(schedule, "The schedule is null")).saved();
  }

  /** Called once, by {@code Schedule}. */
  public static void openWith(Function<Object, Ticker> scheduleOpener) {
    opener = scheduleOpener;
  }

  public WorldCore core() {
    return core;
  }

  @Override
  public String name() {
    return "schedule";
  }

  /** A schedule is no part of its world's hash. */
  @Override
  public long hash() {
    return 0;
  }

  @Override
  public void save(StateBuffer out) {
    out.putDouble(clock.scale);
    out.putDouble(clock.remainder);
    out.putDouble(clock.fixedElapsed);
    out.putBoolean(clock.paused);
    out.putLong(clock.fixedTicks);
    out.putLong(clock.droppedSteps);
    out.putLong(roster.states().size());
    for (int i = 0; i < roster.states().size(); i++) {
      StateWatch watch = roster.states().get(i);
      Object entered = watch.entered();
      out.putObject(out.isPortable() ? FormerNames.nameOf(watch.type()) : watch.type());
      out.putObject(
          out.isPortable() && entered instanceof Enum<?> constant ? constant.name() : entered);
    }
    for (int i = 0; i < roster.systems().size(); i++) {
      saveSystem(roster.systems().get(i), out);
    }
  }

  @Override
  public void prepare(StateBuffer in) {
    load(in, false);
  }

  @Override
  public void restore(StateBuffer in) {
    receivers.commit();
    load(in, true);
  }

  @Override
  public void abandon() {
    receivers.undo();
  }

  @Override
  public void close() {}

  private static void saveSystem(SystemRun system, StateBuffer out) {
    SystemState state = system.state();
    out.putObject(system.definition().name);
    out.putObject(Receivers.save(system.receiver()));
    out.putBoolean(state.enabled);
    out.putBoolean(state.pending);
    out.putLong(state.plans.size());
    for (int i = 0; i < state.plans.size(); i++) {
      out.putLong(state.plans.get(i).lastRun());
      saveReaders(state.plans.get(i).removalReaders(), out);
    }
    saveReaders(state.readers, out);
  }

  private static void saveReaders(List<? extends RingReader> readers, StateBuffer out) {
    out.putLong(readers.size());
    for (int i = 0; i < readers.size(); i++) {
      out.putLong(readers.get(i).position());
    }
  }

  /** Reads it all, and without {@code apply} changes only what {@link #abandon} can undo. */
  private void load(StateBuffer in, boolean apply) {
    if (in.isEmpty()) {
      return;
    }
    loadClock(in, apply);
    for (int i = 0; apply && i < roster.states().size(); i++) {
      roster.states().get(i).entered(null);
    }
    for (int i = in.getCount(); i > 0; i--) {
      loadState(in, apply);
    }
    for (int place = 0; in.hasObjects(); place++) {
      String name = in.getObject(String.class);
      SystemRun system = systemNamed(name, place);
      Object own = in.getObject();
      if (!apply) {
        prepareSystem(in, name, system, own);
      }
      loadSystem(in, apply && system != null ? system.state() : null);
    }
  }

  private void loadClock(StateBuffer in, boolean apply) {
    double scale = in.getDouble();
    double remainder = in.getDouble();
    double fixedElapsed = in.getDouble();
    boolean paused = in.getBoolean();
    long fixedTicks = in.getLong();
    long droppedSteps = in.getLong();
    in.check(scale >= 0 && remainder >= 0 && Double.isFinite(scale) && Double.isFinite(remainder));
    if (apply) {
      clock.scale = scale;
      clock.remainder = remainder;
      clock.fixedElapsed = fixedElapsed;
      clock.paused = paused;
      clock.fixedTicks = fixedTicks;
      clock.droppedSteps = droppedSteps;
    }
  }

  private void loadState(StateBuffer in, boolean apply) {
    Object type = in.getObject();
    Object entered = in.getObject();
    in.check(!in.isPortable() || entered == null || entered instanceof String);
    for (int i = 0; apply && i < roster.states().size(); i++) {
      StateWatch watch = roster.states().get(i);
      if (type instanceof String name
          ? FormerNames.isOrWas(watch.type(), name)
          : watch.type().equals(type)) {
        watch.entered(entered instanceof String saved ? constant(watch.type(), saved) : entered);
      }
    }
  }

  private void prepareSystem(
      StateBuffer in, String name, @Nullable SystemRun system, @Nullable Object own) {
    if (own instanceof Tree tree && tree.root() instanceof byte[] bytes) {
      if (system != null && system.receiver() instanceof Stateful receiver) {
        receivers.restore(receiver, bytes);
      } else {
        in.origin()
            .lost(
                "No system named %s takes the state that it saved, so that was dropped."
                    .formatted(name));
      }
    }
  }

  /** With no state to change, it skips the system. */
  private static void loadSystem(StateBuffer in, @Nullable SystemState state) {
    boolean enabled = in.getBoolean();
    boolean pending = in.getBoolean();
    int plans = in.getCount();
    for (int i = 0; i < plans; i++) {
      QueryPlan plan = state != null && state.plans.size() == plans ? state.plans.get(i) : null;
      long lastRun = in.getLong();
      loadReaders(in, plan == null ? List.of() : plan.removalReaders());
      if (plan != null) {
        plan.lastRun(lastRun);
      }
    }
    loadReaders(in, state == null ? List.of() : state.readers);
    if (state != null) {
      state.enabled = enabled;
      state.pending = pending;
    }
  }

  private static void loadReaders(StateBuffer in, List<? extends RingReader> readers) {
    int count = in.getCount();
    for (int i = 0; i < count; i++) {
      long position = in.getLong();
      if (readers.size() == count) {
        readers.get(i).seek(Math.clamp(position, 0, readers.get(i).ring().end()));
      }
    }
  }

  /** Looks first where the system was. */
  private @Nullable SystemRun systemNamed(String name, int place) {
    List<SystemRun> systems = roster.systems();
    for (int i = 0; i < systems.size(); i++) {
      SystemRun system = systems.get((place + i) % systems.size());
      if (system.definition().name.equals(name)) {
        return system;
      }
    }
    return null;
  }

  private static @Nullable Object constant(Class<?> type, String saved) {
    String name = FormerNames.constant(type, saved);
    return Stream.of(type.getEnumConstants())
        .filter(each -> ((Enum<?>) each).name().equals(name))
        .findAny()
        .orElse(null);
  }
}
