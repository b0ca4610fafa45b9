package dev.gatun.simd.run;

import com.sun.management.ThreadMXBean;
import dev.gatun.simd.plan.Target;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;

/** What this JVM offers. */
public final class Machine {
  private static final String VECTOR_MODULE = "jdk.incubator.vector";
  private static final int MAX_BITS = 512;
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final boolean DEBUGGED =
      ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
          .anyMatch(option -> option.matches("-(agentlib:|Xrun|agentpath:.*)jdwp.*"));
  private static final Optional<Target> TARGET =
      ModuleLayer.boot().findModule(VECTOR_MODULE).map(Machine::probe);

  private Machine() {}

  /** Returns the widest vectors, or nothing if the JVM was started without the Vector API. */
  public static Optional<Target> target() {
    return TARGET;
  }

  /** Returns whether the JVM was started with the debugger's agent. */
  public static boolean isDebugged() {
    return DEBUGGED;
  }

  /** Returns the heap bytes that this thread has allocated, or a constant if that is not known. */
  static long allocatedBytes() {
    return THREADS.isThreadAllocatedMemorySupported()
        ? THREADS.getCurrentThreadAllocatedBytes()
        : 0;
  }

  /** Returns this thread's processor time, or the clock's if that is not known. */
  static long threadNanos() {
    return THREADS.isCurrentThreadCpuTimeSupported() && THREADS.isThreadCpuTimeEnabled()
        ? THREADS.getCurrentThreadCpuTime()
        : System.nanoTime();
  }

  /** Returns the time that the JIT has worked, or a constant if that is not known. */
  static long compilerMillis() {
    CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
    return compiler != null && compiler.isCompilationTimeMonitoringSupported()
        ? compiler.getTotalCompilationTime()
        : 0;
  }

  private static Target probe(Module vectors) {
    Machine.class.getModule().addReads(vectors);
    try {
      Class<?> shapes = Class.forName(VECTOR_MODULE + ".VectorShape");
      Object shape = shapes.getMethod("preferredShape").invoke(null);
      int bits = (int) shapes.getMethod("vectorBitSize").invoke(shape);
      boolean x86 = List.of("amd64", "x86_64").contains(System.getProperty("os.arch"));
      return new Target(
          Math.clamp(Integer.highestOneBit(bits), 128, MAX_BITS), !x86 || bits >= 512);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The Vector API is not the one of JDK 25.", e);
    }
  }
}
