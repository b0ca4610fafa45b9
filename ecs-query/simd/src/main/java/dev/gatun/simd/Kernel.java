package dev.gatun.simd;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.bytecode.CoverageProbes;
import dev.gatun.simd.bytecode.Initializers;
import dev.gatun.simd.copy.ScalarLoop;
import dev.gatun.simd.copy.TurnLoop;
import dev.gatun.simd.flow.Dataflow;
import dev.gatun.simd.flow.Refusal;
import dev.gatun.simd.plan.Planner;
import dev.gatun.simd.plan.Target;
import dev.gatun.simd.read.MethodReader;
import dev.gatun.simd.run.Jvm;
import dev.gatun.simd.run.LaneLoop;
import dev.gatun.simd.run.LoopMeter;
import dev.gatun.simd.run.WarmUp;
import dev.gatun.simd.run.WarmUpBudget;
import dev.gatun.simd.source.Argument;
import dev.gatun.simd.source.Column;
import dev.gatun.simd.source.LookupView;
import dev.gatun.simd.source.RowLoop;
import dev.gatun.simd.source.RowMethod;
import dev.gatun.simd.source.RowView;
import dev.gatun.simd.source.TurnBuffers;
import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The loops of one method. Keep one for each method in the JVM, so that it is compiled and warmed
 * up once. Thread-safe.
 */
public final class Kernel {
  /** A loop's time is reported to the budget in such amounts. */
  private static final long REPORTED_NANOS = 1_000_000;

  /** By the time that a loop has run for so long, C2 has mostly compiled it. */
  private static final long YOUNG_NANOS = 30_000_000;

  private static final AtomicBoolean HINTED = new AtomicBoolean();

  /** A result, or else the reason why there is none, as a phrase that follows "it". */
  record OrRefusal<T>(@Nullable T value, String refusal, String advice) {
    OrRefusal(T value) {
      this(value, "", "");
    }
  }

  private final RowMethod method;
  private final Supplier<Optional<Target>> target;
  private final @Nullable LoopMeter meter;
  private final boolean instrumented;

  /** Whether reading the method seems to initialize no class that the program could notice. */
  private final boolean quiet;

  private final RowLoop reference;
  private final RowLoop scalar;
  private final String scalarNote;
  private final Object starting = new Object();
  private @Nullable OrRefusal<Dataflow> flow;
  private @Nullable OrRefusal<LaneLoop> lanes;
  private @Nullable Footprint footprint;
  private volatile @Nullable WarmUp warmUp;

  /** Whether reading has been put off, and so must go unnoticed. */
  private boolean late;

  /** Threads may lose each other's time, which only puts off the warm-up. */
  private long unreported;

  private long reported;
  private long age;

  /**
   * Prepares the scalar loop, and initializes the method's class.
   *
   * @param reference calls the method itself; it runs if no other loop can
   */
  public Kernel(RowMethod method, RowLoop reference) {
    this(method, reference, Jvm::target, null);
  }

  /** The meter is null for the JVM's own, whose class a short run then never loads. */
  Kernel(
      RowMethod method,
      RowLoop reference,
      Supplier<Optional<Target>> target,
      @Nullable LoopMeter meter) {
    this.method = method;
    this.target = target;
    this.meter = meter;
    this.reference = reference;
    ClassFiles classes = new ClassFiles();
    instrumented = CoverageProbes.sourceIn(method.owner()) != null;
    // Probes are in the method itself.
    OrRefusal<RowLoop> copy =
        instrumented
            ? new OrRefusal<>(reference)
            : attempt(method, () -> ScalarLoop.of(method, code(method, classes), classes));
    scalar = Objects.requireNonNullElse(copy.value(), reference);
    scalarNote =
        copy.value() == null ? "; called and not copied, because it " + copy.refusal() : "";
    quiet =
        !instrumented
            && Objects.equals(attempt(method, () -> needsOnlyQuiet(classes)).value(), true);
  }

  /**
   * Returns why the method itself can never run on lanes, as a phrase that follows "it". The first
   * call initializes all the classes that lanes will need.
   */
  public Optional<String> obstacle() {
    OrRefusal<Dataflow> read = flow();
    return read.value() == null ? Optional.of(read.refusal() + read.advice()) : Optional.empty();
  }

  /**
   * Initializes the classes that lanes will need, by reading the method, unless the program cannot
   * notice when that happens. Call it in every mode, so that all of them behave alike.
   */
  public synchronized void initializeClasses() {
    if (flow == null && !late) {
      late = quiet && !Jvm.isInInitializer();
      if (!late) {
        var _ = flow();
      }
    }
  }

  /**
   * Returns what makes the buffers for running a method in any order of rows, unless the method
   * itself must be called.
   */
  public static Optional<Supplier<TurnBuffers>> turnLoop(RowMethod method) {
    if (Jvm.isDebugged() || CoverageProbes.sourceIn(method.owner()) != null) {
      return Optional.empty();
    }
    ClassFiles classes = new ClassFiles();
    OrRefusal<Optional<TurnLoop>> copy =
        attempt(
            method, () -> Optional.ofNullable(TurnLoop.of(method, code(method, classes), classes)));
    return Objects.requireNonNullElse(copy.value(), Optional.<TurnLoop>empty())
        .map(loop -> loop::newBuffers);
  }

  /** Returns what the method may do with each of its views. */
  public synchronized Footprint footprint() {
    if (footprint == null) {
      footprint = new Footprint(method);
    }
    return footprint;
  }

  /** Returns a loop that never uses lanes. The reason is a clause, such as "SIMD is off". */
  public Runner scalar(String reason) {
    return new Runner(this, null, reason);
  }

  /** Returns a loop that uses lanes once they are warm and for as long as they pay. */
  public Runner adaptive() {
    return new Runner(this, null, null);
  }

  /** Returns a loop that uses lanes from the first call, if the method can. */
  public Runner forced() {
    String reason = whyScalar(true);
    return reason == null ? new Runner(this, laneLoop(), null) : scalar(reason);
  }

  /** Starts the warm-up that a forced loop does without, if there is a vector loop. */
  public void warmUpAnyway() {
    if (whyScalar(false) == null) {
      var _ = warmUp();
    }
  }

  /** Returns why no row can run on lanes, as a clause, or else makes the vector loop. */
  @Nullable String whyScalar(boolean forced) {
    if (Jvm.isDebugged()) {
      return "a debugger is attached";
    }
    Target vectors = target.get().orElse(null);
    if (vectors == null) {
      if (!HINTED.getAndSet(true)) {
        log()
            .log(
                Level.INFO,
                "Systems run as scalar code. For SIMD, start Java with --add-modules jdk.incubator.vector");
      }
      return "Java was started without --add-modules jdk.incubator.vector";
    }
    OrRefusal<LaneLoop> emitted = lanes(vectors);
    if (emitted.value() == null) {
      return "it " + emitted.refusal() + emitted.advice();
    }
    if (!forced && instrumented && code(method, new ClassFiles()).probes().isEmpty()) {
      return "a coverage agent has added probes that lanes would not set";
    }
    return null;
  }

  RowLoop scalarLoop() {
    // Breakpoints are in the method itself.
    return Jvm.isDebugged() ? reference : scalar;
  }

  /** Returns a remark on a column that is interleaved with others, or an empty string. */
  String gatheringNote() {
    return Objects.requireNonNull(flow().value()).columns().stream()
        .filter(column -> !column.isDense())
        .map(column -> "; " + column.name() + " is packed or in an array, which lanes load slowly")
        .findFirst()
        .orElse("");
  }

  synchronized LaneLoop laneLoop() {
    return Objects.requireNonNull(Objects.requireNonNull(lanes).value());
  }

  String scalarNote() {
    return scalarNote;
  }

  List<Refusal> sideEffects() {
    return Objects.requireNonNull(flow().value()).sideEffects();
  }

  /** Returns the outcome of the warm-up, or null if there is none yet. */
  WarmUp.@Nullable Verdict verdict() {
    WarmUp current = warmUp;
    return current == null ? null : current.verdict();
  }

  /** Returns the warm-up, and starts it if need be. */
  WarmUp warmUp() {
    if (warmUp == null) {
      rewarm(null);
    }
    return Objects.requireNonNull(warmUp);
  }

  boolean isYoung() {
    return age < YOUNG_NANOS;
  }

  /** Counts a run's time, and starts the warm-up once such credits have paid for it. */
  void spent(long nanos, long credit) {
    if (isYoung()) {
      age += nanos;
    }
    if (credit > 0 && warmUp == null && (unreported += credit) >= REPORTED_NANOS) {
      long time = unreported;
      unreported = 0;
      reported += time;
      if (WarmUpBudget.SHARED.earn(time, reported) && !start(null, WarmUpBudget.SHARED)) {
        WarmUpBudget.SHARED.charge(0);
      }
    }
  }

  /** Starts a warm-up, unless another thread has already replaced the one that is out of date. */
  void rewarm(@Nullable WarmUp outdated) {
    var _ = start(outdated, null);
  }

  private boolean start(@Nullable WarmUp outdated, @Nullable WarmUpBudget budget) {
    // The kernel's own monitor may be held for as long as it takes to read the method.
    synchronized (starting) {
      if (!Objects.equals(warmUp, outdated)) {
        return false;
      }
      WarmUp.Source source =
          new WarmUp.Source() {
            @Override
            public @Nullable LaneLoop lanes() {
              return whyScalar(false) == null ? laneLoop() : null;
            }

            @Override
            public LaneLoop baseline() {
              return emit(Target.SCALAR, Planner.STAGE_SIZE);
            }

            @Override
            public @Nullable LaneLoop inSmallerStages() {
              Target vectors = laneLoop().plan().target();
              return attempt(method, () -> emit(vectors, Planner.STAGE_SIZE * 2 / 3)).value();
            }
          };
      warmUp = WarmUp.start(source, meter == null ? LoopMeter.SHARED : meter, budget);
      return true;
    }
  }

  private boolean needsOnlyQuiet(ClassFiles classes) {
    Map<Class<?>, Set<String>> accessors = new HashMap<>();
    for (Argument argument : method.arguments()) {
      if (argument instanceof Argument.Blocking
          || (argument instanceof Argument.Lookup(LookupView lookup) && lookup.writes())) {
        // No row will run on lanes.
        return true;
      } else if (argument instanceof Argument.PerRow row) {
        listAccessors(row.view(), accessors);
      } else if (argument instanceof Argument.Lookup(LookupView view)) {
        accessors.put(view.type(), view.cells().keySet());
      }
    }
    return new Initializers(method.owner(), classes).areAllQuiet(code(method, classes), accessors);
  }

  private static void listAccessors(RowView view, Map<Class<?>, Set<String>> accessors) {
    accessors.put(view.type(), view.leaves().keySet());
    for (RowView part : view.parts().values()) {
      listAccessors(part, accessors);
    }
  }

  /** Finding a logger takes a new JVM longer than building a schedule. */
  private static System.Logger log() {
    return System.getLogger(Kernel.class.getName());
  }

  private synchronized OrRefusal<Dataflow> flow() {
    if (flow == null) {
      flow = attempt(method, () -> read(false));
    }
    return flow;
  }

  private synchronized OrRefusal<LaneLoop> lanes(Target vectors) {
    if (lanes == null) {
      lanes =
          flow().value() == null
              ? new OrRefusal<>(null, flow().refusal(), flow().advice())
              : attempt(method, () -> emit(vectors, Planner.STAGE_SIZE));
    }
    return lanes;
  }

  private LaneLoop emit(Target to, int stageSize) {
    Dataflow read = instrumented ? read(true) : Objects.requireNonNull(flow().value());
    return new LaneLoop(
        Planner.plan(read, to, stageSize), method.rows(), scalar, !method.lookups().isEmpty());
  }

  private synchronized Dataflow read(boolean setsProbes) {
    ClassFiles classes = new ClassFiles();
    Code code = code(method, classes);
    Dataflow read = MethodReader.read(method, code, classes, setsProbes, late);
    for (Column column : read.columns()) {
      if (column.stride() > Column.MAX_LANE_STRIDE) {
        throw new Refusal(
            "uses %s, whose rows are %s bytes apart (%s)"
                .formatted(column.name(), column.stride(), code.position(0)),
            "store that component split");
      }
    }
    return read;
  }

  private static Code code(RowMethod method, ClassFiles classes) {
    Code code = classes.method(method.owner(), method.name(), method.type());
    if (code == null || code.size() == 0) {
      throw new Refusal("has no bytecode that can be read");
    }
    return code;
  }

  /** The reference loop is always right, so not even a fault of the compiler stops a program. */
  private static <T> OrRefusal<T> attempt(RowMethod method, Supplier<T> step) {
    try {
      return new OrRefusal<>(step.get());
    } catch (Refusal refusal) {
      return new OrRefusal<>(null, refusal.reason(), refusal.advice());
    } catch (ExceptionInInitializerError usersOwn) {
      throw usersOwn;
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      log().log(Level.DEBUG, "Cannot compile " + method.owner().getName() + "." + method.name(), e);
      return new OrRefusal<>(null, "could not be compiled: " + e, "");
    }
  }
}
