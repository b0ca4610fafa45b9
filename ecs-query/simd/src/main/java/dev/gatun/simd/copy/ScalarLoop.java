package dev.gatun.simd.copy;

import static java.util.Objects.requireNonNull;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.flow.Refusal;
import dev.gatun.simd.run.Background;
import dev.gatun.simd.source.RowLoop;
import dev.gatun.simd.source.RowMethod;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.AccessFlag;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs rows through a copy of the user's method. That works on buffers at first, which is fast long
 * before the JIT is done. A loop that has run for long gets a second copy, which works in place:
 * for short runs, and for long ones if it is faster, as it is where memory is the limit.
 */
public final class ScalarLoop implements ChunkLoop {
  /** A short run counts as so many rows, as that is where working in place gains most. */
  private static final int SHORT_RUN_WEIGHT = 2048;

  /** So many rows take some twenty times as long as compiling a loop that works in place. */
  private static final long ROWS_TO_BUFFER = 1 << 28;

  private record Both(ChunkLoop inPlace, Race race) {}

  private final RowMethod method;
  private final Lookup inside;
  private final RowLoop buffered;
  private final AtomicBoolean requested = new AtomicBoolean();
  private volatile @Nullable Both both;

  /** Threads may lose each other's counts, which only puts off the second copy. */
  private long rowsLeft = ROWS_TO_BUFFER;

  private ScalarLoop(RowMethod method, Lookup inside, RowLoop buffered) {
    this.method = method;
    this.inside = inside;
    this.buffered = buffered;
  }

  /**
   * Defines the loop of a method, and initializes the method's class.
   *
   * @throws Refusal if the method cannot be copied
   */
  public static RowLoop of(RowMethod method, Code source, ClassFiles classes) {
    if (source.has(AccessFlag.SYNCHRONIZED)) {
      throw new Refusal("is synchronized");
    }
    try {
      Lookup inside = MethodHandles.privateLookupIn(method.owner(), method.lookup());
      inside.ensureInitialized(method.owner());
      RowLoop buffered = BufferedLoop.of(method, source, inside, classes);
      return buffered == null
          ? InPlaceLoop.of(method, source, inside, classes)
          : new ScalarLoop(method, inside, buffered);
    } catch (ReflectiveOperationException e) {
      throw new Refusal("is out of reach: " + e.getMessage());
    }
  }

  @Override
  public void run(@Nullable Object[] arguments, Object cursor, int from, int to) throws Exception {
    Both loops = both;
    if (loops == null) {
      rowsLeft -= to - from < SMALL_CHUNK ? SHORT_RUN_WEIGHT : to - from;
      if (rowsLeft < 0 && !requested.getAndSet(true)) {
        Background.run(this::addInPlace);
      }
      buffered.run(arguments, cursor, from, to);
    } else if (to - from < SMALL_CHUNK) {
      loops.inPlace().run(arguments, cursor, from, to);
    } else {
      loops.race().run(arguments, cursor, from, to);
    }
  }

  @Override
  public boolean takesChunks() {
    return both != null;
  }

  @Override
  public void runChunks(@Nullable Object[] arguments, Object cursor, IntSupplier next)
      throws Exception {
    requireNonNull(both).inPlace().runChunks(arguments, cursor, next);
  }

  /** Defines the copy that works in place. If that fails, the buffers go on serving all runs. */
  public void addInPlace() {
    try {
      ClassFiles classes = new ClassFiles();
      Code code = requireNonNull(classes.method(method.owner(), method.name(), method.type()));
      ChunkLoop inPlace = InPlaceLoop.of(method, code, inside, classes);
      both = new Both(inPlace, new Race(buffered, inPlace));
    } catch (ReflectiveOperationException | RuntimeException | LinkageError _) {
      rowsLeft = Long.MAX_VALUE;
    }
  }
}
