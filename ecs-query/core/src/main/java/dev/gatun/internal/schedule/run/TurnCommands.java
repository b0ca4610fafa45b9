package dev.gatun.internal.schedule.run;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.change.StagedSpawns;
import dev.gatun.internal.command.CommandBuffer;
import dev.gatun.internal.command.WaitingDespawns;
import dev.gatun.internal.place.WorldPlaces;
import dev.gatun.internal.query.QueryPlan;
import dev.gatun.internal.query.RowBinder;
import dev.gatun.internal.schedule.model.Body;
import dev.gatun.internal.schedule.model.Parameter;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.Failures;
import dev.gatun.internal.value.EntityFields;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.memory.Entities;
import dev.gatun.query.QuerySpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes each turn of a shuffled system see the commands of the earlier ones, at the least cost.
 *
 * <p>A spawn moves no row, so it is made at once, or staged if the system could not tell. A despawn
 * takes its entity out of the places and of the turns at once, and waits for as long as the system
 * could not tell. All else goes to the buffer, which is applied when the turn ends. Observers wait
 * until something is applied.
 */
final class TurnCommands implements CommandBuffer.Shortcut {
  private final WorldCore core;
  private final EntityStore store;
  private final RowBinder views;
  private final Turns turns;
  private final List<WorldPlaces<?>> bound;
  private final WaitingDespawns waiting;
  private final StagedSpawns staged;
  private final SystemScope scope;
  private final @Nullable SystemCommands commands;

  /** Whether the system has lookups, queries or links, which show an entity until it is gone. */
  private final boolean looksAround;

  private final boolean writesIdsOfOthers;

  private WorldPlaces<?>[] places = {};
  private @Nullable CommandBuffer buffer;
  private boolean observersWereHeld;

  /** Whether an entity whose despawn waits may still have its turn to come. */
  private boolean doomsOthers;

  /** Whether no entity that is in the places has a turn, as with prey and hunters. */
  private boolean placesAreApart;

  TurnCommands(
      Bindings bindings,
      Body body,
      RowBinder views,
      @Nullable SystemCommands commands,
      Turns turns) {
    this.core = bindings.core();
    this.store = core.store();
    this.views = views;
    this.turns = turns;
    this.bound = bindings.spaces.places;
    this.waiting = new WaitingDespawns(store.index());
    this.staged = new StagedSpawns(store, core.spawner(), this::hasNoPlaces);
    this.scope = bindings.scope;
    this.commands = commands;
    this.writesIdsOfOthers = body.parameters().stream().anyMatch(TurnCommands::writesIdsOfOthers);
    this.looksAround = body.parameters().stream().anyMatch(TurnCommands::showsOthers);
  }

  /** The places are told each change from here, which spares the changes their listeners. */
  void begin(QueryPlan plan) {
    places = bound.toArray(places);
    if (commands != null && buffer == null) {
      buffer = commands.buffer();
      buffer.shortcut(this);
    }
    observersWereHeld = core.observers().hold(true);
    for (WorldPlaces<?> each : places) {
      each.beginTurns(turns);
    }
    placesAreApart = true;
    for (int i = 0; i < plan.chunkCount(); i++) {
      placesAreApart &= hasNoPlaces(EntityTable.of(plan.chunk(i)));
    }
  }

  boolean mayAct(long entity) {
    return !doomsOthers || !isDespawning(entity);
  }

  boolean isDespawning(long entity) {
    if (waiting.hasNew()) {
      // They may be newborns.
      staged.commit();
    }
    return waiting.contains(entity);
  }

  /** Returns whether the next turn could tell that commands wait. */
  boolean areDue() {
    return buffer != null && buffer.position() > 0;
  }

  void apply() {
    applyAll();
    for (WorldPlaces<?> each : places) {
      each.catchUp();
    }
  }

  void end() {
    try {
      applyAll();
    } finally {
      var _ = core.observers().hold(observersWereHeld);
      for (WorldPlaces<?> each : places) {
        each.endTurns();
      }
    }
  }

  @Override
  public long spawn(Object[] components) {
    scope.checkConfined();
    if (looksAround || areDue()) {
      // It may need a provisional id, or a cell that an earlier command frees.
      boolean afterOthers = requireNonNull(buffer).hasSpawns() || (areDue() && places.length > 0);
      return afterOthers || store.guard().isIterating() ? Entities.NONE : spawnNow(components);
    }
    long entity = staged.add(components);
    return entity != Entities.NONE ? entity : spawnNow(components);
  }

  @Override
  public boolean despawn(long entity) {
    scope.checkConfined();
    boolean waits =
        !looksAround
            && !areDue()
            && entity > Entities.NONE
            && !Entities.isProvisional(entity)
            && (store.listeners().isEmpty() || !store.listeners().followDespawn(entity));
    if (waits) {
      waiting.add(entity);
    }
    boolean isApart = places.length > 0 && leavePlaces(entity, waits) && placesAreApart;
    if (!isApart && entity != turns.entity()) {
      doomsOthers = true;
      turns.interrupt();
    }
    return waits;
  }

  @Override
  public void recorded() {
    turns.interrupt();
  }

  /** Returns whether it was in any. */
  private boolean leavePlaces(long entity, boolean certain) {
    // The JIT would unroll a loop over all at more cost than one turn repays.
    boolean left = places[0].despawning(entity, certain);
    for (int i = 1; i < places.length; i++) {
      left |= places[i].despawning(entity, certain);
    }
    return left;
  }

  private long spawnNow(Object[] components) {
    staged.commit();
    long entity = core.spawner().spawn(components);
    views.findSparseAgain();
    for (WorldPlaces<?> each : places) {
      each.spawned(entity);
    }
    return entity;
  }

  private boolean hasNoPlaces(EntityTable table) {
    for (WorldPlaces<?> each : places) {
      if (each.covers(table)) {
        return false;
      }
    }
    return true;
  }

  private static boolean showsOthers(Parameter parameter) {
    return parameter instanceof Parameter.OfLookup
        || parameter instanceof Parameter.OfQuery
        || parameter instanceof Parameter.OfRemovals
        || (parameter instanceof Parameter.Supplied supplied && supplied.isLink());
  }

  private static boolean writesIdsOfOthers(Parameter parameter) {
    List<ComponentType<?>> written =
        switch (parameter) {
          case Parameter.OfLookup lookup when lookup.view().kind().isMutable() ->
              List.of(lookup.view().component());
          case Parameter.OfQuery query ->
              query.rows().spec().types(QuerySpec.Kind.WRITE, QuerySpec.Kind.OPTIONAL_WRITE);
          default -> List.of();
        };
    return written.stream()
        .anyMatch(
            type -> EntityFields.mayBeOnHeap(type) || EntityFields.offsetsOf(type).length > 0);
  }

  private void applyAll() {
    staged.commit();
    if (areDue() || !store.listeners().isEmpty()) {
      // Other commands, and observers, may change anything.
      for (WorldPlaces<?> each : places) {
        each.listen();
      }
    }
    placesAreApart = false;
    Throwable failure = null;
    var _ = core.observers().hold(false);
    try {
      store.guard().stopLoops();
      failure = core.applier().apply(waiting);
      if (commands != null && (areDue() || core.commands().position() > 0)) {
        // Searching all that the system writes, for each turn, would take quadratic time.
        boolean ownRow = !writesIdsOfOthers && !core.commands().hasSpawns();
        core.applier().searchForIdsOnlyIn(ownRow ? turns.entity() : Entities.NONE);
        commands.applyNow(core.commands());
      }
    } catch (RuntimeException | Error e) {
      failure = Failures.join(failure, e);
    } finally {
      var _ = core.observers().hold(true);
      core.applier().searchForIdsOnlyIn(Entities.NONE);
      doomsOthers = false;
    }
    Failures.rethrow(failure);
  }
}
