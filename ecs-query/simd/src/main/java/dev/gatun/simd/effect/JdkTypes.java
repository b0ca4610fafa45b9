package dev.gatun.simd.effect;

import dev.gatun.simd.bytecode.Origin;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** The types whose use is no race. */
final class JdkTypes {
  private static final List<String> LOGGING =
      List.of(
          "java.lang.System$Logger",
          "java.util.logging.",
          "jdk.jfr.",
          "ch.qos.logback.",
          "com.google.common.flogger.",
          "org.apache.commons.logging.",
          "org.apache.log4j.",
          "org.apache.logging.",
          "org.jboss.logging.",
          "org.slf4j.",
          "org.tinylog.");

  private static final Set<Class<?>> UNSHARED =
      Set.of(
          String.class,
          Boolean.class,
          Byte.class,
          Character.class,
          Short.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class,
          Class.class,
          ThreadLocal.class,
          InheritableThreadLocal.class,
          ScopedValue.class);

  private JdkTypes() {}

  /** Returns whether a type is the program's or a library's, and not the JDK's or an array. */
  static boolean isOfProgram(Class<?> type) {
    return !type.isArray() && !Origin.isJdk(type);
  }

  static boolean isOfStreams(Class<?> type) {
    return type.getPackageName().equals("java.util.stream");
  }

  static boolean isLogging(Class<?> type) {
    if (type == PrintStream.class || type == PrintWriter.class) {
      return true;
    }
    for (String prefix : LOGGING) {
      if (type.getName().startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether neither an object of a type nor anything that it gives can be raced for. */
  static boolean sharesNothing(Class<?> type) {
    return UNSHARED.contains(type)
        || type.getName().startsWith("java.lang.invoke.")
        || isLogging(type);
  }

  /** Atomics, adders, locks and concurrent collections. What they hold may still be raced for. */
  static boolean isThreadSafe(Class<?> type) {
    return type.getName().startsWith("java.util.concurrent.")
        || type.getName().startsWith("java.util.Collections$Synchronized");
  }

  /**
   * Returns whether a factory, such as {@code Collections.synchronizedList}, returns such a type.
   */
  static boolean makesThreadSafe(Class<?> owner, String method) {
    return isThreadSafe(owner) || (owner == Collections.class && method.startsWith("synchronized"));
  }
}
