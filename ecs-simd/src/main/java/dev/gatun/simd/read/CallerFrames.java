package dev.gatun.simd.read;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Puts the user's frames back into the stack trace of a call that was put off. */
final class CallerFrames {
  private CallerFrames() {}

  static MethodHandle add(MethodHandle voidCall, List<StackTraceElement> frames) {
    try {
      MethodType type = MethodType.methodType(void.class, List.class, RuntimeException.class);
      MethodHandle rethrow = MethodHandles.lookup().findStatic(CallerFrames.class, "rethrow", type);
      return MethodHandles.catchException(voidCall, RuntimeException.class, rethrow.bindTo(frames));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  static void rethrow(List<StackTraceElement> frames, RuntimeException failure) {
    List<StackTraceElement> trace = new ArrayList<>(Arrays.asList(failure.getStackTrace()));
    int outside = new Throwable().getStackTrace().length - 1;
    trace.addAll(Math.max(0, trace.size() - outside), frames);
    failure.setStackTrace(trace.toArray(StackTraceElement[]::new));
    throw failure;
  }
}
