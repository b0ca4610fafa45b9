package dev.gatun.internal.schedule.run;

import static java.util.Objects.requireNonNull;

import dev.gatun.internal.command.CommandBuffer;
import dev.gatun.internal.place.WorldPlaces;
import dev.gatun.internal.query.RowBinder;
import dev.gatun.internal.schedule.model.Body;
import dev.gatun.internal.schedule.model.Parameter;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.Failures;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.memory.Entities;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Makes each turn of a shuffled system see the commands of the earlier ones, at the least cost.
 *
 * <p>A spawn moves no row, so it is made at once. A despawn takes its entity out of the places and
 * of the turns at once, and waits for as long as the system could not tell. All else goes to the
 * buffer, which is applied when the turn ends. Observers wait until something is applied.
 */
final class TurnCommands implements CommandBuffer.Shortcut {
  private final WorldCore core;
  private final EntityStore store;
  private final RowBinder views;
  private final WorldPlaces<?>[] places;

  /** Whether the system has lookups, queries or links, which show an entity until it is gone. */
  private final boolean looksAround;

  private final @Nullable SystemCommands commands;
  private final @Nullable CommandBuffer buffer;
  private boolean observersWereHeld;

  /** The entities whose despawns wait, here or in the buffer, and a bit for the slot of each. */
  private long[] doomed = new long[16];

  private long[] doomedSlots = {};
  private int doomedCount;

  /** How many of those are not in the buffer. They come first. */
  private int waiting;

  /** Whether one of them may still have its turn to come. */
  private boolean doomsOthers;

  TurnCommands(Bindings bindings, Body body, RowBinder views, @Nullable SystemCommands commands) {
    this.core = bindings.core();
    this.store = core.store();
    this.views = views;
    this.places = bindings.spaces.places.toArray(new WorldPlaces<?>[0]);
    this.looksAround = body.parameters().stream().anyMatch(TurnCommands::showsOthers);
    this.commands = commands;
    this.buffer = commands == null ? null : commands.buffer();
  }

  void begin() {
    if (buffer != null) {
      buffer.shortcut(this);
    }
    observersWereHeld = core.observers().hold(true);
  }

  /** Returns whether the current entity may act. */
  boolean startTurn() {
    return !doomsOthers || !isDoomed(views.pointer().entity());
  }

  /** Returns whether the next turn could tell that commands wait. */
  boolean areDue() {
    return buffer != null && buffer.position() > 0;
  }

  void apply() {
    applyAll();
    for (WorldPlaces<?> each : places) {
      each.follow();
    }
  }

  void end() {
    try {
      applyAll();
    } finally {
      var _ = core.observers().hold(observersWereHeld);
    }
  }

  @Override
  public long spawn(Object[] components) {
    if (store.guard().isIterating() || requireNonNull(buffer).hasSpawns()) {
      return Entities.NONE;
    }
    long entity = core.spawner().spawn(components);
    views.findSparseAgain();
    for (WorldPlaces<?> each : places) {
      each.follow();
    }
    return entity;
  }

  @Override
  public boolean despawn(long entity) {
    if (!store.isAlive(entity) || isDoomed(entity)) {
      return false;
    }
    int word = Entities.index(entity) >> 6;
    if (word >= doomedSlots.length) {
      doomedSlots = Arrays.copyOf(doomedSlots, 2 * word + 1);
    }
    if (doomedCount == doomed.length) {
      doomed = Arrays.copyOf(doomed, 2 * doomedCount);
    }
    doomedSlots[word] |= 1L << Entities.index(entity);
    doomed[doomedCount++] = entity;
    doomsOthers |= entity != views.pointer().entity();
    for (WorldPlaces<?> each : places) {
      each.hide(entity);
    }
    boolean waits = !looksAround && !areDue() && !store.listeners().followDespawn(entity);
    waiting += waits ? 1 : 0;
    return waits;
  }

  private static boolean showsOthers(Parameter parameter) {
    return parameter instanceof Parameter.OfLookup
        || parameter instanceof Parameter.OfQuery
        || parameter instanceof Parameter.OfRemovals
        || (parameter instanceof Parameter.Supplied supplied && supplied.isLink());
  }

  private boolean isDoomed(long entity) {
    int slot = Entities.index(entity);
    return slot >> 6 < doomedSlots.length && (doomedSlots[slot >> 6] & 1L << slot) != 0;
  }

  private void applyAll() {
    Throwable failure = null;
    var _ = core.observers().hold(false);
    try {
      store.guard().stopLoops();
      failure = core.applier().despawnAll(doomed, waiting);
      if (commands != null && (areDue() || core.commands().position() > 0)) {
        commands.applyNow(core.commands());
      }
    } catch (RuntimeException | Error e) {
      failure = Failures.join(failure, e);
    } finally {
      var _ = core.observers().hold(true);
      forgetDoomed();
    }
    Failures.rethrow(failure);
  }

  private void forgetDoomed() {
    for (int i = 0; i < doomedCount; i++) {
      doomedSlots[Entities.index(doomed[i]) >> 6] = 0;
      for (int each = 0; i >= waiting && each < places.length; each++) {
        places[each].recheck(doomed[i]);
      }
    }
    doomedCount = 0;
    waiting = 0;
    doomsOthers = false;
  }
}
