package dev.gatun.internal.value;

import dev.gatun.component.ComponentType;
import dev.gatun.memory.FieldType;
import java.util.stream.IntStream;

/** Finds the entity ids in a component or event. */
public final class EntityFields {
  private EntityFields() {}

  /** Returns the offset of each id in the type's C struct. */
  public static int[] offsetsOf(ComponentType<?> type) {
    return type.layout().fields().stream()
        .filter(field -> field.type() == FieldType.ENTITY)
        .flatMapToInt(
            field -> IntStream.range(0, field.length()).map(i -> field.offset() + i * Long.BYTES))
        .toArray();
  }
}
