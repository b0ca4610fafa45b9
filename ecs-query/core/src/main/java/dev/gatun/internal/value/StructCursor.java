package dev.gatun.internal.value;

import dev.gatun.component.ComponentType;
import dev.gatun.memory.Field;
import dev.gatun.memory.Storage;
import dev.gatun.memory.bits.Segments;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Shows a C struct in a native buffer as a component of any storage, for commands and events. */
public final class StructCursor {
  private final ComponentCursor cursor =
      new ComponentCursor(new RowPointer(AccessScope.NONE), true);
  private long[] offsets = new long[1];

  public StructCursor() {
    cursor.firstColumn(0);
  }

  public ComponentCursor cursor() {
    return cursor;
  }

  public ComponentCursor at(ComponentType<?> type, MemorySegment memory, long offset) {
    offsets[0] = offset;
    if (type.storage() == Storage.SPLIT) {
      List<Field> fields = type.layout().fields();
      if (offsets.length < fields.size()) {
        offsets = new long[fields.size()];
      }
      for (int i = 0; i < fields.size(); i++) {
        offsets[i] = offset + fields.get(i).offset();
      }
    }
    cursor.pointer().pointAt(memory, offsets, 0);
    return cursor;
  }

  /** Writes a checked value as a struct with zero padding. */
  public void write(ComponentType<?> type, Object value, MemorySegment memory, long offset) {
    Segments.zero(memory, offset, type.layout().byteSize());
    Values.write(type, value, at(type, memory, offset));
  }
}
