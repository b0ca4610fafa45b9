package dev.gatun.simd.run;

import dev.gatun.simd.plan.Target;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;

/** What this JVM offers. */
public final class Jvm {
  private static final String VECTOR_MODULE = "jdk.incubator.vector";
  private static final int MAX_BITS = 512;

  // Each of these takes a new JVM ten milliseconds or more, so it waits until it is needed.
  private static final class Options {
    static final boolean DEBUGGED = hasDebuggerOption();
  }

  private static final class Vectors {
    static final Optional<Target> TARGET =
        ModuleLayer.boot().findModule(VECTOR_MODULE).map(Jvm::probe);
  }

  private Jvm() {}

  /** Returns the widest vectors, or nothing if the JVM was started without the Vector API. */
  public static Optional<Target> target() {
    return Vectors.TARGET;
  }

  /** Returns whether the JVM was started with the debugger's agent. */
  public static boolean isDebugged() {
    return Options.DEBUGGED;
  }

  /**
   * Returns whether this thread is initializing a class. Its fields may still be unset, and another
   * thread that needed it would wait.
   */
  public static boolean isInInitializer() {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (frame.getMethodName().equals("<clinit>")) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasDebuggerOption() {
    for (String option : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
      if (option.contains("jdwp") && option.matches("-(agentlib:|Xrun|agentpath:.*)jdwp.*")) {
        return true;
      }
    }
    return false;
  }

  private static Target probe(Module vectors) {
    Jvm.class.getModule().addReads(vectors);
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
