package dev.gatun.render;

import dev.gatun.component.Component;
import dev.gatun.render.column.LatticeField;
import dev.gatun.render.column.LatticeSpec;
import dev.gatun.render.column.LatticeSpec.Lookup;
import dev.gatun.render.component.Color;
import dev.gatun.render.error.RenderError;
import dev.gatun.spatial.Rotation;
import java.util.ArrayList;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Says how to draw one field of a lattice: as an unlit rectangle, through a {@link ColorMap}. Each
 * setting changes this layer and returns it, or throws {@link RenderError#BAD_RENDER_ARGUMENT}. A
 * renderer copies a layer when it is given one. Not thread-safe.
 *
 * <p>At first the cell (x, y) covers the world from (x, y, 0) to (x + 1, y + 1, 0). Entities in the
 * same plane show in front of it. The layer shows whichever lattice of its record the world has at
 * each frame, and nothing while there is none.
 *
 * {@snippet :
 * renderer.setLattices(LatticeLayer.of(Heat.class, "degrees").colors(ColorMap.INFERNO).range(0, 100));
 * }
 */
public final class LatticeLayer {
  /** Enough that no step of a gradient shows in eight bits. */
  private static final int GRADIENT_STEPS = 1024;

  /** An axis of a lattice. */
  public enum Axis {
    X,
    Y,
    Z
  }

  private record Range(double low, double high) {}

  private final LatticeField field;
  private ColorMap colors;
  private @Nullable Range range;
  private boolean smooth;
  private float opacity = 1;
  private Axis normal = Axis.Z;
  private int plane;
  private Vector3d corner = new Vector3d();
  private Quaterniond rotation = new Quaterniond();
  private Vector2d size = new Vector2d(1);
  private boolean stretched;

  private LatticeLayer(LatticeField field) {
    this.field = field;
    colors = field.constants() > 0 ? ColorMap.distinct(field.constants()) : ColorMap.VIRIDIS;
  }

  /**
   * Returns a layer of a number, boolean or enum in a {@linkplain Component#lattice lattice's
   * record}. It starts with {@link ColorMap#VIRIDIS}, or for an enum with {@link
   * ColorMap#distinct}.
   *
   * @param field such as {@code depth} or {@code flow.x}. One that does not exist is a {@link
   *     RenderError#BAD_LAYER}.
   */
  public static LatticeLayer of(Class<?> record, String field) {
    return new LatticeLayer(LatticeField.of(record, field));
  }

  /** Sets the colours. No tone map changes them. */
  public LatticeLayer colors(ColorMap map) {
    colors = map;
    return this;
  }

  /**
   * Sets the values at the ends of the colour map; those past an end have its colour. A palette
   * divides the range into equal bands. Without a range, a gradient spans 0 to 1 or an enum's
   * constants, and a palette is indexed by the value, rounded down.
   *
   * <p>Values are compared as floats, so the range must be wide enough for their 7 digits.
   */
  public LatticeLayer range(double low, double high) {
    float width = (float) high - (float) low;
    require(
        width >= 1e-30f && Float.isFinite(width),
        "The range from %s to %s has no width that a float can hold. Give finite ends, the lower first."
            .formatted(low, high));
    range = new Range(low, high);
    return this;
  }

  /**
   * Interpolates between the centres of cells, which otherwise show as squares. A gradient
   * interpolates values, and a palette colours. Either way, a pixel that covers several cells shows
   * their average.
   */
  public LatticeLayer smooth() {
    smooth = true;
    return this;
  }

  /** Multiplies the alpha of every colour by a factor from 0 to 1. */
  public LatticeLayer opacity(float factor) {
    require(factor >= 0 && factor <= 1, "The opacity is " + factor + ". Give 0 to 1.");
    opacity = factor;
    return this;
  }

  /**
   * Chooses the cells of a 3D lattice that have this coordinate, in place of those with z = 0. They
   * are drawn where they lie in the lattice's box, and not at all if the lattice is too small.
   */
  public LatticeLayer plane(Axis axis, int coordinate) {
    require(coordinate >= 0, "No plane has %s = %s. Count from 0.".formatted(axis, coordinate));
    normal = axis;
    plane = coordinate;
    return this;
  }

  /** Puts the outer corner of cell 0 at a point of the world. */
  public LatticeLayer at(double x, double y, double z) {
    Vector3d point = new Vector3d(x, y, z);
    require(
        point.isFinite(), "A lattice is at %s, %s, %s. Give finite numbers.".formatted(x, y, z));
    corner = point;
    return this;
  }

  /** Turns the lattice about that corner. A quarter turn about x lays its y along +z. */
  public LatticeLayer rotation(Rotation turn) {
    Quaterniond q = new Quaterniond(turn.x(), turn.y(), turn.z(), turn.w());
    require(q.isFinite(), "A lattice has the " + turn + ". Give finite numbers.");
    rotation = q.lengthSquared() > 0 ? q.normalize() : q.identity();
    return this;
  }

  /** Sets the side of a cell in the world, in place of any {@link #size}. */
  public LatticeLayer cellSize(double side) {
    return sized(side, side, false);
  }

  /**
   * Stretches the lattice's x and y over this much of the world, however many cells it has. Cells
   * are as deep as they are wide.
   */
  public LatticeLayer size(double width, double height) {
    return sized(width, height, true);
  }

  private LatticeLayer sized(double width, double height, boolean ofAllCells) {
    require(
        width > 0 && height > 0 && Double.isFinite(width + height),
        "A size of %s by %s cannot be drawn. Give finite sides above 0.".formatted(width, height));
    size = new Vector2d(width, height);
    stretched = ofAllCells;
    return this;
  }

  LatticeSpec toSpec() {
    List<Color> table = new ArrayList<>(colors.colors(GRADIENT_STEPS));
    int count = table.size();
    table.add(colors.at(Double.NaN));
    table.replaceAll(c -> new Color(c.red(), c.green(), c.blue(), c.alpha() * opacity));
    Lookup lookup =
        !colors.isPalette() ? Lookup.GRADIENT : range == null ? Lookup.INDEXED : Lookup.BANDS;
    Range ends =
        range != null
            ? range
            : new Range(0, colors.isPalette() ? count : Math.max(1, field.constants() - 1));
    double steps = colors.isPalette() ? count : GRADIENT_STEPS;
    return new LatticeSpec(
        field,
        new LatticeSpec.Shading(
            List.copyOf(table),
            lookup,
            (float) ends.low,
            (float) (steps / (ends.high - ends.low)),
            smooth),
        new LatticeSpec.Placement(
            switch (normal) {
              case X -> 0;
              case Y -> 1;
              case Z -> 2;
            },
            plane,
            corner,
            rotation,
            size,
            stretched));
  }

  private static void require(boolean valid, String message) {
    if (!valid) {
      throw RenderError.BAD_RENDER_ARGUMENT.exception(message);
    }
  }
}
