package dev.gatun.embed.internal.raw;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.Map;

/**
 * Calls C functions, and makes Java ones callable. Pointers travel as {@code long}s, which need no
 * objects.
 */
@SuppressWarnings("restricted") // Safety: gatun.h fixes the signature of each function pointer.
public final class NativeCalls {
  private static final Map<Class<?>, MemoryLayout> LAYOUTS =
      Map.of(
          int.class,
          JAVA_INT,
          long.class,
          JAVA_LONG,
          double.class,
          ValueLayout.JAVA_DOUBLE,
          boolean.class,
          ValueLayout.JAVA_BOOLEAN);

  private static final MethodHandle SYSTEM = downcall(int.class, long.class, long.class);

  private NativeCalls() {}

  /** Calls a {@code gatun_system_fn}, without allocating. */
  public static int system(MemorySegment function, long run, long user) {
    try {
      return (int) SYSTEM.invokeExact(function, run, user);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  /** Calls a function through a handle from {@link #downcall}. A void one returns zero. */
  public static long call(MethodHandle signature, long function, Object... arguments) {
    Object[] all = new Object[arguments.length + 1];
    all[0] = MemorySegment.ofAddress(function);
    System.arraycopy(arguments, 0, all, 1, arguments.length);
    try {
      return signature.invokeWithArguments(all) instanceof Number result ? result.longValue() : 0;
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  /** Returns a handle that takes the function first. */
  public static MethodHandle downcall(Class<?> result, Class<?>... parameters) {
    return Linker.nativeLinker()
        .downcallHandle(descriptorOf(MethodType.methodType(result, parameters)));
  }

  /** Returns a function pointer that lives as long as the process. The handle must never throw. */
  public static long upcall(MethodHandle target) {
    return Linker.nativeLinker()
        .upcallStub(target, descriptorOf(target.type()), Arena.global())
        .address();
  }

  private static FunctionDescriptor descriptorOf(MethodType type) {
    MemoryLayout[] parameters =
        type.parameterList().stream().map(LAYOUTS::get).toArray(MemoryLayout[]::new);
    MemoryLayout result = LAYOUTS.get(type.returnType());
    return result == null
        ? FunctionDescriptor.ofVoid(parameters)
        : FunctionDescriptor.of(result, parameters);
  }

  private static RuntimeException unchecked(Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return thrown instanceof RuntimeException runtime ? runtime : new IllegalStateException(thrown);
  }
}
