package dev.gatun.render;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToLongFunction;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.Library;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.SharedLibrary;
import org.lwjgl.vulkan.VK;

/**
 * Stands between LWJGL and the real driver, to play one that misbehaves. It takes over the JVM's
 * Vulkan, so it needs a {@link Subprocess}.
 */
@SuppressWarnings("restricted")
final class FakeDriver {
  /** The calls that can be replaced, with their numbers of arguments. */
  private static final Map<String, Integer> CALLS =
      Map.of(
          "vkGetInstanceProcAddr", 2,
          "vkGetDeviceProcAddr", 2,
          "vkEnumerateInstanceLayerProperties", 2,
          "vkEnumerateInstanceExtensionProperties", 3,
          "vkGetPhysicalDeviceProperties", 2,
          "vkGetPhysicalDeviceSurfacePresentModesKHR", 4,
          "vkAllocateMemory", 4,
          "vkCreateSwapchainKHR", 4,
          "vkAcquireNextImageKHR", 6,
          "vkQueuePresentKHR", 2);

  /** Takes a call's arguments, each widened to 64 bits, and may pass them on. */
  interface Hook {
    long call(long[] arguments, ToLongFunction<long[]> real);
  }

  private final Map<String, Hook> hooks = new ConcurrentHashMap<>();
  private final Map<Long, Long> stubs = new ConcurrentHashMap<>();

  FakeDriver() {
    reset();
    Configuration.VULKAN_EXPLICIT_INIT.set(true);
    SharedLibrary loader = Library.loadNative(VK.class, "org.lwjgl.vulkan", "libvulkan.so.1");
    VK.create(name ->
        wrap(MemoryUtil.memASCII(MemoryUtil.memAddress(name)), loader.getFunctionAddress(name)));
  }

  void on(String call, Hook hook) {
    hooks.put(call, hook);
  }

  /** Behaves again. */
  void reset() {
    hooks.clear();
    Hook lookUp = (args, real) -> wrap(MemoryUtil.memASCII(args[1]), real.applyAsLong(args));
    on("vkGetInstanceProcAddr", lookUp);
    on("vkGetDeviceProcAddr", lookUp);
  }

  private long wrap(String name, long address) {
    Integer count = CALLS.get(name);
    return count == null || address == 0
        ? address
        : stubs.computeIfAbsent(address, _ -> stub(name, address, count));
  }

  private long stub(String name, long address, int count) {
    var signature =
        FunctionDescriptor.of(
            name.endsWith("ProcAddr") ? JAVA_LONG : JAVA_INT,
            Collections.nCopies(count, JAVA_LONG).toArray(MemoryLayout[]::new));
    Linker linker = Linker.nativeLinker();
    MethodHandle down =
        linker
            .downcallHandle(MemorySegment.ofAddress(address), signature)
            .asSpreader(long[].class, count);
    ToLongFunction<long[]> real =
        args -> {
          try {
            return (long) down.invoke(args);
          } catch (Throwable e) {
            throw new AssertionError(e);
          }
        };
    ToLongFunction<long[]> fake =
        args -> hooks.getOrDefault(name, (_, _) -> real.applyAsLong(args)).call(args, real);
    try {
      MethodHandle up =
          MethodHandles.publicLookup()
              .findVirtual(
                  ToLongFunction.class,
                  "applyAsLong",
                  MethodType.methodType(long.class, Object.class))
              .bindTo(fake)
              .asType(MethodType.methodType(long.class, long[].class))
              .asCollector(long[].class, count);
      return linker
          .upcallStub(
              MethodHandles.explicitCastArguments(up, signature.toMethodType()),
              signature,
              Arena.global())
          .address();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
