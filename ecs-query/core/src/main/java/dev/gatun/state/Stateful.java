package dev.gatun.state;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * The codec of an object whose instance methods are systems. Its schedule keeps the object, so it
 * is restored in place.
 *
 * <p>An object needs this unless its class is marked {@code @Transient}, or each of its fields is
 * {@code transient}, of such a class, or final and immutable. Neither method may use the world.
 */
public interface Stateful {
  /** Writes all that {@link #restore} needs. */
  void save(DataOutput out) throws IOException;

  /** Takes on a saved state. If the restore is then refused, it gets its earlier state back. */
  void restore(DataInput in) throws IOException;
}
