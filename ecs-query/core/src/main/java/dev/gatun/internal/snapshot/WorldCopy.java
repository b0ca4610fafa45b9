package dev.gatun.internal.snapshot;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.StateError;
import dev.gatun.internal.query.ChangeWatches;
import dev.gatun.internal.state.Origin;
import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.state.object.SharedObjects;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.table.DeadSlots;
import dev.gatun.memory.table.TableCopy;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A copy of all of a world, and perhaps of its schedule's state. */
public final class WorldCopy implements AutoCloseable {
  private final Budget budget = new Budget(Long.MAX_VALUE);
  private final DeadSlots deadSlots = new DeadSlots(budget);
  private final TableCopies tables = new TableCopies(budget);
  private final SharedObjects sharing = new SharedObjects();
  private final SparseCopies sparse = new SparseCopies(budget, sharing);
  private final StateCopies states = new StateCopies(budget, Origin.of(sharing));
  private final StateBuffer schedule = new StateBuffer("schedule", budget, false, Origin.MEMORY);

  /** The two worlds that were used last. */
  private final @Nullable WorldCore[] sides = new WorldCore[TableCopy.SIDES];

  private final BiConsumer<StoredType, BitSet> differences = this::markDifferences;
  private int latestSide;
  private long clock;
  private long seed;
  private boolean whole;
  private boolean closed;

  public long bytesHeld() {
    return budget.held();
  }

  public void capture(WorldCore core, @Nullable SavedState scheduleState) {
    checkOpen();
    core.beginCapture();
    EntityStore store = core.store();
    int side = sideOf(core);
    whole = false;
    long seen = store.guard().beginRead();
    try {
      schedule.clear();
      if (scheduleState != null) {
        scheduleState.save(schedule);
      }
      states.capture(core, side);
      sparse.capture(core, side);
      tables.capture(store, side);
      deadSlots.capture(store.index(), side);
      clock = store.stamp();
      seed = core.seed();
    } finally {
      sharing.clear();
      store.guard().endRead(seen);
    }
    whole = true;
  }

  public void restore(WorldCore core, @Nullable SavedState scheduleState) {
    checkOpen();
    core.checkRestorable();
    if (!whole) {
      throw StateError.EMPTY_SNAPSHOT.exception(
          "The snapshot's last capture failed, so it holds nothing. Capture again.");
    } else if (scheduleState != null && schedule.isEmpty()) {
      throw StateError.EMPTY_SNAPSHOT.exception(
          "The snapshot is of a world alone. Restore it to the world, or capture the schedule.");
    }
    try (var _ = core.store().guard().structuralChange()) {
      int side = sideOf(core);
      prepare(core, side, scheduleState);
      takeOver(core, side, scheduleState);
    }
  }

  @Override
  public void close() {
    closed = true;
    Arrays.fill(sides, null);
    schedule.close();
    states.close();
    sparse.close();
    tables.close();
    deadSlots.close();
  }

  private void prepare(WorldCore core, int side, @Nullable SavedState scheduleState) {
    EntityStore store = core.store();
    try {
      store.leases().awaitAll();
      tables.prepare(store, side);
      store.index().reserveSlots(deadSlots.slotCount());
      sparse.prepare(core, side, deadSlots.slotCount());
      states.prepare(core, side);
      if (scheduleState != null) {
        scheduleState.prepare(schedule.rewind());
      }
      ChangeWatches.of(store).findRolledBack(differences);
    } catch (RuntimeException | Error e) {
      tables.abandon();
      store.states().forEach(SavedState::abandon);
      store.endViews();
      if (scheduleState != null) {
        scheduleState.abandon();
      }
      throw e;
    } finally {
      sharing.clear();
    }
  }

  private void takeOver(WorldCore core, int side, @Nullable SavedState scheduleState) {
    EntityStore store = core.store();
    deadSlots.restore(store.index(), side);
    tables.restore(store, side);
    sparse.restore(store, side);
    core.resume(clock, seed);
    states.restore(core, side);
    if (scheduleState != null) {
      scheduleState.restore(schedule.rewind());
    }
  }

  private void markDifferences(StoredType type, BitSet slots) {
    if (type.sparse() != null) {
      sparse.markDifferences(type, latestSide, slots);
    } else {
      tables.markDifferences(requireNonNull(sides[latestSide]).store(), type, latestSide, slots);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private int sideOf(WorldCore core) {
    if (sides[latestSide] != core) {
      latestSide = 1 - latestSide;
    }
    if (sides[latestSide] != core) {
      sides[latestSide] = core;
      deadSlots.forget(latestSide);
      tables.forget(latestSide);
      sparse.forget(latestSide);
      states.forget(latestSide);
    }
    return latestSide;
  }

  private void checkOpen() {
    if (closed) {
      throw StateError.EMPTY_SNAPSHOT.exception(
          "The snapshot is closed. Use it only before close().");
    }
  }
}
