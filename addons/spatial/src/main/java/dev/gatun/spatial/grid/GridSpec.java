package dev.gatun.spatial.grid;

import dev.gatun.component.ComponentType;
import dev.gatun.error.GatunException;
import dev.gatun.memory.FieldType;
import dev.gatun.query.QuerySpec;
import dev.gatun.spatial.error.GridError;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where a {@link Grid} finds positions, how it cuts space, and which fields it copies. Immutable,
 * and usable for any number of grids and worlds.
 *
 * {@snippet :
 * GridSpec spec =
 *     GridSpec.builder(Position.class, "x", "y", "z").cellSize(2).copy(Velocity.class).build();
 * GridField vx = spec.field(Velocity.class, "x");
 * }
 */
public final class GridSpec {
  private static final double SMALLEST = 1e-100;
  private static final double LARGEST = 1e100;
  private static final Set<FieldType> NO_NUMBERS =
      Set.of(FieldType.BOOLEAN, FieldType.ENUM, FieldType.ENTITY);

  private final List<ComponentNumber> coordinates;
  private final List<ComponentNumber> copied;
  private final List<ComponentType<?>> components;
  private final int[] offsets;
  private final boolean narrow;
  private final boolean periodic;
  private final int entryBytes;
  private final int dimensions;
  private final double cellSize;
  private final AxisBinning x;
  private final AxisBinning y;
  private final AxisBinning z;

  private GridSpec(Builder builder) {
    coordinates = builder.coordinates;
    dimensions = coordinates.size();
    copied = List.copyOf(builder.copied);
    components =
        numbers().stream().<ComponentType<?>>map(ComponentNumber::component).distinct().toList();
    cellSize = builder.cellSize;
    x = builder.binning(Axis.X);
    y = builder.binning(Axis.Y);
    z = builder.binning(Axis.Z);
    periodic = x.periodic() || y.periodic() || z.periodic();
    offsets = new int[copied.size()];
    // Wrapping a float may give a number that no float holds.
    narrow = !periodic && coordinates.stream().allMatch(number -> number.type() == FieldType.FLOAT);
    int end = firstFieldOffset();
    for (int i = 0; i < offsets.length; i++) {
      offsets[i] = end;
      end += copied.get(i).type().byteSize();
    }
    entryBytes = Math.ceilDiv(end, Integer.BYTES) * Integer.BYTES;
  }

  /**
   * Starts a 2D or 3D grid over two or three floating-point or integer fields of a split or packed
   * component. Names are those of its layout, such as {@code x}, {@code at.x} or {@code at[0]}.
   *
   * @throws GatunException if the fields are not such
   */
  public static Builder builder(Class<?> component, String... coordinates) {
    return builder(ComponentType.of(component), coordinates);
  }

  /** As {@link #builder(Class, String...)}, also for a component that was defined at run time. */
  public static Builder builder(ComponentType<?> component, String... coordinates) {
    List<ComponentNumber> numbers =
        Stream.of(coordinates)
            .flatMap(name -> ComponentNumber.named(component, name).stream())
            .toList();
    if (numbers.size() < 2 || numbers.size() > 3 || Set.copyOf(numbers).size() < numbers.size()) {
      throw GridError.BAD_GRID_FIELD.exception(
          "The grid's coordinates are %s. Name two or three different fields.".formatted(numbers));
    }
    for (ComponentNumber number : numbers) {
      if (NO_NUMBERS.contains(number.type())) {
        throw GridError.BAD_GRID_FIELD.exception(
            "The coordinate %s is %s. Name a float, a double or an integer."
                .formatted(number, number.type()));
      }
    }
    return new Builder(numbers);
  }

  /** Returns 2 or 3. */
  public int dimensions() {
    return dimensions;
  }

  /** Returns the cell size that was asked for. */
  public double cellSize() {
    return cellSize;
  }

  /**
   * Returns the handle of a copied field. Keep it, best in a constant.
   *
   * @throws GatunException if the field is not copied
   */
  public GridField field(Class<?> component, String name) {
    return field(ComponentType.of(component), name);
  }

  /** As {@link #field(Class, String)}, also for a component that was defined at run time. */
  public GridField field(ComponentType<?> component, String name) {
    ComponentNumber number = ComponentNumber.single(component, name);
    int place = copied.indexOf(number);
    if (place < 0) {
      throw GridError.BAD_GRID_FIELD.exception(
          "The grid copies %s, and not %s. Add it with copy().".formatted(copied, number));
    }
    return new GridField(this, number, offsets[place]);
  }

  /** Starts a query that reads all that the grid needs. Add filters to it as you like. */
  public QuerySpec.Builder query() {
    return QuerySpec.builder()
        .term(QuerySpec.Kind.READ, components.toArray(ComponentType<?>[]::new));
  }

  /** Returns whether any axis is. */
  boolean isPeriodic() {
    return periodic;
  }

  List<ComponentType<?>> components() {
    return components;
  }

  /** Returns the coordinates, then the copied fields. */
  List<ComponentNumber> numbers() {
    List<ComponentNumber> all = new ArrayList<>(coordinates);
    all.addAll(copied);
    return all;
  }

  /** Returns the bytes of an entity's id, point and copied fields. */
  int entryBytes() {
    return entryBytes;
  }

  /** Returns whether coordinates are kept as floats. */
  boolean isNarrow() {
    return narrow;
  }

  /** Returns where the copied fields start in an entry. */
  int firstFieldOffset() {
    return CellIndex.POINT + dimensions * (narrow ? Float.BYTES : Double.BYTES);
  }

  AxisBinning binning(int axis) {
    return axis == 0 ? x : axis == 1 ? y : z;
  }

  AxisBinning x() {
    return x;
  }

  AxisBinning y() {
    return y;
  }

  AxisBinning z() {
    return z;
  }

  /** The settings of a grid. Each axis is endless unless it is made bounded or periodic. */
  public static final class Builder {
    private record Bounds(double min, double max, boolean periodic) {}

    private final List<ComponentNumber> coordinates;
    private final Set<ComponentNumber> copied = new LinkedHashSet<>();
    private final Map<Axis, Bounds> bounds = new EnumMap<>(Axis.class);
    private double cellSize;

    private Builder(List<ComponentNumber> coordinates) {
      this.coordinates = coordinates;
    }

    /**
     * Sets the edge of a cell, which is required. It decides speed and the order of results, never
     * which they are. The usual search radius is a good choice.
     */
    public Builder cellSize(double size) {
      if (!(size >= SMALLEST && size <= LARGEST)) {
        throw GridError.BAD_GRID_ARGUMENT.exception(
            "The cell size is %s. Give one from %s to %s, such as the search radius."
                .formatted(size, SMALLEST, LARGEST));
      }
      cellSize = size;
      return this;
    }

    /** Copies fields into cell order, or with no names all but the component's text. */
    public Builder copy(Class<?> component, String... fields) {
      return copy(ComponentType.of(component), fields);
    }

    /** As {@link #copy(Class, String...)}, also for a component that was defined at run time. */
    public Builder copy(ComponentType<?> component, String... fields) {
      copied.addAll(
          fields.length == 0
              ? ComponentNumber.allOf(component)
              : Stream.of(fields)
                  .flatMap(name -> ComponentNumber.named(component, name).stream())
                  .toList());
      return this;
    }

    /** Makes every axis periodic. */
    public Builder periodic(double min, double max) {
      axes().forEach(axis -> periodic(axis, min, max));
      return this;
    }

    /**
     * Joins the ends of an axis. Positions outside count as their image inside, and a search finds
     * each entity at most once, at its nearest image.
     */
    public Builder periodic(Axis axis, double min, double max) {
      return confine(axis, new Bounds(min, max, true));
    }

    /** Makes every axis bounded. */
    public Builder bounded(double min, double max) {
      axes().forEach(axis -> bounded(axis, min, max));
      return this;
    }

    /**
     * Gives an axis cells only between the bounds, so that a few strays do not force the grid to
     * hash its cells. Entities outside share the outermost cells, and are still found.
     */
    public Builder bounded(Axis axis, double min, double max) {
      return confine(axis, new Bounds(min, max, false));
    }

    /**
     * Returns the spec.
     *
     * @throws GatunException if the cell size is missing
     */
    public GridSpec build() {
      if (cellSize == 0) {
        throw GridError.BAD_GRID_ARGUMENT.exception(
            "The grid over %s has no cell size. Call cellSize() with the usual search radius."
                .formatted(coordinates));
      }
      return new GridSpec(this);
    }

    private List<Axis> axes() {
      return List.of(Axis.values()).subList(0, coordinates.size());
    }

    private Builder confine(Axis axis, Bounds range) {
      if (!axes().contains(axis)) {
        throw GridError.BAD_GRID_ARGUMENT.exception(
            "The grid over %s has no axis %s. Use one of %s.".formatted(coordinates, axis, axes()));
      }
      if (!(range.max - range.min >= SMALLEST && range.min >= -LARGEST && range.max <= LARGEST)) {
        throw GridError.BAD_GRID_ARGUMENT.exception(
            "Axis %s runs from %s to %s. Give the lesser bound first, and both within %s of zero."
                .formatted(axis, range.min, range.max, LARGEST));
      }
      bounds.put(axis, range);
      return this;
    }

    private AxisBinning binning(Axis axis) {
      Bounds range = bounds.get(axis);
      if (range == null) {
        return AxisBinning.open(cellSize);
      }
      return range.periodic
          ? AxisBinning.periodic(cellSize, range.min, range.max)
          : AxisBinning.bounded(cellSize, range.min, range.max);
    }
  }
}
