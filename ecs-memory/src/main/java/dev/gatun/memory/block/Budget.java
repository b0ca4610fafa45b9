package dev.gatun.memory.block;

import dev.gatun.error.GatunException;
import dev.gatun.error.MemoryError;
import dev.gatun.memory.SlabSource;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicLong;

/** Counts a world's native memory and refuses what would pass its limit. Thread-safe. */
public final class Budget {
  private final long limit;
  private final AtomicLong held = new AtomicLong();
  private final WorldArena worldArena;

  /** Makes one whose blocks each have an arena, and so need no {@link #close}. */
  public Budget(long limit) {
    this(limit, new WorldArena(0));
  }

  private Budget(long limit, WorldArena worldArena) {
    this.limit = limit;
    this.worldArena = worldArena;
  }

  /** Returns a world's, whose first small blocks share one arena until {@link #close}. */
  public static Budget ofWorld(long limit) {
    return new Budget(limit, new WorldArena(limit));
  }

  /** Returns one for memory of the same world that must never be refused. */
  public Budget unlimited() {
    return new Budget(Long.MAX_VALUE, worldArena);
  }

  /** Frees the shared arena, whoever still has a block in it. */
  public void close() {
    worldArena.close();
  }

  WorldArena worldArena() {
    return worldArena;
  }

  public long limit() {
    return limit;
  }

  public long held() {
    worldArena.releaseDropped();
    return held.get();
  }

  public long available() {
    return limit - held();
  }

  /** Refuses a job that could not fit even in an empty world, before any of it is allocated. */
  public void checkPossible(long bytes, String purpose) {
    if (bytes > limit) {
      throw exceeded(bytes, purpose);
    }
  }

  /** Allocates from {@code source} and counts the bytes, or throws and counts nothing. */
  MemorySegment allocate(
      long bytes, long alignment, Arena arena, SlabSource source, String purpose) {
    long before;
    do {
      before = held();
      if (bytes > limit - before) {
        throw exceeded(bytes, purpose);
      }
    } while (!held.compareAndSet(before, before + bytes));
    try {
      return source.allocate(bytes, alignment, arena);
    } catch (OutOfMemoryError | RuntimeException e) {
      release(bytes);
      throw MemoryError.OUT_OF_MEMORY.exception(
          "Could not allocate %s bytes for %s; the world holds %s. Free memory, or use fewer entities."
              .formatted(bytes, purpose, held()),
          e);
    }
  }

  void release(long bytes) {
    held.addAndGet(-bytes);
  }

  private GatunException exceeded(long bytes, String purpose) {
    return MemoryError.BUDGET_EXCEEDED.exception(
        "The world needs %s more bytes for %s, and holds %s of its budget of %s. Raise the budget, or despawn entities and call memory().trim()."
            .formatted(bytes, purpose, held(), limit));
  }
}
