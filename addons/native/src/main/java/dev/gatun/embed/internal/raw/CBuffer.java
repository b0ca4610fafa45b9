package dev.gatun.embed.internal.raw;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;

/**
 * Native memory for showing something to C. The collector frees it, so it must stay reachable for
 * as long as C may use its address. Access goes through {@link Pointers}.
 */
public final class CBuffer {
  private MemorySegment memory = MemorySegment.NULL;

  /** Returns room for so many bytes, and ends the life of earlier contents. */
  public long reserve(long bytes) {
    if (memory.byteSize() <= bytes) {
      memory = Arena.ofAuto().allocate(Math.max(64, 2 * bytes), 64);
    }
    return memory.address();
  }

  /** Returns the address of the text, which ends at its first NUL. */
  public long put(String text) {
    return put((text + '\0').getBytes(StandardCharsets.UTF_8));
  }

  /** Returns the address of a copy of the bytes. */
  public long put(byte[] bytes) {
    long address = reserve(bytes.length);
    MemorySegment.copy(bytes, 0, Pointers.all(), ValueLayout.JAVA_BYTE, address, bytes.length);
    return address;
  }
}
