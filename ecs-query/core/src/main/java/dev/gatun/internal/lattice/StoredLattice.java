package dev.gatun.internal.lattice;

import dev.gatun.component.ComponentType;
import dev.gatun.error.SpaceError;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.memory.LatticeMemory;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Lease;
import dev.gatun.memory.Slab;
import dev.gatun.spi.Cells;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A world's lattice of one record, which may not exist yet or any longer. Views and systems hold
 * this, and so outlast a restore that replaces the columns.
 */
public final class StoredLattice implements LatticeMemory {
  final long stableId;
  private final EntityStore store;
  private final String name;

  /** What leases know it by, which no component's group has. */
  private final int leaseId;

  @Nullable LatticeColumns columns;

  /** What the restore that is being prepared will leave. */
  @Nullable LatticeColumns prepared;

  private long version;

  StoredLattice(EntityStore store, ComponentType<?> type, int number) {
    this.stableId = type.stableId();
    this.store = store;
    this.name = type.shortName();
    this.leaseId = Integer.MAX_VALUE / 2 + number;
  }

  /** Returns the columns, or throws if the lattice does not exist. */
  public Cells.Storage read() {
    return existing().storage;
  }

  /** Does so once no lease is in the way, and counts them as written. */
  public Cells.Storage write() {
    Cells.Storage storage = read();
    awaitLeases();
    markWritten();
    return storage;
  }

  /** Returns where the memory is free, for the system that writes the lattice to use meanwhile. */
  public long spareStart() {
    return existing().bytes;
  }

  @Override
  public Layout layout() {
    return existing().type.layout();
  }

  @Override
  public MemorySegment column(int field) {
    return slab().memory().asSlice(slabOffset(field), existing().bytesOf(field));
  }

  @Override
  public Slab slab() {
    return existing().block.slab();
  }

  @Override
  public long slabOffset(int field) {
    return read().starts()[field];
  }

  @Override
  public long version() {
    return version;
  }

  @Override
  public Lease lease(Lease.Reader reader) {
    store.check();
    return store.leases().take(new int[] {leaseId}, reader);
  }

  void awaitLeases() {
    store.leases().awaitWrite(leaseId);
  }

  void markWritten() {
    version++;
  }

  /** Frees the columns, for others or for none. Leases must have ended. */
  void replace(@Nullable LatticeColumns others) {
    if (columns != null) {
      store.slabs().freeAlone(columns.block);
    }
    columns = others;
    markWritten();
  }

  private LatticeColumns existing() {
    LatticeColumns present = columns;
    if (present == null) {
      throw SpaceError.NOT_CREATED.exception(
          "The world has no lattice of %s. Call world.createLattice first.".formatted(name));
    }
    return present;
  }
}
