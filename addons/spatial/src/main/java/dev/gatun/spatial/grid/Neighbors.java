package dev.gatun.spatial.grid;

import dev.gatun.error.GatunException;
import dev.gatun.memory.Entities;
import dev.gatun.spatial.error.GridError;
import org.jspecify.annotations.Nullable;

/**
 * Steps through what a {@link Search} found, as the grid last copied it. It belongs to one thread,
 * and is valid until it is closed or the grid is rebuilt, refreshed or emptied by a restore.
 * Closing it lets the next search allocate nothing. Searches may nest.
 *
 * <p>The getters throw {@link GatunException} unless {@link #next} has just returned true, and for
 * a field of another type or spec.
 */
public final class Neighbors implements AutoCloseable {
  private static final int NO_ENTRY = -1;

  private final CellWalk walk;
  private final NearestHeap nearest = new NearestHeap();
  private final Runnable onClose;
  private @Nullable CellIndex grid;
  private boolean open;
  private int version;
  private boolean ranked;
  private double limit;
  private long except;
  private int place;
  private int found;

  private int entry = NO_ENTRY;
  private double dx;
  private double dy;
  private double dz;

  Neighbors(CellWalk walk, Runnable onClose) {
    this.walk = walk;
    this.onClose = onClose;
  }

  /** Moves to the next neighbour, and returns false if there is none. */
  public boolean next() {
    CellIndex index = index();
    int at;
    do {
      if (place == found && !refill(index)) {
        entry = NO_ENTRY;
        return false;
      }
      at = ranked ? nearest.entry(place) : walk.entry(place);
      place++;
    } while (except != Entities.NONE && index.entity(at) == except);
    entry = at;
    dx = walk.dx(index, at);
    dy = walk.dy(index, at);
    dz = walk.dz(index, at);
    return true;
  }

  /** Returns the neighbour, which may have been despawned since the rebuild. */
  public long entity() {
    CellIndex index = index();
    checkOnNeighbour();
    return index.entity(entry);
  }

  /** Returns the way from the point to the neighbour along x; the shortest one if x is periodic. */
  public double dx() {
    checkOnNeighbour();
    return dx;
  }

  /** As {@link #dx}, along y. */
  public double dy() {
    checkOnNeighbour();
    return dy;
  }

  /** As {@link #dx}, along z. It is zero in a 2D grid. */
  public double dz() {
    checkOnNeighbour();
    return dz;
  }

  /** Returns the square of the distance from the point. */
  public double distanceSquared() {
    checkOnNeighbour();
    return CellWalk.squared(dx, dy, dz);
  }

  /** Returns the distance from the point. */
  public double distance() {
    return Math.sqrt(distanceSquared());
  }

  /** Returns a copied {@code float}. */
  public float getFloat(GridField field) {
    CellIndex index = indexFor(field, GridField.FLOAT, "float");
    return field.readFloat(index.memory(), index.offsetOf(entry));
  }

  /** Returns a copied {@code double} or {@code float}. */
  public double getDouble(GridField field) {
    CellIndex index = indexFor(field, GridField.DOUBLE, "double");
    return field.readDouble(index.memory(), index.offsetOf(entry));
  }

  /** Returns a copied integer whose type fits an {@code int}, or an enum's ordinal. */
  public int getInt(GridField field) {
    CellIndex index = indexFor(field, GridField.INT, "int");
    return (int) field.readInteger(index.memory(), index.offsetOf(entry));
  }

  /** Returns a copied integer of any width, or an entity. */
  public long getLong(GridField field) {
    CellIndex index = indexFor(field, GridField.LONG, "long");
    return field.readInteger(index.memory(), index.offsetOf(entry));
  }

  /** Returns a copied {@code boolean}. */
  public boolean getBoolean(GridField field) {
    CellIndex index = indexFor(field, GridField.BOOLEAN, "boolean");
    return field.readInteger(index.memory(), index.offsetOf(entry)) != 0;
  }

  /** Ends the search. A later one may reuse this object. */
  @Override
  public void close() {
    if (open) {
      open = false;
      entry = NO_ENTRY;
      onClose.run();
    }
  }

  void belongTo(@Nullable CellIndex index) {
    grid = index;
  }

  void openWithin(CellIndex index, double radius, long skipped) {
    begin(index, skipped);
    ranked = false;
    limit = radius * radius;
    found = 0;
    walk.start(index, radius);
  }

  void openNearest(CellIndex index, int count, double maxDistance, long skipped) {
    begin(index, skipped);
    ranked = true;
    found = nearest.find(index, walk, count, maxDistance, skipped);
  }

  private void begin(CellIndex index, long skipped) {
    open = true;
    version = index.version();
    except = skipped;
    place = 0;
  }

  private boolean refill(CellIndex index) {
    place = 0;
    found = ranked ? 0 : walk.fill(index, limit);
    return found > 0;
  }

  private CellIndex indexFor(GridField field, int getter, String type) {
    CellIndex index = index();
    checkOnNeighbour();
    if (!field.isReadable(index.spec, getter)) {
      throw field.unreadable(index.spec, type);
    }
    return index;
  }

  private CellIndex index() {
    CellIndex index = grid;
    if (!open || index == null || index.version() != version) {
      throw GridError.STALE_SEARCH.exception(
          "These neighbours were closed, or their grid was rebuilt, emptied or closed. Search again.");
    }
    return index;
  }

  private void checkOnNeighbour() {
    if (entry == NO_ENTRY) {
      throw GridError.STALE_SEARCH.exception(
          "The search is on no neighbour. Read one only after next() has returned true.");
    }
  }
}
