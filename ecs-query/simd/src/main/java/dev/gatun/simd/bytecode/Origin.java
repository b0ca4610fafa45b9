package dev.gatun.simd.bytecode;

import java.security.CodeSource;
import java.util.Objects;

/** Whose code a class is, which decides how much of it a report mentions. */
public enum Origin {
  /** Its lines mean something to the user. */
  USER,
  /** Another library's, or a generated view's: the call is named, and what it does. */
  LIBRARY,
  /** The JDK's or Gatun's: only the call is named. */
  PLATFORM;

  private static final String GATUN = "dev.gatun.";

  /** Classifies a class that a system of {@code user} reaches. */
  public static Origin of(Class<?> type, Class<?> user) {
    if (isJdk(type)) {
      return PLATFORM;
    }
    boolean beside = Objects.equals(source(type), source(user));
    // A shaded jar has Gatun beside the user's code, and Gatun's own programs share its prefix.
    if (type.getName().startsWith(GATUN) && !(beside && user.getName().startsWith(GATUN))) {
      return PLATFORM;
    }
    return beside ? USER : LIBRARY;
  }

  public static boolean isJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
  }

  private static String source(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    return source == null ? "" : String.valueOf(source.getLocation());
  }
}
