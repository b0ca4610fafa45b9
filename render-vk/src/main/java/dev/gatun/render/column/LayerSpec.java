package dev.gatun.render.column;

import dev.gatun.component.ComponentType;
import dev.gatun.render.component.Slot;
import java.util.List;
import java.util.Map;
import org.joml.Vector4fc;
import org.jspecify.annotations.Nullable;

/** A layer as plain data, before it is tied to a world. */
public record LayerSpec(
    Kind kind,
    Map<Slot, Binding> bindings,
    List<ComponentType<?>> with,
    List<ComponentType<?>> without,
    Vector4fc tint,
    float size,
    int mesh,
    int material,
    @Nullable Custom custom) {

  /** What each entity becomes. */
  public enum Kind {
    POINTS(0, 1),
    LINES(1, 2),
    GLOWS(2, 6),
    BILLBOARDS(3, 6),
    MESHES(-1, 0);

    private final int constant;
    private final int vertices;

    Kind(int constant, int vertices) {
      this.constant = constant;
      this.vertices = vertices;
    }

    int vertices() {
      return vertices;
    }

    /** Returns whether its vertices come through the indices of quads. */
    public boolean indexed() {
      return this == GLOWS || this == BILLBOARDS;
    }

    /** Returns the value in {@code particle.glsl}. */
    public int constant() {
      return constant;
    }
  }

  /** The fields that supply a slot; none means all of the component's. */
  public record Binding(ComponentType<?> type, List<String> fields, boolean required) {}

  /** A user's shader, and the components that it reads. */
  public record Custom(String file, String source, List<ComponentType<?>> reads) {}
}
