package dev.gatun.internal.schedule;

import dev.gatun.internal.event.RingReader;
import dev.gatun.internal.event.RingReader.SavedPosition;
import dev.gatun.internal.query.QueryPlan;
import dev.gatun.internal.schedule.run.Bindings.SystemState;
import dev.gatun.internal.schedule.run.StateWatch;
import dev.gatun.internal.schedule.run.SystemRun;
import dev.gatun.internal.state.Blob;
import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.state.object.FormerNames;
import dev.gatun.internal.state.object.Tree;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.state.Stateful;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Saves what a schedule remembers between ticks. Systems are matched by name, and one that the
 * saved schedule lacked sees all changes and pending events as new. For a file, {@link
 * ScheduleMigration} follows renames and reports losses.
 */
public final class SavedSchedule implements SavedState {
  private static final int NUMBERS_BEFORE_STEPS = 4;

  private final WorldCore core;
  private final ScheduleGraph graph;
  private final Clock clock;
  private final Map<String, String> renames;
  private final Receivers receivers = new Receivers();

  /** The objects' states that {@link #prepare} has found a system for, and the others. */
  private final Map<String, byte[]> taken = new LinkedHashMap<>();

  private final Map<String, byte[]> untaken = new LinkedHashMap<>();

  SavedSchedule(WorldCore core, ScheduleGraph graph, Clock clock) {
    this(core, graph, clock, Map.of());
  }

  private SavedSchedule(
      WorldCore core, ScheduleGraph graph, Clock clock, Map<String, String> renames) {
    this.core = core;
    this.graph = graph;
    this.clock = clock;
    this.renames = renames;
  }

  /** Returns the same state, for a file in which systems have the names that are the map's keys. */
  public SavedSchedule renaming(Map<String, String> presentNames) {
    return new SavedSchedule(core, graph, clock, presentNames);
  }

  /** Returns how many fixed steps a saved schedule had run, and rewinds. */
  public static long fixedStepsIn(StateBuffer saved) {
    for (int i = 0; i < NUMBERS_BEFORE_STEPS; i++) {
      saved.getLong();
    }
    long steps = saved.getLong();
    saved.rewind();
    return steps;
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
    out.putLong(graph.states().size());
    for (int i = 0; i < graph.states().size(); i++) {
      StateWatch watch = graph.states().get(i);
      Object entered = watch.entered();
      out.putObject(out.isPortable() ? FormerNames.nameOf(watch.type()) : watch.type());
      out.putObject(
          out.isPortable() && entered instanceof Enum<?> constant ? constant.name() : entered);
    }
    for (int i = 0; i < graph.systems().size(); i++) {
      saveSystem(graph.systems().get(i), out);
    }
  }

  @Override
  public void prepare(StateBuffer in) {
    for (int i = 0; !in.isEmpty() && i < graph.systems().size(); i++) {
      List<QueryPlan> plans = graph.systems().get(i).state().plans;
      for (int p = 0; p < plans.size(); p++) {
        plans.get(p).expectPlace();
      }
    }
    try {
      load(in, false);
    } finally {
      taken.clear();
      untaken.clear();
    }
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
      state.plans.get(i).saveBacklog(out);
      saveReaders(state.plans.get(i).removalReaders(), out);
    }
    saveReaders(state.readers, out);
    if (out.isPortable()) {
      SavedSystem.write(system, out);
    }
  }

  private static void saveReaders(List<? extends RingReader> readers, StateBuffer out) {
    out.putLong(readers.size());
    for (int i = 0; i < readers.size(); i++) {
      readers.get(i).save(out);
    }
  }

  /** Reads it all, and without {@code apply} changes only what {@link #abandon} can undo. */
  private void load(StateBuffer in, boolean apply) {
    if (in.isEmpty()) {
      return;
    }
    Map<String, SystemRun> matches =
        in.isPortable() ? ScheduleMigration.match(namesIn(in), graph.systems(), renames) : null;
    ScheduleMigration migration = in.isPortable() ? new ScheduleMigration(graph.systems()) : null;
    graph.startingUp |= apply;
    loadClock(in, apply);
    loadStates(in, apply);
    for (int place = 0; in.hasObjects(); place++) {
      String name = in.getObject(String.class);
      SystemRun system = matches == null ? systemNamed(name, place) : matches.get(name);
      if (in.getObject() instanceof Tree tree && tree.root() instanceof byte[] own && !apply) {
        prepareReceiver(name, system, own);
      }
      List<SavedPosition> positions =
          migration != null && in.blobCount() > 0 ? new ArrayList<>() : null;
      boolean due = loadSystem(in, apply && system != null ? system.state() : null, positions);
      if (migration != null && positions != null) {
        migration.add(name, due, system, SavedSystem.read(in, positions.size()), positions);
      } else if (migration != null) {
        migration.add(name, due, system);
      }
    }
    if (!apply) {
      reportUntaken(in);
    }
    if (migration != null && apply) {
      migration.placeReaders();
    } else if (migration != null) {
      migration.report(in.origin());
    }
  }

  /** Returns the names of the saved systems, and rewinds. */
  private List<String> namesIn(StateBuffer in) {
    loadClock(in, false);
    for (long i = 2L * in.getCount(); i > 0; i--) {
      in.getObject();
    }
    List<String> names = new ArrayList<>();
    for (; in.hasObjects(); in.getObject()) {
      names.add(in.getObject(String.class));
    }
    in.rewind();
    return names;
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

  private void loadStates(StateBuffer in, boolean apply) {
    List<StateWatch> watches = graph.states();
    for (int i = 0; apply && i < watches.size(); i++) {
      watches.get(i).entered(null);
    }
    int matched = 0;
    Object missing = null;
    for (int i = in.getCount(); i > 0; i--) {
      Object type = in.getObject();
      Object saved = in.getObject();
      in.check(!in.isPortable() || saved == null || saved instanceof String);
      StateWatch watch = watchOf(type);
      if (watch == null) {
        missing = saved == null ? missing : type;
        continue;
      }
      matched++;
      Object entered = saved instanceof String name ? constant(watch.type(), name) : saved;
      if (apply) {
        watch.entered(entered);
      } else if (entered == null && saved != null) {
        in.origin()
            .lost(
                "The state %s no longer has %s, which the schedule had entered, so its exit systems never run. Put it back, or mark its new name with @FormerName."
                    .formatted(watch.type().getSimpleName(), saved));
      }
    }
    if (!apply && missing instanceof String && matched < watches.size()) {
      in.origin()
          .lost(
              "The state %s was entered before the save and is now missing, while one that is unknown to the save is entered afresh. If it was renamed, say so with @FormerName."
                  .formatted(missing));
    }
  }

  /** A file gives the name of the state's class, and a snapshot the class. */
  private @Nullable StateWatch watchOf(@Nullable Object type) {
    for (int i = 0; i < graph.states().size(); i++) {
      StateWatch watch = graph.states().get(i);
      if (type instanceof String name
          ? FormerNames.isOrWas(watch.type(), name)
          : watch.type().equals(type)) {
        return watch;
      }
    }
    return null;
  }

  private void prepareReceiver(String name, @Nullable SystemRun system, byte[] own) {
    if (system != null && system.receiver() instanceof Stateful receiver) {
      receivers.restore(receiver, own);
      taken.put(name, own);
    } else {
      untaken.put(name, own);
    }
  }

  /** Each system of an object saves its state, so one that remains keeps it for all of them. */
  private void reportUntaken(StateBuffer in) {
    if (!untaken.isEmpty()) {
      untaken.forEach((name, own) -> {
        String owner = name.substring(0, name.indexOf('.') + 1);
        if (taken.entrySet().stream()
            .noneMatch(other ->
                other.getKey().startsWith(owner) && Arrays.equals(own, other.getValue()))) {
          in.origin()
              .lost(
                  "No system named %s takes the state that it saved, so that is dropped. %s"
                      .formatted(name, ScheduleMigration.RENAME));
        }
      });
    }
  }

  /**
   * Returns whether the system was due. With no state to change, it skips the system. Given a list,
   * it leaves the readers alone and adds their positions to that.
   */
  private static boolean loadSystem(
      StateBuffer in, @Nullable SystemState state, @Nullable List<SavedPosition> positions) {
    boolean enabled = in.getBoolean();
    boolean pending = in.getBoolean();
    int plans = in.getCount();
    for (int i = 0; i < plans; i++) {
      QueryPlan plan = state != null && state.plans.size() == plans ? state.plans.get(i) : null;
      long lastRun = in.getLong();
      Blob backlog = in.blobCount() == 0 ? null : in.getBlob();
      loadReaders(in, plan == null ? List.of() : plan.removalReaders(), positions);
      if (plan != null) {
        plan.restorePlace(lastRun, backlog);
      }
    }
    loadReaders(in, state == null ? List.of() : state.readers, positions);
    if (state != null) {
      state.enabled = enabled;
      state.pending = pending;
    }
    return pending;
  }

  private static void loadReaders(
      StateBuffer in, List<? extends RingReader> readers, @Nullable List<SavedPosition> positions) {
    int count = in.getCount();
    for (int i = 0; i < count; i++) {
      SavedPosition position = SavedPosition.read(in);
      if (positions != null) {
        positions.add(position);
      } else if (readers.size() == count) {
        readers.get(i).restore(position);
      }
    }
  }

  /** Looks first where the system was. */
  private @Nullable SystemRun systemNamed(String name, int place) {
    List<SystemRun> systems = graph.systems();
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
