package dev.gatun.memory.bits;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * The hash behind stable ids, fingerprints and the state hash. Saved data depends on it, so it
 * never changes.
 */
public final class Hashes {
  private Hashes() {}

  /** Each step is a bijection of both arguments, so one changed word always changes the result. */
  public static long mix(long hash, long word) {
    long mixed = ((hash ^ word) + 0x9E3779B97F4A7C15L) * 0xD6E8FEB86659FD93L;
    return mixed ^ (mixed >>> 32);
  }

  public static long mix(long hash, String text) {
    for (int i = 0; i < text.length(); i++) {
      hash = mix(hash, text.charAt(i));
    }
    return mix(hash, text.length());
  }

  public static long mix(long hash, MemorySegment memory, long offset, long bytes) {
    long end = offset + bytes;
    for (; offset + Long.BYTES <= end; offset += Long.BYTES) {
      hash = mix(hash, Segments.getLong(memory, offset));
    }
    for (; offset < end; offset++) {
      hash = mix(hash, memory.get(ValueLayout.JAVA_BYTE, offset));
    }
    return hash;
  }
}
