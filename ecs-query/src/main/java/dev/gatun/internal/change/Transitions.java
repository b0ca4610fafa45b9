package dev.gatun.internal.change;

import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.OpenTable;
import dev.gatun.memory.table.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A world's transitions, one for each pair of tables, and the edges by which a table and a type
 * lead to one.
 */
public final class Transitions {
  /** The number of no table. Those of edges' types count down from it. */
  private static final int NOWHERE = -1;

  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  /** Storing a reference can cost a memory fence, so alternating changes seldom do. */
  private static final int MISSES_PER_GUESS = 16;

  /** An edge also names its type, since a refused load gives the ids of its types back. */
  private record Entry(
      long key, @Nullable Table source, @Nullable StoredType type, Transition transition) {}

  private final EntityStore store;
  private final OpenTable<Entry> entries = new OpenTable<>();

  /**
   * The edge of most of the last changes. A guess that the processor predicts lets it work on the
   * tables while it still waits for the entity's place.
   */
  private @Nullable Entry recent;

  private int misses;

  public Transitions(EntityStore store) {
    this.store = store;
  }

  /** Returns the way of new entities with those of the types that are stored in tables. */
  Transition into(Collection<StoredType> types) {
    return between(null, store.tables().tableOf(types));
  }

  /** Returns the way of despawned entities. */
  Transition outOf(Table source) {
    return edge(source, null);
  }

  Transition between(@Nullable EntityTable source, EntityTable target) {
    long key = keyOf(source, target.number());
    Entry known = find(key, null);
    return (known != null ? known : keep(key, null, new Transition(store, source, target)))
        .transition;
  }

  /** Returns the way that gains the type if the table lacks it, and else loses it. */
  Transition toggling(Table source, StoredType type) {
    return edge(source, type);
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

  @SuppressWarnings("ReferenceEquality")
  private Transition edge(Table source, @Nullable StoredType type) {
    Entry guess = recent;
    return guess != null && guess.source == source && guess.type == type
        ? guess.transition
        : findEdge((EntityTable) source, type);
  }

  private Transition findEdge(EntityTable source, @Nullable StoredType type) {
    long key = keyOf(source, type == null ? NOWHERE : NOWHERE - 1 - type.id());
    Entry edge = find(key, type);
    if (edge == null) {
      Transition way =
          type == null
              ? new Transition(store, source, null)
              : between(source, neighbour(source, type));
      edge = keep(key, type, way);
    }
    if (misses++ % MISSES_PER_GUESS == 0) {
      recent = edge;
    }
    return edge.transition;
  }

  private EntityTable neighbour(EntityTable table, StoredType type) {
    List<StoredType> types = new ArrayList<>(table.types());
    if (!types.remove(type)) {
      types.add(type);
    }
    return store.tables().tableOf(types);
  }

  @SuppressWarnings("ReferenceEquality")
  private @Nullable Entry find(long key, @Nullable StoredType type) {
    for (int slot = slotOf(key); ; slot++) {
      Entry entry = entries.at(slot);
      if (entry == null) {
        return null;
      } else if (entry.key == key && entry.type == type) {
        return entry;
      }
    }
  }

  private Entry keep(long key, @Nullable StoredType type, Transition transition) {
    return entries.add(slotOf(key), new Entry(key, transition.source, type, transition));
  }

  private static long keyOf(@Nullable EntityTable source, int other) {
    long from = source == null ? NOWHERE : source.number();
    return from << Integer.SIZE | Integer.toUnsignedLong(other);
  }

  private static int slotOf(long key) {
    return (int) ((key * GOLDEN_RATIO) >>> Integer.SIZE);
  }
}
