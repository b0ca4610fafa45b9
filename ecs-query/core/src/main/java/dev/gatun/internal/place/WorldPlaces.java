package dev.gatun.internal.place;

import static dev.gatun.internal.place.Occupancy.ANY;

import dev.gatun.component.ComponentType;
import dev.gatun.error.SpaceError;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.Guard;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.memory.Entities;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.space.Neighborhood;
import dev.gatun.space.Places;
import dev.gatun.space.Space;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.LongConsumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A component's places, for direct calls or for one system. */
public sealed class WorldPlaces<T> implements Places<T> {
  private static final MethodHandle REFRESHED = findRefreshed();

  final EntityStore store;
  final AccessScope scope;
  private final PlaceIndexes all;
  private final ComponentType<T> type;

  /**
   * No constant to the JIT. If direct calls had it inline their catching up, each method here would
   * grow too large to be inlined into a system.
   */
  private final MethodHandle refresher = REFRESHED;

  /** The index during the system's run, which spares each call the checks. */
  @Nullable PlaceIndex open;

  /** The run of a shuffled system. */
  public interface Turns {
    /** Follows a field that the places have written, as it may have a copy of the column. */
    void written(TableChunk chunk, int row, long offset, int value);

    /** Returns whether an entity is as good as despawned, and so stays out of every cell. */
    boolean isDespawning(long entity);
  }

  /** {@code scope} is the store for direct calls. */
  public WorldPlaces(
      EntityStore store, PlaceIndexes all, ComponentType<T> type, AccessScope scope) {
    this.store = store;
    this.all = all;
    this.type = type;
    this.scope = scope;
  }

  /** Catches up for the system's run, or throws if there are no places. */
  public final void beginRun() {
    open = refreshed();
  }

  public final void endRun() {
    open = null;
  }

  /** Stops listening, as a shuffled system tells it of its spawns and despawns. */
  public final void beginTurns(Turns turns) {
    index().beginTurns(turns);
  }

  /** Returns whether the entities of a table are in these places. */
  public final boolean covers(EntityTable table) {
    return index().isPlaced(table);
  }

  public final void spawned(long entity) {
    index().spawned(entity);
  }

  /**
   * Takes out an entity, and returns whether it was in a cell. Unless its despawn is certain, the
   * next catching up may bring it back.
   */
  public final boolean despawning(long entity, boolean certain) {
    return index().despawning(entity, certain);
  }

  /** Listens again, before changes that nobody will tell it of. */
  public final void listen() {
    index().listen();
  }

  public final void catchUp() {
    index().refresh();
  }

  public final void endTurns() {
    index().endTurns();
  }

  @Override
  public final Space space() {
    return index().space;
  }

  @Override
  public final int capacity() {
    return index().spec.capacity();
  }

  @Override
  public final int cellOf(long entity) {
    return index().occupancy().cellOf(entity);
  }

  @Override
  public final int count(int cell) {
    PlaceIndex index = index();
    return index.occupancy().tally(ANY).get(index.space.check(cell));
  }

  @Override
  public final int count(int cell, Enum<?> group) {
    PlaceIndex index = index();
    return index.occupancy().tally(ordinalOf(index, group)).get(index.space.check(cell));
  }

  @Override
  public final int countAround(int cell, Neighborhood neighborhood) {
    return countAround(index(), cell, neighborhood, ANY);
  }

  @Override
  public final int countAround(int cell, Neighborhood neighborhood, Enum<?> group) {
    PlaceIndex index = index();
    return countAround(index, cell, neighborhood, ordinalOf(index, group));
  }

  @Override
  public final long first(int cell) {
    PlaceIndex index = index();
    return index.occupancy().least(index.space.check(cell));
  }

  @Override
  public final long[] at(int cell) {
    long[] entities = new long[count(cell)];
    var _ = index().occupancy().list(cell, entities, 0);
    return entities;
  }

  @Override
  public final long[] around(int cell, Neighborhood neighborhood) {
    PlaceIndex index = index();
    long[] entities = new long[countAround(index, cell, neighborhood, ANY)];
    return Search.around(index.space, cell, neighborhood).list(index.occupancy(), entities);
  }

  @Override
  public final void forEachAround(int cell, Neighborhood neighborhood, LongConsumer action) {
    PlaceIndex index = index();
    int count = countAround(index, cell, neighborhood, ANY);
    Search.around(index.space, cell, neighborhood).forEach(index.occupancy(), count, action);
  }

  @Override
  public final long pick(int cell, RandomGenerator random) {
    PlaceIndex index = index();
    return index.occupancy().pick(index.space.check(cell), ANY, Entities.NONE, random);
  }

  @Override
  public final long pick(int cell, Enum<?> group, RandomGenerator random) {
    PlaceIndex index = index();
    return index
        .occupancy()
        .pick(index.space.check(cell), ordinalOf(index, group), Entities.NONE, random);
  }

  @Override
  public final long pickBeside(long entity, RandomGenerator random) {
    return pickBeside(index().occupancy(), entity, ANY, random);
  }

  @Override
  public final long pickBeside(long entity, Enum<?> group, RandomGenerator random) {
    PlaceIndex index = index();
    return pickBeside(index.occupancy(), entity, ordinalOf(index, group), random);
  }

  @Override
  public final long pickAround(int cell, Neighborhood neighborhood, RandomGenerator random) {
    return pickAround(index(), cell, neighborhood, ANY, random);
  }

  @Override
  public final long pickAround(
      int cell, Neighborhood neighborhood, Enum<?> group, RandomGenerator random) {
    PlaceIndex index = index();
    return pickAround(index, cell, neighborhood, ordinalOf(index, group), random);
  }

  @Override
  public final int emptyCount() {
    return index().occupancy().empty().count();
  }

  @Override
  public final int randomEmpty(RandomGenerator random) {
    EmptyCells empty = index().occupancy().empty();
    return empty.count() == 0 ? Space.NONE : empty.select(random.nextInt(empty.count()));
  }

  @Override
  public final int randomEmptyAround(int cell, Neighborhood neighborhood, RandomGenerator random) {
    PlaceIndex index = index();
    return Search.around(index.space, cell, neighborhood)
        .draw(index.occupancy().tally(ANY), true, random);
  }

  final PlaceIndex index() {
    PlaceIndex index = open;
    return index != null ? index : refreshedOutOfLine();
  }

  // Columns store ordinals, and the first test spares most calls the second.
  @SuppressWarnings({"EnumOrdinal", "GetClassOnEnum"})
  final int ordinalOf(PlaceIndex index, Enum<?> group) {
    if (group.getClass() != index.groupClass && group.getDeclaringClass() != index.groupClass) {
      throw SpaceError.UNSUITED_COMPONENT.exception(
          "%s is no group of %s. Give that a field \"%s group\"."
              .formatted(group, type, group.getDeclaringClass().getSimpleName()));
    }
    return group.ordinal();
  }

  private PlaceIndex refreshedOutOfLine() {
    try {
      return (PlaceIndex) refresher.invokeExact((WorldPlaces<?>) this);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable checked) {
      throw new AssertionError(checked);
    }
  }

  private PlaceIndex refreshed() {
    scope.check();
    PlaceIndex index = all.indexOf(type);
    index.refresh();
    return index;
  }

  private static MethodHandle findRefreshed() {
    try {
      return MethodHandles.lookup()
          .findVirtual(WorldPlaces.class, "refreshed", MethodType.methodType(PlaceIndex.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static int countAround(PlaceIndex index, int cell, Neighborhood neighborhood, int group) {
    Tiles tiles = index.occupancy().tiles;
    if (tiles != null && neighborhood.radius() <= Tiles.RADIUS) {
      return tiles.countAround(index.space.check(cell), neighborhood, group);
    }
    Tally tally = index.occupancy().tally(group);
    return index.space.sumOverRuns(cell, neighborhood, tally) - tally.get(cell);
  }

  private static long pickBeside(Occupancy cells, long entity, int group, RandomGenerator random) {
    int cell = cells.cellOf(entity);
    return cell == Space.NONE ? Entities.NONE : cells.pick(cell, group, entity, random);
  }

  private static long pickAround(
      PlaceIndex index, int cell, Neighborhood neighborhood, int group, RandomGenerator random) {
    Tally tally = index.occupancy().tally(group);
    int chosen = Search.around(index.space, cell, neighborhood).draw(tally, false, random);
    return chosen == Space.NONE
        ? Entities.NONE
        : index.occupancy().pick(chosen, group, Entities.NONE, random);
  }

  /** Places in which entities can be moved. */
  public static final class Mut<T> extends WorldPlaces<T> implements Places.Mut<T> {
    public Mut(EntityStore store, PlaceIndexes all, ComponentType<T> type, AccessScope scope) {
      super(store, all, type, scope);
    }

    @Override
    public boolean move(long entity, int cell) {
      try (var _ = change()) {
        PlaceIndex index = index();
        Occupancy cells = index.occupancy();
        boolean fits =
            cell != Space.NONE
                && !index.isLeaving(entity)
                && (cells.tally(ANY).get(index.space.check(cell)) < index.spec.capacity()
                    || cells.cellOf(entity) == cell);
        if (fits) {
          index.move(entity, cell, scope.stamp());
        } else {
          var _ = index.locate(entity);
        }
        return fits;
      }
    }

    @Override
    public void swap(long entity, long other) {
      try (var _ = change()) {
        PlaceIndex index = index();
        int from = somewhere(index, entity);
        int to = somewhere(index, other);
        index.move(entity, Space.NONE, scope.stamp());
        index.move(other, from, scope.stamp());
        index.move(entity, to, scope.stamp());
      }
    }

    @Override
    public void remove(long entity) {
      try (var _ = change()) {
        index().move(entity, Space.NONE, scope.stamp());
      }
    }

    @Override
    public void regroup(long entity, Enum<?> group) {
      try (var _ = change()) {
        PlaceIndex index = index();
        index.regroup(entity, ordinalOf(index, group), scope.stamp());
      }
    }

    private Guard.@Nullable Change change() {
      scope.checkConfined();
      return open != null ? null : store.guard().change();
    }

    private int somewhere(PlaceIndex index, long entity) {
      var _ = index.locate(entity);
      int cell = index.occupancy().cellOf(entity);
      if (index.isLeaving(entity)) {
        throw store.dead(entity);
      } else if (cell == Space.NONE) {
        throw SpaceError.NO_SUCH_CELL.exception(
            "Entity %s is in no cell, so it has none to swap. Move it instead."
                .formatted(Entities.format(entity)));
      }
      return cell;
    }
  }
}
