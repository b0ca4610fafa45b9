package dev.gatun.internal.value;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.error.ComponentError;
import dev.gatun.memory.Storage;
import dev.gatun.spi.ArchetypeDescriptor;
import dev.gatun.spi.ComponentDescriptor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Has generated code check and write the records of one component or archetype, through cursors
 * that stay the same.
 */
public final class RecordWriter {
  /** A virtual call costs as much as a field does, so most records go unchecked into a free row. */
  private static final ClassValue<Boolean> HAS_REFERENCES =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return type.isRecord()
              && Stream.of(type.getRecordComponents()).anyMatch(f -> !f.getType().isPrimitive());
        }
      };

  /** False if only an accessor can keep a component's record from being written whole. */
  public final boolean needsCheck;

  private final @Nullable ComponentDescriptor<Object> component;
  private final @Nullable ArchetypeDescriptor<Object> archetype;
  private final @Nullable ComponentCursor cursor;
  private final @Nullable Object view;

  /** Takes a component with its cursor, or an archetype's tag with those of its parts. */
  @SuppressWarnings("unchecked") // Callers pass only records of the type.
  public RecordWriter(ComponentType<?> type, RowPointer pointer, ComponentCursor... cursors) {
    ArchetypeType<?> whole = type.archetype();
    this.archetype = whole == null ? null : (ArchetypeDescriptor<Object>) whole.descriptor();
    this.view = archetype == null ? null : archetype.newView(true, pointer, cursors);
    this.component = whole == null ? (ComponentDescriptor<Object>) type.descriptor() : null;
    this.needsCheck = component != null && HAS_REFERENCES.get(type.valueClass());
    this.cursor = whole == null ? cursors[0] : null;
  }

  /** Returns whether all records of an archetype have the same parts, which need only writing. */
  public static boolean canWrite(ArchetypeType<?> type) {
    return type.descriptor().parts().stream().noneMatch(ArchetypeDescriptor.Part::optional)
        && type.components().stream()
            .noneMatch(part -> part.isTracked() || part.storage() == Storage.HEAP);
  }

  /** Checks and writes a record. For a bad one it may throw anything, with a part written. */
  public void write(Object record) {
    if (component == null) {
      requireNonNull(archetype).write(record, requireNonNull(view));
    } else {
      if (needsCheck) {
        component.check(record);
      }
      writeChecked(record);
    }
  }

  public void writeChecked(Object record) {
    requireNonNull(component).write(requireNonNull(cursor), record);
  }

  /** Puts each part's value in {@code values}, or null for an empty optional one. */
  public static <A> void flatten(
      ArchetypeType<A> archetype, Object record, @Nullable Object[] values) {
    ArchetypeDescriptor<A> descriptor = archetype.descriptor();
    descriptor.flatten(archetype.valueClass().cast(record), values);
    for (int i = 0; i < descriptor.parts().size(); i++) {
      if (values[i] == null && !descriptor.parts().get(i).optional()) {
        throw ComponentError.BAD_VALUE.exception(
            "The %s of a %s is null. Give it a value, or declare it Optional."
                .formatted(archetype.components().get(i), archetype));
      }
    }
  }
}
