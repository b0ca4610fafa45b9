package dev.gatun.embed.internal.abi;

import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.raw.NativeCalls;
import dev.gatun.embed.internal.raw.Pointers;
import dev.gatun.embed.internal.state.LastError;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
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
          WorldFunctions.class,
          ComponentFunctions.class,
          EntityFunctions.class,
          TreeFunctions.class,
          ResourceAndEventFunctions.class,
          QueryFunctions.class,
          SystemFunctions.class,
          Logging.class);

  private static final String PREFIX = "gatun_";
  private static final Map<String, Long> STUBS = new ConcurrentHashMap<>();

  private Exports() {}

  /** Returns the address of {@code gatun_function}. The C library calls this through JNI. */
  public static long connect() {
    return stub("gatun_function");
  }

  /** A stub takes milliseconds to make, so each is made when it is first needed. */
  private static long stub(String name) {
    Long stub = STUBS.computeIfAbsent(name, Exports::newStub);
    return stub == null ? 0 : stub;
  }

  private static @Nullable Long newStub(String name) {
    try {
      MethodHandle handle = find(name);
      return handle == null ? null : NativeCalls.upcall(handle);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }

  private static @Nullable MethodHandle find(String name) throws ReflectiveOperationException {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    MethodHandle record =
        lookup.findStatic(
            LastError.class, "record", MethodType.methodType(int.class, Throwable.class));
    MethodHandle nothing = MethodHandles.empty(MethodType.methodType(long.class, Throwable.class));
    return switch (name) {
      case "gatun_function" ->
          catching(
              lookup.findStatic(
                  Exports.class, "function", MethodType.methodType(long.class, long.class)),
              nothing);
      case "gatun_error" ->
          catching(
              lookup.findStatic(LastError.class, "address", MethodType.methodType(long.class)),
              nothing);
      case "gatun_fail" ->
          catching(
              lookup.findStatic(
                  Exports.class, "fail", MethodType.methodType(int.class, long.class)),
              record);
      default -> {
        Method method = methodFor(name);
        yield method == null
            ? null
            : catching(
                MethodHandles.filterReturnValue(
                    lookup.unreflect(method), MethodHandles.zero(int.class)),
                record);
      }
    };
  }

  /** An exception that leaves an upcall ends the process. */
  private static MethodHandle catching(MethodHandle function, MethodHandle handler) {
    return MethodHandles.catchException(function, Throwable.class, handler);
  }

  private static @Nullable Method methodFor(String name) {
    return OWNERS.stream()
        .flatMap(owner -> Stream.of(owner.getDeclaredMethods()))
        .filter(method -> !java.lang.reflect.Modifier.isPrivate(method.getModifiers()))
        .filter(method ->
            name.equals(
                PREFIX + method.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT)))
        .findAny()
        .orElse(null);
  }

  static long function(long name) {
    return stub(Pointers.text(name, "name"));
  }

  static int fail(long message) {
    return LastError.record(EmbedError.CALLBACK_FAILED.number(), Pointers.text(message, "message"));
  }
}
