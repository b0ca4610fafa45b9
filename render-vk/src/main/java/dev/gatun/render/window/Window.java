package dev.gatun.render.window;

import static org.lwjgl.glfw.GLFW.*;

import dev.gatun.error.GatunException;
import dev.gatun.render.error.RenderError;
import dev.gatun.render.input.InputEvent;
import dev.gatun.render.input.InputEvent.Kind;
import dev.gatun.render.input.Key;
import dev.gatun.render.vk.Drivers;
import dev.gatun.render.vk.FrameCallbacks;
import dev.gatun.render.vk.Instance;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.vk.VkResults;
import dev.gatun.render.vk.WaylandCallbacks;
import java.util.ArrayDeque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.glfw.Callbacks;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.glfw.GLFWNativeWayland;
import org.lwjgl.glfw.GLFWVulkan;
import org.lwjgl.system.Platform;
import org.lwjgl.vulkan.KHRSurface;
import org.lwjgl.vulkan.VK;

/** A resizable window that queues its input. All sizes and positions are in framebuffer pixels. */
public final class Window implements Owned {
  private static final double MINIMIZED_NAP_SECONDS = 0.05;

  private final long handle;
  private final @Nullable WaylandCallbacks callbacks;
  private final ArrayDeque<InputEvent> events = new ArrayDeque<>();
  private final int[] first = {0};
  private final int[] second = {0};
  private int width;
  private int height;
  private float pixelsPerUnit = 1;
  private float contentScale = 1;
  private float cursorX;
  private float cursorY;
  private int modifiers;

  /** Opens a window, or throws {@link RenderError#NO_DISPLAY}. */
  public Window(String title, int width, int height) {
    Drivers.load();
    if (!start()) {
      throw noDisplay();
    }
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    handle = glfwCreateWindow(width, height, title, 0, 0);
    if (handle == 0) {
      throw noDisplay();
    }
    callbacks =
        glfwGetPlatform() == GLFW_PLATFORM_WAYLAND
            ? new WaylandCallbacks(
                GLFWNativeWayland.glfwGetWaylandWindow(handle), GLFW::glfwWaitEventsTimeout)
            : null;
    listen();
    measure();
    float[] scale = {1};
    glfwGetWindowContentScale(handle, scale, null);
    contentScale = scale[0];
    double[] x = {0};
    double[] y = {0};
    glfwGetCursorPos(handle, x, y);
    moved(x[0], y[0]);
  }

  /** Starts GLFW if need be, and returns whether it reached a display. It is never shut down. */
  public static synchronized boolean start() {
    // Left to search for itself, libwayland prints errors of its own.
    if (Platform.get() == Platform.LINUX
        && Stream.of("DISPLAY", "WAYLAND_DISPLAY")
            .map(System::getenv)
            .allMatch(name -> name == null || name.isEmpty())) {
      return false;
    }
    try {
      if (Platform.get() == Platform.MACOSX) {
        // GLFW must use the MoltenVK that LWJGL loaded.
        GLFWVulkan.glfwInitVulkanLoader(
            VK.getFunctionProvider().getFunctionAddress("vkGetInstanceProcAddr"));
      }
      return glfwInit() && glfwGetPlatform() != GLFW_PLATFORM_NULL;
    } catch (LinkageError | IllegalStateException unavailable) {
      return false;
    }
  }

  private static GatunException noDisplay() {
    return RenderError.NO_DISPLAY.exception(
        "Cannot open a window. "
            + (Platform.get() == Platform.MACOSX
                ? "Start Java with -XstartOnFirstThread and use its main thread"
                : "Run on a desktop (on Linux, DISPLAY or WAYLAND_DISPLAY must name one)")
            + ", or render without a window.");
  }

  private void listen() {
    glfwSetWindowContentScaleCallback(handle, (_, x, _) -> contentScale = x);
    glfwSetCursorPosCallback(handle, (_, x, y) -> moved(x, y));
    glfwSetScrollCallback(handle, (_, _, y) -> queue(Kind.SCROLL, Key.NONE, (float) y, 0));
    glfwSetCharCallback(handle, (_, codePoint) -> queue(Kind.TEXT, Key.NONE, 0, codePoint));
    glfwSetKeyCallback(
        handle, (_, key, _, action, held) -> changed(GlfwKeys.ofKey(key), action, held));
    glfwSetMouseButtonCallback(
        handle, (_, button, action, held) -> changed(GlfwKeys.ofButton(button), action, held));
  }

  private void moved(double x, double y) {
    cursorX = (float) x * pixelsPerUnit;
    cursorY = (float) y * pixelsPerUnit;
    queue(Kind.MOVE, Key.NONE, 0, 0);
  }

  private void changed(Key key, int action, int held) {
    // X11 reports the modifiers as they were before the key itself changed.
    int own =
        switch (key) {
          case LEFT_SHIFT, RIGHT_SHIFT -> GLFW_MOD_SHIFT;
          case LEFT_CONTROL, RIGHT_CONTROL -> GLFW_MOD_CONTROL;
          case LEFT_ALT, RIGHT_ALT -> GLFW_MOD_ALT;
          default -> 0;
        };
    modifiers = action == GLFW_RELEASE ? held & ~own : held | own;
    queue(
        action == GLFW_PRESS ? Kind.PRESS : action == GLFW_RELEASE ? Kind.RELEASE : Kind.REPEAT,
        key,
        0,
        0);
  }

  private void queue(Kind kind, Key key, float scroll, int codePoint) {
    events.add(
        new InputEvent(
            kind,
            key,
            cursorX,
            cursorY,
            scroll,
            codePoint,
            (modifiers & GLFW_MOD_SHIFT) != 0,
            (modifiers & GLFW_MOD_CONTROL) != 0,
            (modifiers & GLFW_MOD_ALT) != 0));
  }

  private void measure() {
    glfwGetFramebufferSize(handle, first, second);
    width = first[0];
    height = second[0];
    glfwGetWindowSize(handle, first, second);
    pixelsPerUnit = first[0] > 0 ? (float) width / first[0] : 1;
  }

  /** Returns the instance extensions that a surface needs. */
  public List<String> instanceExtensions() {
    PointerBuffer names = GLFWVulkan.glfwGetRequiredInstanceExtensions();
    if (names == null) {
      throw RenderError.NO_DRIVER.exception(
          "No Vulkan driver can draw in a window here. Install your GPU's driver or lavapipe.");
    }
    return IntStream.range(0, names.remaining()).mapToObj(names::getStringUTF8).toList();
  }

  /** Creates the window's surface, which {@code owner} will destroy. */
  public long createSurface(Instance instance, Owner owner) {
    long[] surface = {0};
    VkResults.check(
        GLFWVulkan.glfwCreateWindowSurface(instance.handle(), handle, null, surface),
        "glfwCreateWindowSurface");
    owner.onClose(() -> KHRSurface.vkDestroySurfaceKHR(instance.handle(), surface[0], null));
    return surface[0];
  }

  /** Returns the compositor's frame callbacks on Wayland, and null elsewhere. */
  public @Nullable FrameCallbacks frameCallbacks() {
    return callbacks;
  }

  /** Collects input and size changes. Naps while minimized, so that a loop does not spin. */
  public void poll() {
    if (minimized()) {
      glfwWaitEventsTimeout(MINIMIZED_NAP_SECONDS);
    } else {
      glfwPollEvents();
    }
    measure();
  }

  /** Removes and returns the oldest event, if there is one. */
  public @Nullable InputEvent nextEvent() {
    return events.poll();
  }

  /** Returns whether there is nothing to draw on. Wayland does not tell. */
  public boolean minimized() {
    return width == 0 || height == 0 || glfwGetWindowAttrib(handle, GLFW_ICONIFIED) == GLFW_TRUE;
  }

  /** Returns whether the user has asked to close the window. */
  public boolean closeRequested() {
    return glfwWindowShouldClose(handle);
  }

  /** Returns the width. */
  public int width() {
    return width;
  }

  /** Returns the height. */
  public int height() {
    return height;
  }

  /** Returns how much denser the display is than an ordinary one. */
  public float contentScale() {
    return contentScale;
  }

  @Override
  public void close() {
    if (callbacks != null) {
      callbacks.close();
    }
    Callbacks.glfwFreeCallbacks(handle);
    glfwDestroyWindow(handle);
  }
}
