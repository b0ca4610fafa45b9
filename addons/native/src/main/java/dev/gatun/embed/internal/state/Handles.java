package dev.gatun.embed.internal.state;

import static java.util.Objects.requireNonNull;

import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.raw.Pointers;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The numbers that C holds in place of pointers. None is used twice, so a stale one is always
 * caught.
 */
public final class Handles {
  private static final Map<Long, Object> OPEN = new ConcurrentHashMap<>();

  /** Small, because LuaJIT's light userdata holds only 47 bits. */
  private static final AtomicLong LAST = new AtomicLong(0x10000);

  private Handles() {}

  public static <T> T get(long handle, Class<T> kind, String name) {
    Object target = OPEN.get(Pointers.required(handle, name));
    if (!kind.isInstance(target)) {
      throw EmbedError.BAD_HANDLE.exception(
          "The %s 0x%x is closed, or never was one. Use a handle only while it and its world are open."
              .formatted(name, handle));
    }
    return requireNonNull(kind.cast(target));
  }

  static long open(Object target) {
    long handle = LAST.addAndGet(8);
    OPEN.put(handle, target);
    return handle;
  }

  static void close(long handle) {
    OPEN.remove(handle);
  }
}
