package dev.gatun.memory.block;

import dev.gatun.memory.Slab;
import dev.gatun.memory.SlabSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Bump-allocates blocks from slabs, and reuses freed blocks by size. */
public final class SlabAllocator implements AutoCloseable {
  public static final int SMALLEST_BLOCK = 2 << 10;
  public static final int LARGEST_BLOCK = 4 << 20;

  /** The size of a large table's chunks. Larger slabs are multiples of it, so nothing is left. */
  public static final int USUAL_BLOCK = 256 << 10;

  /** Slabs double up to this total. After it, each adds a sixteenth. */
  private static final long DOUBLING_ENDS = 4 << 20;

  private final Budget budget;
  private final @Nullable SlabSource source;
  private final List<OwnedSlab> slabs = new ArrayList<>();
  private final List<ArrayDeque<Block>> freeBySize = new ArrayList<>();
  private final List<Consumer<Slab>> releaseListeners = new CopyOnWriteArrayList<>();
  private @Nullable OwnedSlab current;
  private long slabBytes;
  private int nextId;

  /** A null {@code source} allocates from the JDK's arenas. */
  public SlabAllocator(Budget budget, @Nullable SlabSource source) {
    this.budget = budget;
    this.source = source;
    for (int size = SMALLEST_BLOCK; size <= LARGEST_BLOCK; size *= 2) {
      freeBySize.add(new ArrayDeque<>(0));
    }
  }

  /** Returns a zeroed block. {@code bytes} is a power of two between the two limits. */
  public Block allocate(int bytes) {
    return allocate(bytes, true);
  }

  /** Unless it is to be {@code zeroed}, the block may hold what this world kept there before. */
  public Block allocate(int bytes, boolean zeroed) {
    assert Integer.bitCount(bytes) == 1 && bytes >= SMALLEST_BLOCK && bytes <= LARGEST_BLOCK;
    Block block = reuse(bytes);
    if (block == null) {
      block = slabWithRoom(bytes).bump(bytes);
    }
    block.prepareForUse(zeroed);
    return block;
  }

  /** Returns a zeroed block of at least any size, which is a whole slab. */
  public Block allocateAlone(long bytes, String purpose) {
    long size = Math.max(1, Math.ceilDiv(bytes, Slab.ALIGNMENT)) * Slab.ALIGNMENT;
    budget.checkPossible(size, purpose);
    if (size > budget.available()) {
      trim();
    }
    Block block = newSlab(size, purpose).bump(size);
    block.prepareForUse(true);
    return block;
  }

  /** Frees such a block with its slab. */
  public void freeAlone(Block block) {
    discard(block.owner());
  }

  public void free(Block block) {
    block.owner().countInUse(-1);
    freeList(block.byteSize()).push(block);
  }

  public List<Slab> slabs() {
    return List.copyOf(slabs);
  }

  /** The listener is called before a slab is freed. */
  public void addReleaseListener(Consumer<Slab> listener) {
    releaseListeners.add(listener);
  }

  public void removeReleaseListener(Consumer<Slab> listener) {
    releaseListeners.remove(listener);
  }

  /** Frees the slabs in which no block is in use. */
  public void trim() {
    for (OwnedSlab slab : List.copyOf(slabs)) {
      if (slab.isUnused()) {
        release(slab);
      }
    }
  }

  @Override
  public void close() {
    while (!slabs.isEmpty()) {
      release(slabs.getLast());
    }
  }

  private @Nullable Block reuse(int bytes) {
    for (int size = bytes; size <= LARGEST_BLOCK; size *= 2) {
      Block block = freeList(size).poll();
      if (block != null) {
        while (block.byteSize() > bytes) {
          freeList(block.byteSize() / 2).push(block.half(1));
          block = block.half(0);
        }
        return block;
      }
    }
    return null;
  }

  private OwnedSlab slabWithRoom(int bytes) {
    if (current != null && current.remaining() >= bytes) {
      return current;
    }
    long least = Math.max(bytes, Slab.ALIGNMENT);
    if (least > budget.available()) {
      // Freed blocks are never merged, but a slab that holds nothing else can be given up.
      trim();
    }
    long wanted =
        slabBytes < DOUBLING_ENDS ? Math.min(slabBytes, DOUBLING_ENDS - slabBytes) : slabBytes / 16;
    wanted = Math.min(Math.min(wanted, Slab.MAX_BYTES), budget.available() / 2);
    long size = Math.max(least, wanted & -(wanted >= USUAL_BLOCK ? USUAL_BLOCK : Slab.ALIGNMENT));
    OwnedSlab slab = newSlab(size, "tables");
    shelveRestOfCurrent();
    slabBytes += size;
    current = slab;
    return slab;
  }

  private OwnedSlab newSlab(long bytes, String purpose) {
    OwnedSlab slab = OwnedSlab.allocate(nextId, bytes, budget, source, purpose);
    slab.beforeReclaim(announcement(releaseListeners, slab));
    nextId++;
    slabs.add(slab);
    return slab;
  }

  private void shelveRestOfCurrent() {
    while (current != null && current.remaining() > 0) {
      int bytes = (int) Long.highestOneBit(current.remaining());
      freeList(bytes).push(current.bump(bytes));
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private void release(OwnedSlab slab) {
    discard(slab);
    slabBytes -= slab.byteSize();
    freeBySize.forEach(blocks -> blocks.removeIf(block -> block.owner() == slab));
    if (current == slab) {
      current = null;
    }
  }

  private void discard(OwnedSlab slab) {
    announcement(releaseListeners, slab).run();
    slab.free();
    slabs.remove(slab);
  }

  /** Static, so that a slab that someone holds does not keep all the others. */
  private static Runnable announcement(List<Consumer<Slab>> listeners, Slab slab) {
    return () -> listeners.forEach(listener -> listener.accept(slab));
  }

  private ArrayDeque<Block> freeList(int bytes) {
    return freeBySize.get(Integer.numberOfTrailingZeros(bytes / SMALLEST_BLOCK));
  }
}
