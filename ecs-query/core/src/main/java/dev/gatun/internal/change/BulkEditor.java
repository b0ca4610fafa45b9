package dev.gatun.internal.change;

import static java.util.Objects.requireNonNull;

import dev.gatun.internal.state.object.ObjectValues;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.Listeners;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.storage.ValueWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes one change to many entities, or to none if it is refused: to whole tables by column, and to
 * chosen entities one by one. A value is what a {@link Bundle} takes for a type. Callers check the
 * guard.
 */
public final class BulkEditor {
  private final EntityStore store;
  private final Listeners listeners;
  private final Editor editor;

  public BulkEditor(EntityStore store, Editor editor) {
    this.store = store;
    this.listeners = store.listeners();
    this.editor = editor;
  }

  /** Returns whether all entities of a table would follow one plan, which stays in the tables. */
  public static boolean worksByColumn(StoredType type, @Nullable Object value) {
    boolean inTables = type.sparse() == null;
    for (StoredType required : type.required()) {
      inTables &= required.sparse() == null || Bundle.REMOVAL.equals(value);
    }
    return inTables;
  }

  /** Makes a change that {@link #worksByColumn} to tables that are not empty. */
  public void put(List<EntityTable> tables, StoredType type, @Nullable Object value) {
    Reservation reservation = new Reservation(store);
    List<Bundle> plans = new ArrayList<>();
    for (EntityTable table : tables) {
      plans.add(editor.plan(table.last().entity(0), new Bundle(store.types()).add(type, value)));
      reservation.count(plans.getLast().makeDefaults(), table.size());
    }
    reservation.reserve(store.index().slotCount());
    // Values are replaced before rows arrive, which have the new one already.
    for (Bundle plan : plans) {
      if (plan.replaces(0)) {
        replaceAll(plan.transition().source(), type, requireNonNull(value));
      }
    }
    for (Bundle plan : plans) {
      if (plan.transition().moves()) {
        moveAll(plan.transition(), plan);
      }
    }
    store.settle();
  }

  public void despawn(List<EntityTable> tables) {
    for (EntityTable table : tables) {
      store.leases().awaitRows(table);
      if (!listeners.isEmpty()) {
        table.forEachEntity(0, listeners::proposeDespawn);
      }
    }
    listeners.checkDespawns();
    for (EntityTable table : tables) {
      Transition exit = editor.transitions.outOf(table);
      table.forEachEntity(
          0,
          entity -> {
            if (!listeners.isEmpty()) {
              editor.announceDespawn(entity, table);
            }
            exit.end(entity);
          });
      table.truncate(0);
    }
    store.endViews();
    store.settle();
  }

  /** Does all that can refuse a change to chosen entities, and returns the rest. */
  public Runnable preparePut(Supplier<LongStream> chosen, StoredType type, @Nullable Object value) {
    Reservation reservation = new Reservation(store);
    Bundle plan = new Bundle(store.types());
    Set<StoredType> tried = new HashSet<>();
    // No two entities may share mutable data, and a copy can fail, so all are made beforehand.
    Queue<Object> copies = new ArrayDeque<>();
    boolean copied =
        value != null
            && type.isOnHeap()
            && !Bundle.REMOVAL.equals(value)
            && !ObjectValues.isImmutable(value.getClass());
    boolean byColumn = worksByColumn(type, value);
    LongConsumer check =
        entity -> {
          if (!byColumn
              || plan.transition == null
              || !store.tableOf(entity).equals(plan.transition.source)) {
            editor.plan(entity, plan.clear().add(type, value));
          }
          reservation.count(plan, 1);
          for (int i = 0; i < plan.size(); i++) {
            if (plan.gains(i) && plan.value(i) == null && tried.add(plan.type(i))) {
              var _ = plan.type(i).defaultValue();
            }
          }
          if (copied) {
            copies.add(store.objects().copy(requireNonNull(value), type.type().valueClass()));
          }
        };
    chosen.get().forEachOrdered(check);
    reservation.reserve(store.index().slotCount());
    return () ->
        oneByOne(chosen, entity -> editor.put(entity, type, copied ? copies.remove() : value));
  }

  /** Does the same for despawns. */
  public Runnable prepareDespawn(Supplier<LongStream> chosen) {
    chosen.get().forEachOrdered(entity -> store.leases().awaitRows(store.tableOf(entity)));
    chosen.get().forEachOrdered(listeners::proposeDespawn);
    listeners.checkDespawns();
    return () -> oneByOne(chosen, editor::despawn);
  }

  private void replaceAll(EntityTable table, StoredType type, Object value) {
    for (int i = 0; i < table.chunkCount(); i++) {
      ValueWriter.of(store, type).replaceRows(value, table.chunk(i));
    }
    announce(type, table, 0, entity -> listeners.replaced(entity, type));
  }

  private void moveAll(Transition transition, Bundle plan) {
    if (plan.loses(0)) {
      announce(
          plan.type(0), transition.source(), 0, entity -> listeners.removing(entity, plan.type(0)));
    }
    int rowsBefore = transition.target().size();
    transition.moveAll(plan);
    for (ValueWriter each : transition.gained) {
      announce(
          each.type, transition.target(), rowsBefore, entity -> listeners.added(entity, each.type));
    }
  }

  /** Observers wait until the end, as they do for whole tables. */
  private void oneByOne(Supplier<LongStream> chosen, LongConsumer change) {
    store.beginIteration();
    try {
      chosen.get().forEachOrdered(change);
    } finally {
      store.endIteration();
    }
  }

  private static void announce(StoredType type, EntityTable table, int skipped, LongConsumer tell) {
    if (type.isWatched()) {
      table.forEachEntity(skipped, tell);
    }
  }
}
