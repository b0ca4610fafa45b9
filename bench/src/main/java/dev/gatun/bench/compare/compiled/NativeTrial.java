package dev.gatun.bench.compare.compiled;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import dev.gatun.bench.compare.job.Inputs;
import dev.gatun.bench.compare.job.Trial;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;

/** A trial behind the functions of {@code peer.h}. */
@SuppressWarnings("restricted")
public final class NativeTrial implements Trial {
  /** The system property that names the folder of {@link NativeBuild}. */
  public static final String FOLDER = "gatun.bench.peers";

  private static final MethodHandle WITH_TRIAL =
      Linker.nativeLinker().downcallHandle(FunctionDescriptor.ofVoid(ADDRESS));

  private final SymbolLookup library;
  private final MemorySegment trial;
  private final MemorySegment run;
  private final int entities;

  /** Opens the trial that {@code peer_open} knows by this name. */
  public NativeTrial(String contestant, String name, int entities) {
    Path folder =
        Path.of(requireNonNull(System.getProperty(FOLDER), "Native peers run only with --compare"));
    this.library =
        SymbolLookup.libraryLookup(NativeBuild.library(folder, contestant), Arena.global());
    this.run = library.findOrThrow("peer_run");
    this.entities = entities;
    try (Arena arena = Arena.ofConfined()) {
      this.trial =
          (MemorySegment)
              call(
                  "peer_open",
                  FunctionDescriptor.of(ADDRESS, ADDRESS, JAVA_INT, ADDRESS, ADDRESS),
                  arena.allocateFrom(name),
                  entities,
                  arena.allocateFrom(JAVA_FLOAT, Inputs.particles(entities)),
                  arena.allocateFrom(JAVA_INT, Inputs.shuffled(entities)));
    }
    if (trial.address() == 0) {
      throw new IllegalArgumentException(contestant + " has no trial named " + name);
    }
  }

  @Override
  public void prepare() {
    call(library.findOrThrow("peer_prepare"));
  }

  @Override
  public void run() {
    call(run);
  }

  @Override
  public float[] runAndReport() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment report = arena.allocate(JAVA_FLOAT, 6L * entities + 6);
      long count =
          (long)
              call(
                  "peer_run_and_report",
                  FunctionDescriptor.of(JAVA_LONG, ADDRESS, ADDRESS),
                  trial,
                  report);
      return report.asSlice(0, count * Float.BYTES).toArray(JAVA_FLOAT);
    }
  }

  @Override
  public void close() {
    call(library.findOrThrow("peer_close"));
  }

  private void call(MemorySegment function) {
    try {
      WITH_TRIAL.invokeExact(function, trial);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  private Object call(String name, FunctionDescriptor type, Object... arguments) {
    try {
      return Linker.nativeLinker()
          .downcallHandle(library.findOrThrow(name), type)
          .invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }
}
