package dev.gatun.render.column;

import dev.gatun.component.ComponentType;
import dev.gatun.render.component.Image;
import dev.gatun.render.component.Slot;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
    Image image,
    boolean sortsByY,
    Trail trail,
    @Nullable Custom custom) {

  /** What each entity becomes, in the order of the constants in {@code layer.glsl}. */
  public enum Kind {
    POINTS(1),
    LINES(2),
    GLOWS(6),
    BILLBOARDS(6),
    IMAGES(0),
    MESHES(0),
    TRAILS(0);

    private final int vertices;

    Kind(int vertices) {
      this.vertices = vertices;
    }

    /** Returns how many vertices an entity has if it is drawn from its columns, or else 0. */
    int vertices() {
      return vertices;
    }

    /** Returns whether its vertices come through the indices of quads. */
    public boolean indexed() {
      return this == GLOWS || this == BILLBOARDS;
    }

    /** Returns whether it can be sorted by y. */
    public boolean sortable() {
      return this != POINTS && this != LINES && this != TRAILS;
    }

    /** Returns the slots that it honours. */
    public Set<Slot> slots() {
      Set<Slot> slots = EnumSet.of(Slot.POSITION, Slot.DEPTH, Slot.TRANSFORM, Slot.COLOR);
      slots.addAll(
          switch (this) {
            case POINTS -> List.of();
            case LINES -> List.of(Slot.ROTATION, Slot.SCALE, Slot.LINE);
            case GLOWS -> List.of(Slot.ROTATION, Slot.SCALE, Slot.SIZE);
            case BILLBOARDS -> List.of(Slot.ROTATION, Slot.SCALE, Slot.SIZE, Slot.MATERIAL);
            case IMAGES ->
                List.of(Slot.ROTATION, Slot.SCALE, Slot.IMAGE, Slot.FRAME, Slot.PIVOT, Slot.FLIP);
            case MESHES -> List.of(Slot.ROTATION, Slot.SCALE, Slot.MESH, Slot.MATERIAL);
            case TRAILS -> List.of(Slot.SIZE);
          });
      if (sortable()) {
        slots.add(Slot.ELEVATION);
      }
      return slots;
    }
  }

  /**
   * How much of an entity's past is kept.
   *
   * @param points how many quads an entity has; 1 in other layers than trails
   * @param longestStep the move in one frame past which a trail starts anew
   */
  public record Trail(int points, int framesApart, float longestStep) {}

  /** The fields that supply a slot; none means all of the component's. */
  public record Binding(ComponentType<?> type, List<String> fields, boolean required) {}

  /** A user's shader, and the components that it reads. */
  public record Custom(String file, String source, List<ComponentType<?>> reads) {}
}
