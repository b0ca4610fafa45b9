package dev.gatun.memory.table;

import dev.gatun.memory.Entities;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;

/**
 * A copy of the slots of an entity index in which nothing lives. The tables' entity columns give
 * the other slots, so spawning and moving need not record what they change.
 *
 * <p>Free slots are a stack, and taking one raises its generation. So if an entry is still at its
 * depth, all below it are too, and only the top is copied. A restore turns generations back, which
 * is why the index remembers how deep its restores went. Sides are as in {@link TableCopy}.
 */
public final class DeadSlots implements AutoCloseable {
  /** The last entity of each free slot, from the bottom of the stack up. */
  private final NativeBuffer stack;

  /** For each side, the depth below which a match can be believed. */
  private final int[] trusted = new int[TableCopy.SIDES];

  private final long[] restoresSeen = new long[TableCopy.SIDES];
  private int[] retired = {};
  private int retiredCount;
  private int freeCount;
  private int slotCount;

  public DeadSlots(Budget budget) {
    this.stack = new NativeBuffer(budget, "a snapshot");
  }

  /** Returns how many slots the index had, living ones included. */
  public int slotCount() {
    return slotCount;
  }

  public int size() {
    return freeCount + retiredCount;
  }

  /** Returns the last entity of a dead slot. Despawning them in this order gives the same index. */
  public long entity(int place) {
    return place < freeCount
        ? stack.getLong((long) place * Long.BYTES)
        : Entities.of(retired[place - freeCount], Entities.LAST_GENERATION);
  }

  public void capture(EntityIndex index, int side) {
    stack.reserve((long) index.freeCount() * Long.BYTES);
    int kept = commonDepth(index, side, true);
    freeCount = index.freeCount();
    slotCount = index.slotCount();
    retiredCount = index.retiredCount();
    if (retired.length < retiredCount) {
      retired = new int[2 * retiredCount];
    }
    for (int i = 0; i < retiredCount; i++) {
      retired[i] = index.retired(i);
    }
    trusted[1 - side] = Math.min(trusted[1 - side], kept);
    remember(index, side);
  }

  /** Restores the dead slots of an index with enough room. The living must be placed afterwards. */
  public void restore(EntityIndex index, int side) {
    int kept = commonDepth(index, side, false);
    index.rewind(slotCount, kept, kept == 0 ? -1 : Entities.index(entity(kept - 1)));
    for (int place = kept; place < size(); place++) {
      index.destroy(entity(place));
    }
    remember(index, side);
  }

  /** Says that a side is about to stand for another index. */
  public void forget(int side) {
    trusted[side] = 0;
  }

  @Override
  public void close() {
    stack.close();
  }

  /** Returns how many entries both stacks start with, and may copy the others from the index. */
  private int commonDepth(EntityIndex index, int side, boolean copy) {
    int floor = Math.min(trusted[side], index.depthKeptSince(restoresSeen[side]));
    if (floor == 0 && !copy) {
      return 0;
    }
    int depth = index.freeCount();
    for (int slot = index.firstFree(); depth > 0; depth--, slot = index.nextFree(slot)) {
      long entity = index.lastEntityOf(slot);
      if (depth <= floor && entity(depth - 1) == entity) {
        break;
      }
      if (copy) {
        stack.setLong((depth - 1L) * Long.BYTES, entity);
      }
    }
    return depth;
  }

  private void remember(EntityIndex index, int side) {
    trusted[side] = freeCount;
    restoresSeen[side] = index.restores();
  }
}
