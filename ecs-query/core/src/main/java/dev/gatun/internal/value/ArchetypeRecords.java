package dev.gatun.internal.value;

import dev.gatun.component.ArchetypeType;
import dev.gatun.error.ComponentError;
import dev.gatun.spi.ArchetypeDescriptor;
import org.jspecify.annotations.Nullable;

/** Takes the records of archetypes apart. */
public final class ArchetypeRecords {
  private ArchetypeRecords() {}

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
