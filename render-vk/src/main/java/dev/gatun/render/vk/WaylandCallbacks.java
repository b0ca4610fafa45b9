package dev.gatun.render.vk;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.render.error.RenderError;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.function.DoubleConsumer;

/** The callbacks of {@code wl_surface.frame}, for which neither GLFW nor Vulkan has a call. */
@SuppressWarnings("restricted")
public final class WaylandCallbacks implements FrameCallbacks, Owned {
  private static final int FRAME_OPCODE = 3;

  private final Arena arena = Arena.ofConfined();
  private final long surface;
  private final DoubleConsumer dispatch;
  private final MethodHandle send;
  private final MethodHandle listen;
  private final MethodHandle destroy;
  private final MemorySegment callbackInterface;
  private final MemorySegment arguments = arena.allocate(JAVA_LONG);
  private final MemorySegment listener;
  private long callback;
  private boolean called;

  /**
   * Serves a {@code wl_surface}, which must outlive this.
   *
   * @param dispatch handles the display's events, waiting at most so many seconds for one
   */
  public WaylandCallbacks(long surface, DoubleConsumer dispatch) {
    this.surface = surface;
    this.dispatch = dispatch;
    // Safety: the signatures are those of wayland-client-core.h, with pointers as 64-bit numbers.
    Linker linker = Linker.nativeLinker();
    SymbolLookup library = SymbolLookup.libraryLookup("libwayland-client.so.0", arena);
    callbackInterface = library.findOrThrow("wl_callback_interface");
    send =
        linker.downcallHandle(
            library.findOrThrow("wl_proxy_marshal_array_constructor"),
            FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_INT, ADDRESS, ADDRESS));
    listen =
        linker.downcallHandle(
            library.findOrThrow("wl_proxy_add_listener"),
            FunctionDescriptor.of(JAVA_INT, JAVA_LONG, ADDRESS, ADDRESS));
    destroy =
        linker.downcallHandle(
            library.findOrThrow("wl_proxy_destroy"), FunctionDescriptor.ofVoid(JAVA_LONG));
    var signature = FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, JAVA_INT);
    try {
      MethodHandle done = MethodHandles.lookup().bind(this, "done", signature.toMethodType());
      listener = arena.allocateFrom(ADDRESS, linker.upcallStub(done, signature, arena));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  @SuppressWarnings({"UnusedMethod", "UnusedVariable"}) // libwayland calls it.
  private void done(long data, long proxy, int millis) {
    called = true;
  }

  @Override
  public void request() {
    if (awaited()) {
      return;
    }
    cancel();
    try {
      callback = (long) send.invokeExact(surface, FRAME_OPCODE, arguments, callbackInterface);
      if (callback != 0) {
        int _ = (int) listen.invokeExact(callback, listener, MemorySegment.NULL);
      }
    } catch (Throwable e) {
      throw RenderError.NO_DISPLAY.exception("wl_surface.frame failed: " + e, e);
    }
  }

  @Override
  public boolean await(long nanos) {
    long deadline = System.nanoTime() + nanos;
    for (long left = nanos; awaited() && left > 0; left = deadline - System.nanoTime()) {
      dispatch.accept(left / 1e9);
    }
    return !awaited();
  }

  private boolean awaited() {
    return callback != 0 && !called;
  }

  @Override
  public void cancel() {
    long proxy = callback;
    callback = 0;
    called = false;
    if (proxy != 0) {
      try {
        destroy.invokeExact(proxy);
      } catch (Throwable e) {
        throw RenderError.NO_DISPLAY.exception("wl_proxy_destroy failed: " + e, e);
      }
    }
  }

  @Override
  public void close() {
    cancel();
    arena.close();
  }
}
