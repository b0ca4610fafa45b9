package dev.gatun.render.vk;

/** How a compositor says that it wants another frame. It says nothing while a window is hidden. */
public interface FrameCallbacks {
  /** Asks for a callback with the next present, unless one is still awaited. */
  void request();

  /** Waits at most this long, and returns whether no callback is awaited any more. */
  boolean await(long nanos);

  /** Stops awaiting a callback. */
  void cancel();
}
