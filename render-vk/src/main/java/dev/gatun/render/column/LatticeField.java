package dev.gatun.render.column;

import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.memory.Field;
import dev.gatun.render.error.RenderError;
import java.util.List;

/**
 * One number in each cell of a lattice.
 *
 * @param column the index of its field in the record's layout
 */
public record LatticeField(ComponentType<?> type, int column) {
  /** Finds a field by its name, or throws. */
  public static LatticeField of(Class<?> record, String name) {
    Component options = record.getAnnotation(Component.class);
    if (options == null || !options.lattice()) {
      throw RenderError.BAD_LAYER.exception(
          "%s is not the record of a lattice. Give it @Component(lattice = true), or draw its entities with a Layer."
              .formatted(record.getName()));
    }
    ComponentType<?> type = ComponentType.of(record);
    List<String> names = type.layout().fields().stream().map(Field::name).toList();
    if (!names.contains(name)) {
      throw RenderError.BAD_LAYER.exception(
          "%s has no field \"%s\" to draw. Name one of %s.".formatted(type.name(), name, names));
    }
    return new LatticeField(type, names.indexOf(name));
  }

  /** Returns how many constants it has if it is an enum, or else 0. */
  public int constants() {
    return leaf().constants().size();
  }

  /** Returns how {@code slab.glsl} loads it. */
  public int format() {
    return FieldFormats.formatOf(leaf().type());
  }

  Field leaf() {
    return type.layout().fields().get(column);
  }
}
