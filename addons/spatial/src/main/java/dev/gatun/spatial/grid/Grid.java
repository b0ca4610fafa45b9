package dev.gatun.spatial.grid;

import dev.gatun.component.Transient;
import dev.gatun.error.GatunException;
import dev.gatun.internal.addon.Engine;
import dev.gatun.memory.block.OwnedArena;
import dev.gatun.query.Query;
import dev.gatun.spatial.error.GridError;
import dev.gatun.system.Parallel;
import dev.gatun.world.World;

/**
 * A copy of some entities' positions and fields, sorted by cell, to find those near a point. It
 * lives in native memory that counts towards the world's budget, and closes with the world.
 *
 * <p>A restore or a load empties the grid, and searches throw until it is rebuilt. Only a grid
 * whose rows and components the restore has not touched, and that was not refreshed, stays as it
 * is.
 *
 * <p>Any number of threads may search at once, but none during a rebuild. A schedule sees to that
 * when the grid is a resource. Resources go by class, so give each grid a subclass:
 *
 * {@snippet :
 * final class Flock extends Grid {
 *   Flock(World world) {
 *     super(world, GridSpec.builder(Position.class, "x", "y", "z").cellSize(2).build());
 *   }
 * }
 *
 * @Once
 * static void index(Flock flock, Query<PositionRef> birds, Parallel parallel) {
 *   flock.rebuild(birds, parallel);
 * }
 *
 * @Each
 * static void count(@EntityId long self, PositionRef at, CrowdMut crowd, @ReadOnly Flock flock) {
 *   crowd.size(flock.around(at.x(), at.y(), at.z()).except(self).countWithin(2));
 * }
 * }
 */
@Transient
public class Grid implements AutoCloseable {
  private final GridSpec spec;
  private final GridState state;
  private final OpenGrids owner;

  /** Makes a grid that holds no memory yet. Like any call on the world, not from a system. */
  public Grid(World world, GridSpec spec) {
    Engine engine = Engine.of(world);
    OwnedArena.reclaimIfDue();
    this.spec = spec;
    this.state = new GridState(spec, engine, getClass().getName());
    this.owner = engine.state(OpenGrids.class, OpenGrids::new);
    owner.add(state);
  }

  /** Returns the settings. */
  public final GridSpec spec() {
    return spec;
  }

  /** As {@link #rebuild(Query, Parallel)}, on the calling thread. */
  public final void rebuild(Query<?> query) {
    rebuild(query, CellSort.SERIAL);
  }

  /**
   * Replaces the contents with the query's matches, except those with a NaN or infinite coordinate.
   * The result is the same on any threads. It allocates only when the grid grows.
   *
   * @throws GatunException if the query is of another world, does not read the spec's components,
   *     has a change filter or a sparse term, or if the budget is too small. The grid then keeps
   *     its contents.
   */
  public final void rebuild(Query<?> query, Parallel parallel) {
    state.rebuild(query, parallel);
  }

  /** As {@link #refresh(Query, Parallel)}, on the calling thread. */
  public final void refresh(Query<?> query) {
    refresh(query, CellSort.SERIAL);
  }

  /**
   * Copies the fields again without sorting, for a second pass over the same neighbours. Searches
   * still go by the positions of the last rebuild. It counts as a rebuild for other threads and for
   * open searches, and allocates nothing.
   *
   * @throws GatunException if the grid is not built since a restore or at all, or the query does
   *     not match the entities of the last rebuild in the same order. The grid then keeps its
   *     contents.
   */
  public final void refresh(Query<?> query, Parallel parallel) {
    state.refresh(query, parallel);
  }

  /** Returns the number of entities in the grid. */
  public final int size() {
    return state.size();
  }

  /** Returns how many matches the last rebuild left out for a NaN or infinite coordinate. */
  public final int skipped() {
    return state.skipped();
  }

  /**
   * Starts a search of a 2D grid.
   *
   * @throws GatunException if the grid is 3D, not built, emptied by a restore, being rebuilt, or
   *     closed
   */
  public final Search around(double x, double y) {
    checkDimensions(2);
    return Search.around(state, x, y);
  }

  /**
   * Starts a search of a 3D grid.
   *
   * @throws GatunException if the grid is 2D, not built, emptied by a restore, being rebuilt, or
   *     closed
   */
  public final Search around(double x, double y, double z) {
    checkDimensions(3);
    return Search.around(state, x, y, z);
  }

  /** Frees the memory before the world does. Closing again does nothing. */
  @Override
  public final void close() {
    state.close();
    owner.remove(state);
  }

  private void checkDimensions(int given) {
    if (spec.dimensions() != given) {
      throw GridError.BAD_GRID_ARGUMENT.exception(
          "The grid %s is %sD, and the point has %s coordinates. Give it %2$s."
              .formatted(getClass().getName(), spec.dimensions(), given));
    }
  }
}
