package dev.gatun.internal.schedule.argument;

import dev.gatun.error.ScheduleError;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import dev.gatun.system.Scratch;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands out slices of blocks that never move, and starts over on request. */
public final class BumpScratch implements Scratch, AutoCloseable {
  private static final int MAX_ALIGNMENT = 64;
  private static final long FIRST_BLOCK = 4096;

  /** A slice is an object, so those of the first requests after a reset are kept. */
  private static final int KEPT_SLICES = 32;

  private record Slice(int block, long offset, MemorySegment memory) {}

  private final Budget budget;
  private final AccessScope scope;
  private final List<NativeBuffer> blocks = new ArrayList<>();
  private final @Nullable Slice[] slices = new Slice[KEPT_SLICES];
  private int block;
  private long used;
  private int requests;

  public BumpScratch(Budget budget, AccessScope scope) {
    this.budget = budget;
    this.scope = scope;
  }

  @Override
  public MemorySegment allocate(long bytes, long alignment) {
    scope.checkConfined();
    if (bytes < 0 || alignment > MAX_ALIGNMENT || Long.bitCount(alignment) != 1 || alignment < 0) {
      throw ScheduleError.BAD_SETTING.exception(
          "Scratch memory of %s bytes, aligned to %s, is impossible. Give at least 0, and a power of two up to %s."
              .formatted(bytes, alignment, MAX_ALIGNMENT));
    }
    int target = block;
    long offset = (used + alignment - 1) & -alignment;
    while (target < blocks.size() && bytes > blocks.get(target).byteSize() - offset) {
      target++;
      offset = 0;
    }
    if (target == blocks.size()) {
      addBlock(bytes);
    }
    block = target;
    used = offset + bytes;
    return slice(offset, bytes).fill((byte) 0);
  }

  @Override
  public void reset() {
    scope.checkConfined();
    startOver();
  }

  /** Does what {@link #reset} does, between runs. */
  public void startOver() {
    block = 0;
    used = 0;
    requests = 0;
  }

  @Override
  public void close() {
    blocks.forEach(NativeBuffer::close);
    blocks.clear();
    Arrays.fill(slices, null);
    startOver();
  }

  private void addBlock(long bytes) {
    long roomy = blocks.isEmpty() ? FIRST_BLOCK : 2 * blocks.getLast().byteSize();
    NativeBuffer added = NativeBuffer.exposed(budget, "scratch memory");
    added.reserve(Math.max(Math.max(bytes, 1), Math.min(roomy, budget.available())));
    blocks.add(added);
  }

  private MemorySegment slice(long offset, long bytes) {
    if (requests == KEPT_SLICES) {
      return blocks.get(block).memory().asSlice(offset, bytes);
    }
    Slice kept = slices[requests];
    if (kept == null
        || kept.block != block
        || kept.offset != offset
        || kept.memory.byteSize() != bytes) {
      kept = new Slice(block, offset, blocks.get(block).memory().asSlice(offset, bytes));
      slices[requests] = kept;
    }
    requests++;
    return kept.memory;
  }
}
