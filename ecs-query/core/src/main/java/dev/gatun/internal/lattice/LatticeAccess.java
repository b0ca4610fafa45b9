package dev.gatun.internal.lattice;

import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.memory.LatticeMemory;
import dev.gatun.spi.Cells;
import org.jspecify.annotations.Nullable;

/** What stands behind a generated view of a whole lattice, in direct calls or in a system. */
public final class LatticeAccess extends Cells {
  private final StoredLattice lattice;
  private final AccessScope scope;

  /** {@code scope} is the {@link EntityStore} for direct calls. */
  public LatticeAccess(StoredLattice lattice, AccessScope scope) {
    this.lattice = lattice;
    this.scope = scope;
  }

  /** Shows these columns unchecked for the time of a system's run, or with null ends that. */
  public void show(@Nullable Storage storage) {
    open(storage);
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
}
