package dev.gatun.internal.event;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.error.ComponentError;
import dev.gatun.error.WorldError;
import dev.gatun.internal.value.EntityFields;
import dev.gatun.internal.value.StructCursor;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.Entities;
import dev.gatun.memory.bits.Segments;
import java.lang.foreign.MemorySegment;

/** Checks events of one type and writes them as C structs, for one thread at a time. */
public final class EventEncoder {
  private final ComponentType<?> type;
  private final StructCursor cursor = new StructCursor();
  private final int[] entityOffsets;

  public EventEncoder(ComponentType<?> type) {
    this.type = type;
    this.entityOffsets = EntityFields.offsetsOf(type);
  }

  /** Throws unless the value is a whole event of this type. */
  public void check(Object event) {
    if (event instanceof Struct struct && !struct.type().layout().equals(type.layout())) {
      throw ComponentError.BAD_VALUE.exception(
          "A writer of %s was given a %s. Use that event's own writer."
              .formatted(type, struct.type()));
    }
    Values.check(type, requireNonNull(event, "An event is null"));
  }

  /** Returns whether {@link #write} may refuse a checked event, after it has written it. */
  boolean holdsEntities() {
    return entityOffsets.length > 0;
  }

  /** Refuses a provisional id, since readers may get the event before the spawn is applied. */
  public void write(Object event, MemorySegment memory, long offset) {
    cursor.write(type, event, memory, offset);
    for (int field : entityOffsets) {
      long entity = Segments.getLong(memory, offset + field);
      if (Entities.isProvisional(entity)) {
        throw WorldError.FOREIGN_PROVISIONAL_ID.exception(
            "A %s event holds entity %s, which is not spawned yet. Send it after the commands are applied, as from a later system that filters for added components."
                .formatted(type, Entities.format(entity)));
      }
    }
  }
}
