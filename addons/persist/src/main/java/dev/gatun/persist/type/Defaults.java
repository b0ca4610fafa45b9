package dev.gatun.persist.type;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.internal.value.StructCursor;
import dev.gatun.internal.value.Values;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The default values of components, as structs. */
public final class Defaults {
  private Defaults() {}

  public static Struct of(ComponentType<?> type) {
    Struct struct = type.newStruct();
    Object value = type.descriptor() == null ? null : type.newDefault().orElse(null);
    if (value != null) {
      Values.check(type, value);
      try (Arena arena = Arena.ofConfined()) {
        MemorySegment memory = arena.allocate(type.layout().byteSize(), Long.BYTES);
        new StructCursor().write(type, value, memory, 0);
        struct.memory().copyFrom(memory);
      }
    }
    return struct;
  }
}
