package dev.gatun.world;

import dev.gatun.error.WorldError;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.memory.SlabSource;
import dev.gatun.memory.block.OwnedArena;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a world, from {@link World#builder}. One builder can build many worlds. Not
 * thread-safe.
 */
public final class WorldBuilder {
  private long memoryBudget = Long.MAX_VALUE;
  private @Nullable SlabSource slabSource;
  private boolean strictCommands;
  private long seed;

  WorldBuilder() {}

  /**
   * Limits the native memory. A call that would pass it is refused. There is no limit by default.
   */
  public WorldBuilder memoryBudget(long bytes) {
    if (bytes < 0) {
      throw WorldError.BAD_ARGUMENT.exception(
          "The memory budget is %s. Give zero or more bytes.".formatted(bytes));
    }
    this.memoryBudget = bytes;
    return this;
  }

  /** Takes the slabs of tables from the caller's own allocator. */
  public WorldBuilder slabSource(SlabSource source) {
    this.slabSource = source;
    return this;
  }

  /**
   * Makes a command that is impossible by its turn, such as one for a dead entity, an error that
   * drops the later ones. Otherwise it is skipped and counted.
   */
  public WorldBuilder strictCommands(boolean strict) {
    this.strictCommands = strict;
    return this;
  }

  /** Sets the seed of the random numbers that systems get. It is zero by default. */
  public WorldBuilder seed(long randomSeed) {
    this.seed = randomSeed;
    return this;
  }

  /**
   * Returns an empty world, which holds no native memory yet. If the native memory of all worlds
   * has grown by hundreds of megabytes, it first runs the garbage collector to find unclosed ones.
   */
  public World build() {
    OwnedArena.reclaimIfDue();
    return new World(new WorldCore(memoryBudget, slabSource, strictCommands, seed));
  }
}
