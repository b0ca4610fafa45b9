package dev.gatun.embed.c;

import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.state.CTerms;
import dev.gatun.embed.internal.state.NativeSystem;
import dev.gatun.embed.internal.state.WorldBinding;
import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.world.World;
import java.lang.foreign.MemorySegment;

/**
 * A Java program's world as a {@code gatun_world} of gatun.h. C code that links to {@code libgatun}
 * joins this JVM and can use the handle; a system that only touches its columns needs no library.
 * It is for the thread that uses the world.
 *
 * <p>Gatun cannot check a function pointer. A wrong one, or wrong C code, can crash the JVM.
 */
public final class NativeWorld implements AutoCloseable {
  private final WorldBinding binding;

  private NativeWorld(WorldBinding binding) {
    this.binding = binding;
  }

  /** Opens a world to C. The systems that C adds go in the schedule. */
  public static NativeWorld of(World world, Schedule schedule) {
    return new NativeWorld(new WorldBinding(world, schedule, false, null));
  }

  /** Returns the {@code gatun_world} pointer, which is valid until this is closed. */
  public MemorySegment handle() {
    return MemorySegment.ofAddress(binding.handle());
  }

  /**
   * Returns a system that calls a {@code gatun_system_fn} once a tick, with all chunks. The columns
   * are those of the query's read, write and optional terms, in order.
   */
  public SystemSpec system(
      String name, QuerySpec query, MemorySegment function, MemorySegment user) {
    return wrap(name, query, function, user).whole();
  }

  /**
   * Returns a system that calls the function for each chunk, perhaps on several threads at once.
   */
  public SystemSpec parallelSystem(
      String name, QuerySpec query, MemorySegment function, MemorySegment user) {
    return wrap(name, query, function, user).parallel();
  }

  /**
   * Ends C's handles, and removes the systems and observers that it added. The world stays open.
   */
  @Override
  public void close() {
    binding.close();
  }

  private NativeSystem wrap(
      String name, QuerySpec query, MemorySegment function, MemorySegment user) {
    if (!function.isNative() || !user.isNative()) {
      throw EmbedError.NULL_ARGUMENT.exception(
          "The system %s is given a heap segment, which has no address. Pass native ones."
              .formatted(name));
    }
    binding.store().check();
    return new NativeSystem(binding, name, CTerms.of(query), function.address(), user.address());
  }
}
