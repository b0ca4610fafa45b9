package dev.gatun.internal.command;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.EntityFields;
import org.jspecify.annotations.Nullable;

/** What a buffer keeps about a component or archetype that its commands mention. */
final class CommandType {
  final int number;
  final ComponentType<?> type;

  /** The size of an inline value, rounded up to keep headers aligned. */
  final int paddedBytes;

  /** Where the struct holds entity ids. */
  final int[] entityOffsets;

  final boolean mayHoldIdsOnHeap;

  /** Found when commands are applied, as recording threads must not register types. */
  @Nullable StoredType stored;

  CommandType(int number, ComponentType<?> type) {
    this.number = number;
    this.type = type;
    this.paddedBytes = (type.layout().byteSize() + 7) & -8;
    this.entityOffsets = EntityFields.offsetsOf(type);
    this.mayHoldIdsOnHeap = EntityFields.mayBeOnHeap(type);
  }
}
