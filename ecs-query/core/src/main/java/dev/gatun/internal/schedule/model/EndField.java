package dev.gatun.internal.schedule.model;

import dev.gatun.component.ComponentType;
import dev.gatun.error.ScheduleError;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import java.util.ArrayList;
import java.util.List;

/**
 * The field of an edge that names one of its ends.
 *
 * @param index the field's place in the component's layout
 * @param element the place in an array of entities, or zero
 */
public record EndField(ComponentType<?> component, int index, int element) {
  /** Finds the field that {@code @At} names among the components that every edge has. */
  static EndField find(String name, List<ComponentType<?>> components, String subject) {
    List<EndField> found = new ArrayList<>();
    for (ComponentType<?> component : components) {
      List<Field> fields = component.layout().fields();
      for (int index = 0; index < fields.size(); index++) {
        Field field = fields.get(index);
        for (int i = 0; field.type() == FieldType.ENTITY && i < field.length(); i++) {
          String element = field.name() + "[" + i + "]";
          if (matches(name, component, element)
              || (field.length() == 1 && matches(name, component, field.name()))) {
            found.add(new EndField(component, index, i));
          }
        }
      }
    }
    if (found.size() != 1) {
      throw ScheduleError.BAD_SYSTEM.exception(
          "The parameter %s is at \"%s\", which names %s entity fields of %s. Compile the system again."
              .formatted(subject, name, found.size(), components));
    }
    return found.getFirst();
  }

  private static boolean matches(String name, ComponentType<?> component, String path) {
    return name.equals(path) || name.equals(component.valueClass().getSimpleName() + "." + path);
  }

  public Field field() {
    return component.layout().fields().get(index);
  }

  @Override
  public String toString() {
    return component + "." + field().name() + (field().length() > 1 ? "[" + element + "]" : "");
  }
}
