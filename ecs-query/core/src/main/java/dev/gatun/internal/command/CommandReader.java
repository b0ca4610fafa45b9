package dev.gatun.internal.command;

import dev.gatun.internal.change.Bundle;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.storage.TypeTable;
import dev.gatun.internal.value.PackedValues;
import dev.gatun.memory.Entities;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.NativeBuffer;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/** Reads recorded commands as the entities, types and values that they stand for by now. */
final class CommandReader {
  private static final int PROVISIONAL_BIT = Long.numberOfTrailingZeros(Entities.provisional(0, 0));

  private final TypeTable types;
  private final ProvisionalIds ids;

  CommandReader(TypeTable types, ProvisionalIds ids) {
    this.types = types;
    this.ids = ids;
  }

  long entity(CommandBuffer buffer, long at) {
    return ids.resolve(buffer.bytes().getLong(at + CommandLayout.ENTITY), buffer.spawns());
  }

  /** Reads the entities of so many like commands. */
  void entities(CommandBuffer buffer, CommandLayout shape, long at, long[] entities, int count) {
    MemorySegment memory = buffer.bytes().memory();
    long step = shape.bytes;
    long all = 0;
    for (int i = 0; i < count; i++) {
      entities[i] = Segments.getLong(memory, at + CommandLayout.ENTITY + i * step);
      all |= entities[i];
    }
    for (int i = 0; all >>> PROVISIONAL_BIT != 0 && i < count; i++) {
      entities[i] = ids.resolve(entities[i], buffer.spawns());
    }
  }

  StoredType type(CommandLayout shape, int item) {
    return shape.items[item].storedIn(types);
  }

  /** Returns the object of a command's operand. */
  Object object(CommandBuffer buffer, CommandLayout shape, long at) {
    return buffer.object(buffer.bytes().getInt(at + shape.operand + Long.BYTES));
  }

  /** Puts real ids in the entity fields of a command's structs. */
  void resolveFields(CommandBuffer buffer, CommandLayout shape, long at) {
    NativeBuffer bytes = buffer.bytes();
    for (int offset : shape.entityOffsets) {
      long id = bytes.getLong(at + offset);
      if (Entities.isProvisional(id)) {
        bytes.setLong(at + offset, ids.resolve(id, buffer.spawns()));
      }
    }
  }

  /** Returns an item's struct, and with it those of the like commands that follow. */
  PackedValues structs(CommandBuffer buffer, CommandLayout shape, long at, int item) {
    return shape.run.values[item].at(buffer.bytes().memory(), at + shape.items[item].offset);
  }

  /** Returns an item's value, or null if it has none. */
  @Nullable Object value(CommandBuffer buffer, CommandLayout shape, long at, int place) {
    Payload item = shape.items[place];
    if (item.kind == Payload.Kind.OBJECT) {
      Object value = buffer.object(buffer.bytes().getInt(at + item.offset));
      return item.mayHoldIdsOnHeap ? ids.resolveIn(value) : value;
    }
    return item.kind == Payload.Kind.STRUCT ? structs(buffer, shape, at, place) : null;
  }

  /** Fills a bundle with a command's items. */
  Bundle items(CommandBuffer buffer, CommandLayout shape, long at, Bundle reused) {
    Bundle bundle = reused.clear();
    for (int i = 0; i < shape.items.length; i++) {
      Payload item = shape.items[i];
      if (item.kind == Payload.Kind.ARCHETYPE) {
        bundle.addArchetypeDefaults(type(shape, i));
      } else if (!item.optional
          || buffer.bytes().memory().get(ValueLayout.JAVA_BOOLEAN, at + item.offset - 1)) {
        bundle.add(type(shape, i), value(buffer, shape, at, i));
      }
    }
    return bundle;
  }
}
