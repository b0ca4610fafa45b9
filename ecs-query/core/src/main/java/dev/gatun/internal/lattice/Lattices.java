package dev.gatun.internal.lattice;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.error.ComponentError;
import dev.gatun.error.SpaceError;
import dev.gatun.internal.state.Blob;
import dev.gatun.internal.state.SavedSpace;
import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.internal.value.Values;
import dev.gatun.lattice.Lattice;
import dev.gatun.memory.bits.Hashes;
import dev.gatun.space.Space;
import dev.gatun.spi.LatticeViewOf;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The lattices of one world. */
public final class Lattices implements SavedState {
  private final EntityStore store;

  /** By stable id, which is the order of saving. Reading threads may add empty entries. */
  private volatile StoredLattice[] entries = {};

  /** What the restore that is being prepared has allocated. */
  private final List<LatticeColumns> allocated = new ArrayList<>();

  public Lattices(EntityStore store) {
    this.store = store;
  }

  /** Returns the entry of a record, whose lattice need not exist. */
  public synchronized StoredLattice entry(ComponentType<?> type) {
    for (StoredLattice entry : entries) {
      if (entry.stableId == type.stableId()) {
        return entry;
      }
    }
    StoredLattice added = new StoredLattice(store, type, entries.length);
    entries =
        Stream.concat(Stream.of(entries), Stream.of(added))
            .sorted(Comparator.comparingLong(entry -> entry.stableId))
            .toArray(StoredLattice[]::new);
    return added;
  }

  /** Creates a lattice of default values. */
  public void create(Class<?> record, Space space) {
    ComponentType<?> type = typeOf(record);
    StoredLattice entry = entry(type);
    if (entry.columns != null) {
      throw SpaceError.NOT_CREATED.exception(
          "The world has a lattice of %s already. Use world.lattice, or remove it first."
              .formatted(type));
    }
    Object value = store.types().of(type).defaultValue();
    LatticeColumns columns = new LatticeColumns(store.slabs(), type, space);
    entry.replace(columns);
    ComponentCursor first = new ComponentCursor(new RowPointer(AccessScope.NONE), true);
    first.firstColumn(0);
    first.pointer().pointAt(columns.storage.memory(), columns.storage.starts(), 0);
    Values.write(type, value, first);
    columns.repeatFirst();
  }

  /** Returns whether there was one. */
  public boolean remove(ComponentType<?> type) {
    StoredLattice entry = entry(type);
    boolean existed = entry.columns != null;
    entry.awaitLeases();
    entry.replace(null);
    return existed;
  }

  /** Returns the records of the lattices that exist. */
  public List<ComponentType<?>> types() {
    return existing().stream().<ComponentType<?>>map(columns -> columns.type).toList();
  }

  /** Returns a view for direct calls that reads and writes, or throws if there is no lattice. */
  @SuppressWarnings("unchecked") // The record's descriptor makes it.
  public <T> Lattice.Mut<T> of(Class<T> record) {
    return (Lattice.Mut<T>) open(new LatticeViewType(typeOf(record), LatticeViewOf.Kind.WRITE));
  }

  /** Returns a view of a generated class for direct calls. */
  public <L> L view(Class<L> view) {
    LatticeViewType type = LatticeViewType.find(view);
    if (type == null) {
      throw ComponentError.NOT_REGISTERED.exception(
          "%s is not a generated view of a lattice. Pass a class such as TrailLattice.Mut."
              .formatted(view.getName()));
    }
    return view.cast(open(type));
  }

  @Override
  public String name() {
    return "lattices";
  }

  @Override
  public long hash() {
    long hash = 0;
    for (LatticeColumns columns : existing()) {
      hash = columns.hash(SavedSpace.mix(Hashes.mix(hash, 1), columns.storage.space()));
    }
    return hash;
  }

  @Override
  public long version() {
    long sum = 0;
    for (StoredLattice entry : entries) {
      sum += entry.version();
    }
    return sum;
  }

  @Override
  public void save(StateBuffer out) {
    for (StoredLattice entry : entries) {
      LatticeColumns columns = entry.columns;
      if (columns != null) {
        out.putObject(columns.type);
        SavedSpace.write(out, columns.storage.space());
        columns.save(out);
      }
    }
  }

  @Override
  public void prepare(StateBuffer in) {
    abandon();
    while (in.hasObjects()) {
      ComponentType<?> type = in.getObject(ComponentType.class);
      StoredLattice entry = entry(type);
      LatticeColumns columns = entry.columns;
      Space space = SavedSpace.read(in, columns == null ? null : columns.storage.space());
      Blob values = in.getBlob();
      in.check(!type.isEvent() && entry.prepared == null);
      in.check(!in.isPortable() || (type.equals(values.type()) && values.count() == space.cells()));
      if (columns == null || !columns.type.equals(type) || !columns.storage.space().equals(space)) {
        columns = new LatticeColumns(store.slabs(), type, space);
        allocated.add(columns);
      }
      entry.prepared = columns;
    }
    for (StoredLattice entry : entries) {
      entry.awaitLeases();
    }
  }

  @Override
  public void restore(StateBuffer in) {
    for (StoredLattice entry : entries) {
      if (entry.prepared == null || !entry.prepared.equals(entry.columns)) {
        entry.replace(entry.prepared);
      }
      entry.markWritten();
      entry.prepared = null;
    }
    while (in.hasObjects()) {
      requireNonNull(entry(in.getObject(ComponentType.class)).columns).restore(in.getBlob());
    }
    allocated.clear();
  }

  @Override
  public void abandon() {
    while (!allocated.isEmpty()) {
      store.slabs().freeAlone(allocated.removeLast().block);
    }
    for (StoredLattice entry : entries) {
      entry.prepared = null;
    }
  }

  /** The slabs have gone with the world's others. */
  @Override
  public void close() {
    for (StoredLattice entry : entries) {
      entry.columns = null;
    }
  }

  private Object open(LatticeViewType type) {
    StoredLattice entry = entry(type.component());
    var _ = entry.read();
    return type.newView(new LatticeAccess(entry, store));
  }

  private List<LatticeColumns> existing() {
    List<LatticeColumns> all = new ArrayList<>();
    for (StoredLattice entry : entries) {
      if (entry.columns != null) {
        all.add(entry.columns);
      }
    }
    return all;
  }

  private static ComponentType<?> typeOf(Class<?> record) {
    ComponentType<?> type = ComponentType.of(record);
    Component options = record.getAnnotation(Component.class);
    if (options == null || !options.lattice()) {
      throw SpaceError.UNSUITED_COMPONENT.exception(
          "%s has no views of a lattice. Give it @Component(lattice = true).".formatted(type));
    }
    return type;
  }
}
