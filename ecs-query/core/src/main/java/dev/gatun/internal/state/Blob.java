package dev.gatun.internal.state;

import dev.gatun.component.ComponentType;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Native bytes in a {@link StateBuffer}. If they are structs of a type, a load migrates them. */
public final class Blob {
  private final NativeBuffer bytes;
  private @Nullable ComponentType<?> type;
  private long count;

  Blob(Budget budget) {
    this.bytes = new NativeBuffer(budget, "saved state");
  }

  public @Nullable ComponentType<?> type() {
    return type;
  }

  /** Returns the number of structs, or of bytes if there is no type. */
  public long count() {
    return count;
  }

  public long byteSize() {
    return bytesOf(type, count);
  }

  /** Returns the memory, which may be longer than {@link #byteSize}. */
  public MemorySegment memory() {
    return bytes.memory();
  }

  void reset(@Nullable ComponentType<?> structType, long elements) {
    bytes.reserve(bytesOf(structType, elements));
    type = structType;
    count = elements;
  }

  private static long bytesOf(@Nullable ComponentType<?> type, long count) {
    return type == null ? count : count * type.layout().byteSize();
  }

  void close() {
    bytes.close();
  }
}
