package dev.gatun.state;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * Turns a heap component or a resource into bytes, for snapshots and saves. Plain data needs none:
 * numbers, text, enums, and records, arrays and collections of those.
 *
 * <p>A restore replaces the object with a new one. Saves outlive code, so start with a version
 * number if the form may change. A codec must not use the world.
 *
 * @param <T> the objects
 */
public interface Codec<T> {
  /** Writes all that {@link #read} needs. */
  void write(T value, DataOutput out) throws IOException;

  /** Returns a new object. If it throws, the restore is refused and changes nothing. */
  T read(DataInput in) throws IOException;
}
