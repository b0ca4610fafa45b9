package dev.gatun.internal.value;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.state.object.ObjectValues;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Storage;
import java.util.stream.IntStream;

/** Finds the entity ids in a component or event. */
public final class EntityFields {
  private EntityFields() {}

  /** Returns whether it is a heap component whose values may hold ids. */
  public static boolean mayBeOnHeap(ComponentType<?> type) {
    return type.storage() == Storage.HEAP
        && type.descriptor() != null
        && ObjectValues.mayHoldIds(type.valueClass());
  }

  /** Returns the offset of each id in the type's C struct. */
  public static int[] offsetsOf(ComponentType<?> type) {
    return type.layout().fields().stream()
        .filter(field -> field.type() == FieldType.ENTITY)
        .flatMapToInt(
            field -> IntStream.range(0, field.length()).map(i -> field.offset() + i * Long.BYTES))
        .toArray();
  }
}
