package dev.gatun.spatial.grid;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.gatun.component.ComponentType;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.bits.Segments;
import dev.gatun.spatial.error.GridError;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One number in a component: a field, or an element of an array.
 *
 * @param field the place in the component's layout
 */
record ComponentNumber(ComponentType<?> component, int field, int element) {
  /** Returns all numbers of a component, which leaves out its text. */
  static List<ComponentNumber> allOf(ComponentType<?> component) {
    if (!component.storage().isInTables()) {
      throw GridError.BAD_GRID_FIELD.exception(
          "%s has %s storage, and a grid reads columns. Store it split or packed."
              .formatted(component, component.storage()));
    }
    return IntStream.range(0, component.layout().fields().size())
        .boxed()
        .flatMap(field -> elementsOf(component, field))
        .toList();
  }

  /** Returns the number with this name, or all elements of the array with this name. */
  static List<ComponentNumber> named(ComponentType<?> component, String name) {
    List<ComponentNumber> all = allOf(component);
    List<ComponentNumber> found =
        all.stream().filter(s -> s.name().equals(name) || s.leaf().name().equals(name)).toList();
    if (found.isEmpty()) {
      throw GridError.BAD_GRID_FIELD.exception(
          "%s has no number called \"%s\". Name one of %s."
              .formatted(
                  component, name, all.stream().map(s -> s.leaf().name()).distinct().toList()));
    }
    return found;
  }

  static ComponentNumber single(ComponentType<?> component, String name) {
    List<ComponentNumber> found = named(component, name);
    if (found.size() > 1) {
      throw GridError.BAD_GRID_FIELD.exception(
          "%s.%s is an array. Name one element, such as %2$s[0].".formatted(component, name));
    }
    return found.getFirst();
  }

  /** Returns an integer of any width, an enum's ordinal, or the byte of a boolean. */
  static long readInteger(FieldType type, MemorySegment segment, long at) {
    MemorySegment memory = Segments.pin(segment);
    return switch (type) {
      case BYTE, BOOLEAN -> memory.get(JAVA_BYTE, at);
      case UNSIGNED_BYTE -> Byte.toUnsignedLong(memory.get(JAVA_BYTE, at));
      case SHORT -> memory.get(JAVA_SHORT_UNALIGNED, at);
      case CHAR -> Short.toUnsignedLong(memory.get(JAVA_SHORT_UNALIGNED, at));
      case INT, ENUM -> Segments.getInt(memory, at);
      case UNSIGNED_INT -> Integer.toUnsignedLong(Segments.getInt(memory, at));
      case LONG, UNSIGNED_LONG, ENTITY -> Segments.getLong(memory, at);
      case FLOAT, DOUBLE, STRING -> throw new IllegalArgumentException(type.name());
    };
  }

  FieldType type() {
    return leaf().type();
  }

  @Override
  public String toString() {
    return component.shortName() + "." + name();
  }

  private static Stream<ComponentNumber> elementsOf(ComponentType<?> component, int field) {
    Field leaf = component.layout().fields().get(field);
    return IntStream.range(0, leaf.type() == FieldType.STRING ? 0 : leaf.length())
        .mapToObj(element -> new ComponentNumber(component, field, element));
  }

  private String name() {
    return leaf().length() == 1 ? leaf().name() : leaf().name() + "[" + element + "]";
  }

  private Field leaf() {
    return component.layout().fields().get(field);
  }
}
