package dev.gatun.simd;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.bytecode.Probes;
import dev.gatun.simd.copy.CopiedLoop;
import dev.gatun.simd.flow.Dataflow;
import dev.gatun.simd.flow.Refusal;
import dev.gatun.simd.plan.Planner;
import dev.gatun.simd.plan.Target;
import dev.gatun.simd.read.MethodReader;
import dev.gatun.simd.run.LaneLoop;
import dev.gatun.simd.run.Machine;
import dev.gatun.simd.run.WarmUp;
import dev.gatun.simd.source.Column;
import dev.gatun.simd.source.RowLoop;
import dev.gatun.simd.source.RowMethod;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The loops of one method. Keep one for each method in the JVM, so that it is compiled and warmed
 * up once. Thread-safe.
 */
public final class Kernel {
  private static final System.Logger LOG = System.getLogger(Kernel.class.getName());
  private static final AtomicBoolean HINTED = new AtomicBoolean();

  /** A result, or else the reason why there is none, as a phrase that follows "it". */
  record Attempt<T>(@Nullable T value, String refusal, String advice) {
    Attempt(T value) {
      this(value, "", "");
    }
  }

  private final RowMethod method;
  private final @Nullable Target target;
  private final boolean instrumented;
  private final RowLoop scalar;
  private final String scalarNote;
  private @Nullable Attempt<Dataflow> flow;
  private @Nullable Attempt<LaneLoop> lanes;
  private @Nullable Footprint footprint;
  private volatile @Nullable WarmUp warmUp;

  /**
   * Prepares the scalar loop, and initializes the method's class.
   *
   * @param reference calls the method itself; it runs if no other loop can
   */
  public Kernel(RowMethod method, RowLoop reference) {
    this(method, reference, Machine.target().orElse(null));
  }

  Kernel(RowMethod method, RowLoop reference, @Nullable Target target) {
    this.method = method;
    this.target = target;
    ClassFiles classes = new ClassFiles();
    instrumented = Probes.sourceIn(method.owner()) != null;
    // Breakpoints and probes are in the method itself.
    Attempt<RowLoop> copy =
        Machine.isDebugged() || instrumented
            ? new Attempt<>(reference)
            : attempt(() -> CopiedLoop.of(method, code(classes), classes));
    scalar = Objects.requireNonNullElse(copy.value(), reference);
    scalarNote =
        copy.value() == null ? "; called and not copied, because it " + copy.refusal() : "";
  }

  /**
   * Returns why the method itself can never run on lanes, as a phrase that follows "it". The first
   * call initializes all the classes that lanes will need.
   */
  public Optional<String> obstacle() {
    Attempt<Dataflow> read = flow();
    return read.value() == null ? Optional.of(read.refusal() + read.advice()) : Optional.empty();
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
    return new Runner(this, null, false, reason);
  }

  /** Returns a loop that uses lanes once they are warm and for as long as they pay. */
  public Runner adaptive() {
    return runner(false);
  }

  /** Returns a loop that uses lanes from the first call, if the method can. */
  public Runner forced() {
    return runner(true);
  }

  /** Starts the warm-up that a forced loop does without, if there is a vector loop. */
  public void warmUpAnyway() {
    var _ = adaptive();
  }

  private Runner runner(boolean forced) {
    if (Machine.isDebugged()) {
      return scalar("a debugger is attached");
    }
    if (target == null) {
      if (!HINTED.getAndSet(true)) {
        LOG.log(
            Level.INFO,
            "Systems run as scalar code. For SIMD, start Java with --add-modules jdk.incubator.vector");
      }
      return scalar("Java was started without --add-modules jdk.incubator.vector");
    }
    Attempt<LaneLoop> emitted = lanes(target);
    if (emitted.value() == null) {
      return scalar("it " + emitted.refusal() + emitted.advice());
    }
    if (!forced && instrumented && code(new ClassFiles()).probes().isEmpty()) {
      return scalar("a coverage agent has added probes that lanes would not set");
    }
    if (!forced) {
      rewarm(null);
    }
    return new Runner(this, emitted.value(), forced, "");
  }

  RowLoop scalarLoop() {
    return scalar;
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

  WarmUp warmUp() {
    return Objects.requireNonNull(warmUp);
  }

  /** Starts a warm-up, unless another thread has already replaced the one that is out of date. */
  synchronized void rewarm(@Nullable WarmUp outdated) {
    if (Objects.equals(warmUp, outdated)) {
      warmUp = WarmUp.start(laneLoop(), () -> emit(Target.SCALAR));
    }
  }

  private synchronized Attempt<Dataflow> flow() {
    if (flow == null) {
      flow = attempt(() -> read(false));
    }
    return flow;
  }

  private synchronized Attempt<LaneLoop> lanes(Target vectors) {
    if (lanes == null) {
      lanes =
          flow().value() == null
              ? new Attempt<>(null, flow().refusal(), flow().advice())
              : attempt(() -> emit(vectors));
    }
    return lanes;
  }

  private LaneLoop emit(Target to) {
    Dataflow read = instrumented ? read(true) : Objects.requireNonNull(flow().value());
    return new LaneLoop(Planner.plan(read, to), method.rows(), scalar);
  }

  private Dataflow read(boolean setsProbes) {
    ClassFiles classes = new ClassFiles();
    Code code = code(classes);
    Dataflow read = MethodReader.read(method, code, classes, setsProbes);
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

  private Code code(ClassFiles classes) {
    Code code = classes.method(method.owner(), method.name(), method.type());
    if (code == null || code.size() == 0) {
      throw new Refusal("has no bytecode that can be read");
    }
    return code;
  }

  /** The reference loop is always right, so not even a fault of the compiler stops a program. */
  private <T> Attempt<T> attempt(Supplier<T> step) {
    try {
      return new Attempt<>(step.get());
    } catch (Refusal refusal) {
      return new Attempt<>(null, refusal.reason(), refusal.advice());
    } catch (ExceptionInInitializerError usersOwn) {
      throw usersOwn;
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      LOG.log(Level.DEBUG, "Cannot compile " + method.owner().getName() + "." + method.name(), e);
      return new Attempt<>(null, "could not be compiled: " + e, "");
    }
  }
}
