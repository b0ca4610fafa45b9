package dev.gatun.internal.lattice;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.memory.LatticeMemory;
import dev.gatun.memory.bits.Segments;
import dev.gatun.spi.Cells;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** What stands behind a generated view of a whole lattice, in direct calls or in a system. */
public final class LatticeAccess extends Cells {
  /** A larger column misses the cache on each read anyway, and gains nothing from a copy. */
  private static final int MOST_COPIED = 1 << 22;

  private final StoredLattice lattice;
  private final AccessScope scope;

  /** For each column, about how often lanes have read it in this run. Threads may lose counts. */
  private long[] reads = {};

  /** Heap copies of those that the last run read often, since an array takes half the code. */
  private int[] @Nullable [] copies = {};

  /** {@code scope} is the {@link EntityStore} for direct calls. */
  public LatticeAccess(StoredLattice lattice, AccessScope scope) {
    this.lattice = lattice;
    this.scope = scope;
  }

  /** Shows these columns unchecked until {@link #endRun}. */
  public void beginRun(Storage storage) {
    int columns = storage.starts().length;
    if (reads.length != columns) {
      reads = new long[columns];
      copies = new int[columns][];
    }
    for (int column = 0; column < columns; column++) {
      int count = storage.count();
      int[] copy =
          reads[column] >= count / 2 + 1 && count <= MOST_COPIED
              ? reuse(copies[column], count)
              : null;
      if (copy != null) {
        MemorySegment.copy(
            storage.memory(), JAVA_INT_UNALIGNED, storage.starts()[column], copy, 0, count);
      }
      copies[column] = copy;
      reads[column] = 0;
    }
    open(storage);
  }

  public void endRun() {
    open(null);
  }

  @Override
  public LatticeMemory memory() {
    scope.check();
    return lattice;
  }

  @Override
  protected Storage acquire(boolean writes) {
    if (writes && scope instanceof EntityStore store) {
      try (var _ = store.guard().change()) {
        return lattice.write();
      }
    }
    scope.check();
    return writes ? lattice.write() : lattice.read();
  }

  @Override
  protected void gather(int column, int bytes, int[] cells, int[] to, int rows) {
    Storage storage = storage(false);
    // Only up to what decides, so that threads do not keep writing one cache line.
    if (bytes == Integer.BYTES && reads[column] < storage.count()) {
      reads[column] += rows;
    }
    int[] copy = copies[column];
    if (copy != null) {
      for (int row = 0; row < rows; row++) {
        to[row] = copy[cells[row]];
      }
      return;
    }
    MemorySegment memory = Segments.pin(storage.memory());
    long start = storage.starts()[column];
    for (int row = 0; row < rows; row++) {
      to[row] = read(memory, start + (long) cells[row] * bytes, bytes);
    }
  }

  @Override
  protected void gather(int column, int[] cells, long[] to, int rows) {
    Storage storage = storage(false);
    MemorySegment memory = Segments.pin(storage.memory());
    long start = storage.starts()[column];
    for (int row = 0; row < rows; row++) {
      to[row] = Segments.getLong(memory, start + (long) cells[row] * Long.BYTES);
    }
  }

  private static int[] reuse(int @Nullable [] copy, int length) {
    return copy != null && copy.length == length ? copy : new int[length];
  }
}
