package dev.gatun.embed.internal.abi;

import dev.gatun.embed.internal.raw.NativeCalls;
import dev.gatun.embed.internal.state.LastError;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives C the functions of gatun.h by name. {@code gatun_spawn_many} is the static method {@code
 * spawnMany} of one of the classes here, with what it throws turned into a status.
 */
public final class Exports {
  private static final List<Class<?>> OWNERS =
      List.of(
          StartFunctions.class,
          WorldFunctions.class,
          ComponentFunctions.class,
          EntityFunctions.class,
          ResourceAndEventFunctions.class,
          QueryFunctions.class,
          SystemFunctions.class);

  private static final String PREFIX = "gatun_";
  private static final Map<String, Long> STUBS = new ConcurrentHashMap<>();

  private Exports() {}

  /** Returns the address of {@code gatun_function}. The C library calls this through JNI. */
  public static long connect() {
    return stub("gatun_function");
  }

  /** A stub takes milliseconds to make, so each is made when it is first needed. */
  static long stub(String name) {
    Long stub = STUBS.computeIfAbsent(name, Exports::newStub);
    return stub == null ? 0 : stub;
  }

  private static @Nullable Long newStub(String name) {
    Method method = methodFor(name);
    try {
      return method == null ? null : NativeCalls.upcall(catching(method));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }

  /** An exception that leaves an upcall ends the process, so it becomes a status or NULL. */
  private static MethodHandle catching(Method method) throws ReflectiveOperationException {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    MethodHandle function = lookup.unreflect(method);
    if (method.getReturnType() == void.class) {
      function = MethodHandles.filterReturnValue(function, MethodHandles.zero(int.class));
    }
    MethodType type = MethodType.methodType(function.type().returnType(), Throwable.class);
    MethodHandle handler =
        type.returnType() == int.class
            ? lookup.findStatic(LastError.class, "record", type)
            : MethodHandles.empty(type);
    return MethodHandles.catchException(function, Throwable.class, handler);
  }

  private static @Nullable Method methodFor(String name) {
    return OWNERS.stream()
        .flatMap(owner -> Stream.of(owner.getDeclaredMethods()))
        .filter(method -> !Modifier.isPrivate(method.getModifiers()))
        .filter(method ->
            name.equals(
                PREFIX + method.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT)))
        .findAny()
        .orElse(null);
  }
}
