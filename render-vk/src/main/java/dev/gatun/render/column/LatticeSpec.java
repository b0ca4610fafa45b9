package dev.gatun.render.column;

import dev.gatun.render.component.Color;
import java.util.List;
import org.joml.Quaterniondc;
import org.joml.Vector2dc;
import org.joml.Vector3dc;

/** A lattice's layer as plain data, before it is tied to a world. */
public record LatticeSpec(LatticeField field, Shading shading, Placement placement) {
  /** How a value finds its colour, in the order of the constants in {@code lattice.frag}. */
  public enum Lookup {
    /** The nearest of many steps. */
    GRADIENT,
    /** Equal shares of a range. */
    BANDS,
    /** By the value itself, which is missing if there is no such colour. */
    INDEXED
  }

  /**
   * A value's colour has the index {@code (value - low) * scale}.
   *
   * @param colors end in that of missing values
   */
  public record Shading(
      List<Color> colors, Lookup lookup, float low, float scale, boolean smooth) {}

  /**
   * Which plane is drawn, and where.
   *
   * @param normal the axis along which the plane's cells have one coordinate: 0 for x, up to 2
   * @param size that of a cell, or if {@code stretched} that of the lattice
   */
  public record Placement(
      int normal,
      int coordinate,
      Vector3dc corner,
      Quaterniondc rotation,
      Vector2dc size,
      boolean stretched) {}
}
