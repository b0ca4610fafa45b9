package dev.gatun.internal.command;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.storage.TypeTable;
import dev.gatun.internal.value.EntityFields;
import org.jspecify.annotations.Nullable;

/** One component of the commands of a {@link CommandLayout}, and where they have its value. */
final class Payload {
  /** What a command holds for the component. */
  enum Kind {
    /** Its value as a C struct. */
    STRUCT,

    /** The number of its value among the buffer's objects. */
    OBJECT,

    /** Nothing: it takes its default, or is the tag of the archetype whose parts follow. */
    NAME,

    /** Nothing: it is an archetype whose promised parts take their defaults. */
    ARCHETYPE
  }

  final ComponentType<?> type;
  final Kind kind;

  /** From the start of a command. */
  final int offset;

  /** Whether the byte before the value says if a command has it. */
  final boolean optional;

  final boolean mayHoldIdsOnHeap;

  private @Nullable StoredType stored;

  /** Places it after so many bytes of a command. */
  Payload(ComponentType<?> type, Kind kind, boolean optional, int after) {
    this.type = type;
    this.kind = kind;
    this.optional = optional;
    this.offset = after + (optional ? 1 : 0);
    this.mayHoldIdsOnHeap = EntityFields.mayBeOnHeap(type);
  }

  int end() {
    return switch (kind) {
      case STRUCT -> offset + type.layout().byteSize();
      case OBJECT -> offset + Integer.BYTES;
      case NAME, ARCHETYPE -> offset;
    };
  }

  /** It is found when commands are applied, as recording threads must not register types. */
  StoredType storedIn(TypeTable types) {
    if (stored == null) {
      stored = types.of(type);
    }
    return stored;
  }
}
