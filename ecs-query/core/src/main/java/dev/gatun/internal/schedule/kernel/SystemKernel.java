package dev.gatun.internal.schedule.kernel;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.gatun.error.GatunException;
import dev.gatun.error.SimdError;
import dev.gatun.simd.Footprint;
import dev.gatun.simd.Kernel;
import dev.gatun.simd.Runner;
import dev.gatun.simd.source.TurnBuffers;
import dev.gatun.spi.Loop;
import dev.gatun.spi.RowCursor;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.Each;
import dev.gatun.system.EachCell;
import dev.gatun.system.SimdMode;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The loop of one {@link Each} or {@link EachCell} system in one schedule. Thread-safe. */
public final class SystemKernel implements Loop {
  /** Kept with the user's class, so that a kernel is warmed up once and can be unloaded with it. */
  private static final ClassValue<Map<Method, Kernel>> KERNELS =
      new ClassValue<>() {
        @Override
        protected Map<Method, Kernel> computeValue(Class<?> owner) {
          return new ConcurrentHashMap<>();
        }
      };

  private static final ClassValue<Map<Method, Optional<Supplier<TurnBuffers>>>> TURN_LOOPS =
      new ClassValue<>() {
        @Override
        protected Map<Method, Optional<Supplier<TurnBuffers>>> computeValue(Class<?> owner) {
          return new ConcurrentHashMap<>();
        }
      };

  private final SystemDescriptor system;
  private final Runner runner;
  private final boolean overridable;
  private volatile @Nullable Receiver receiver;

  private record Receiver(Class<?> type, boolean overrides) {}

  private SystemKernel(SystemDescriptor system, Runner runner) {
    this.system = system;
    this.runner = runner;
    overridable = (system.method().getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0;
  }

  /**
   * Returns a system's loop.
   *
   * @throws GatunException if the system requires lanes and does something that they cannot
   */
  public static SystemKernel of(SystemDescriptor system, SimdMode mode) {
    Kernel kernel = kernel(system);
    Each.Simd wish = wishOf(system.method());
    if (wish == Each.Simd.NEVER) {
      return new SystemKernel(system, kernel.scalar("it is marked simd = NEVER"));
    }
    Optional<String> obstacle = wish == Each.Simd.REQUIRED ? kernel.obstacle() : Optional.empty();
    kernel.initializeClasses();
    if (obstacle.isPresent()) {
      throw SimdError.NOT_VECTORIZABLE.exception(
          "%s requires SIMD, but it %s. Change that code, move it to a system of its own, or drop simd = REQUIRED."
              .formatted(system, obstacle.get()));
    }
    return new SystemKernel(
        system,
        switch (mode) {
          case AUTO -> kernel.adaptive();
          case FORCE -> {
            // A small world would take minutes of ticks to get its loop compiled.
            kernel.warmUpAnyway();
            yield kernel.forced();
          }
          case OFF -> kernel.scalar("SIMD is off");
        });
  }

  /** Makes a system's scalar loop, unless this JVM has it. That initializes the system's class. */
  public static void prepare(SystemDescriptor system) {
    var _ = kernel(system);
  }

  /** Returns the buffers of a shuffled system, or null if it must work in place. */
  public static @Nullable TurnBuffers turnBuffersOf(SystemDescriptor system) {
    int modifiers = system.method().getModifiers();
    boolean fixed =
        (modifiers & (Modifier.STATIC | Modifier.FINAL)) != 0
            || Modifier.isFinal(system.method().getDeclaringClass().getModifiers());
    if (!fixed) {
      return null;
    }
    var loops = TURN_LOOPS.get(system.method().getDeclaringClass());
    if (!loops.containsKey(system.method())) {
      // Not under the map's lock: this runs the initializer of the user's class.
      loops.putIfAbsent(system.method(), Kernel.turnLoop(RowMethods.describe(system)));
    }
    return requireNonNull(loops.get(system.method())).map(Supplier::get).orElse(null);
  }

  /** Returns what a system may do with each of its views. */
  public static Footprint footprintOf(SystemDescriptor system) {
    return kernel(system).footprint();
  }

  private static Each.Simd wishOf(Method method) {
    Each each = method.getAnnotation(Each.class);
    return each != null ? each.simd() : method.getAnnotation(EachCell.class).simd();
  }

  private static Kernel kernel(SystemDescriptor system) {
    Map<Method, Kernel> kernels = KERNELS.get(system.method().getDeclaringClass());
    Kernel known = kernels.get(system.method());
    if (known != null) {
      return known;
    }
    // Not under the map's lock: this runs the initializer of the user's class.
    Loop reference = system.loop();
    Kernel made =
        new Kernel(
            RowMethods.describe(system),
            (arguments, cursor, from, to) ->
                reference.run(arguments, (RowCursor) cursor, from, to));
    return requireNonNullElse(kernels.putIfAbsent(system.method(), made), made);
  }

  @Override
  public void run(@Nullable Object[] arguments, RowCursor rows, int from, int to) throws Exception {
    if (isOverridden(arguments)) {
      system.loop().run(arguments, rows, from, to);
    } else {
      runner.run(arguments, rows, from, to);
    }
  }

  /** Returns the number of rows below which {@link #runChunks} should have a chunk, or zero. */
  public int smallChunk(@Nullable Object[] arguments) {
    return isOverridden(arguments) ? 0 : runner.smallChunk();
  }

  /**
   * Runs small chunks whole.
   *
   * @param next moves the cursor to a chunk and returns its rows, or returns zero to stop
   */
  public void runChunks(@Nullable Object[] arguments, RowCursor rows, IntSupplier next)
      throws Exception {
    runner.runChunks(arguments, rows, next);
  }

  private boolean isOverridden(@Nullable Object[] arguments) {
    return overridable && overrides(requireNonNull(arguments[arguments.length - 1]).getClass());
  }

  /** Emitted loops hold the annotated method's code, which a subclass may have replaced. */
  private boolean overrides(Class<?> type) {
    Receiver known = receiver;
    if (known == null || known.type() != type) {
      Method method = system.method();
      boolean overrides =
          Stream.<Class<?>>iterate(
                  type, t -> t != null && t != method.getDeclaringClass(), Class::getSuperclass)
              .flatMap(t -> Stream.of(t.getDeclaredMethods()))
              .anyMatch(other -> other.getName().equals(method.getName()));
      known = new Receiver(type, overrides);
      receiver = known;
    }
    return known.overrides();
  }

  private boolean isOverridden() {
    Receiver known = receiver;
    return known != null && known.overrides();
  }

  /** Takes note of a run's time, in a schedule with so many threads. That pays for a warm-up. */
  public void spent(long nanos, int threads) {
    runner.spent(nanos, threads);
  }

  /** Returns whether the loop is too new to gain from threads. */
  public boolean isYoung() {
    return runner.isYoung();
  }

  /** Returns whether rows now run on lanes. */
  public boolean isVectorized() {
    return !isOverridden() && runner.isVectorized();
  }

  /** Says which path rows now take, and if that is the scalar one, why. */
  public String explain() {
    return isOverridden() ? "scalar, because a subclass overrides it" : runner.explain();
  }

  /** Starts the warm-up if need be, and returns whether the path is settled in time. */
  public boolean awaitWarmUp(Duration timeout) throws InterruptedException {
    return runner.awaitWarmUp(timeout);
  }
}
