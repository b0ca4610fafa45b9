package dev.gatun.internal.change;

import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.OpenTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A world's transitions, one for each pair of tables, and the edges by which a table and a type
 * lead to one. Finding a known one stores nothing, however changes alternate.
 */
public final class Transitions {
  /** The number of no table. Those of edges' types count down from it. */
  private static final int NOWHERE = -1;

  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  /** An edge also names its type, since a refused load gives the ids of its types back. */
  private record Entry(long key, @Nullable StoredType type, Transition transition) {}

  private final EntityStore store;
  private final OpenTable<Entry> entries = new OpenTable<>();

  /** The ways out of the world, by the number of their table. */
  private @Nullable Transition[] exits = {};

  public Transitions(EntityStore store) {
    this.store = store;
  }

  /** Returns the way of new entities with those of the types that are stored in tables. */
  Transition into(Collection<StoredType> types) {
    return between(null, store.tables().tableOf(types));
  }

  /** Returns the way of despawned entities. */
  Transition outOf(EntityTable source) {
    Transition known = source.number() < exits.length ? exits[source.number()] : null;
    return known != null ? known : newExit(source);
  }

  Transition between(@Nullable EntityTable source, EntityTable target) {
    long key = keyOf(source, target.number());
    Transition known = find(key, null);
    return known != null ? known : keep(key, null, new Transition(store, source, target));
  }

  /** Returns the way that gains the type if the table lacks it, and else loses it. */
  Transition toggling(EntityTable source, StoredType type) {
    long key = keyOf(source, NOWHERE - 1 - type.id());
    Transition known = find(key, type);
    return known != null ? known : keep(key, type, between(source, neighbour(source, type)));
  }

  /** Returns the way that gains a type and all that it requires, as far as they are in tables. */
  Transition adding(EntityTable source, StoredType type) {
    Transition way = toggling(source, type);
    if (type.required().length == 0) {
      return way;
    }
    EntityTable target = way.target();
    for (StoredType required : type.required()) {
      if (required.sparse() == null && !target.has(required)) {
        target = toggling(target, required).target();
      }
    }
    return between(source, target);
  }

  private Transition newExit(EntityTable source) {
    if (source.number() >= exits.length) {
      exits = Arrays.copyOf(exits, 2 * source.number() + 1);
    }
    Transition exit = new Transition(store, source, null);
    exits[source.number()] = exit;
    return exit;
  }

  private EntityTable neighbour(EntityTable table, StoredType type) {
    List<StoredType> types = new ArrayList<>(table.types());
    if (!types.remove(type)) {
      types.add(type);
    }
    return store.tables().tableOf(types);
  }

  @SuppressWarnings("ReferenceEquality")
  private @Nullable Transition find(long key, @Nullable StoredType type) {
    for (int slot = slotOf(key); ; slot++) {
      Entry entry = entries.at(slot);
      if (entry == null) {
        return null;
      } else if (entry.key == key && entry.type == type) {
        return entry.transition;
      }
    }
  }

  private Transition keep(long key, @Nullable StoredType type, Transition transition) {
    return entries.add(slotOf(key), new Entry(key, type, transition)).transition;
  }

  private static long keyOf(@Nullable EntityTable source, int other) {
    long from = source == null ? NOWHERE : source.number();
    return from << Integer.SIZE | Integer.toUnsignedLong(other);
  }

  private static int slotOf(long key) {
    return (int) (key * GOLDEN_RATIO >>> Integer.SIZE);
  }
}
