package dev.gatun.lattice;

import dev.gatun.memory.LatticeMemory;
import dev.gatun.space.Space;
import java.util.function.IntFunction;

/**
 * A value of a record for each cell of a space, off the heap and by column. It is part of its
 * world's budget, hash, snapshots and saves.
 *
 * <p>For {@code @Component(lattice = true) record Trail(float value)} the processor generates
 * {@code TrailLattice}, which adds {@code value(cell)} and {@code sampleValue(x, y)}. A view from a
 * world follows that world's rules for threads, and lasts through ticks and restores. A system's is
 * valid during its run.
 *
 * @param <T> the record of a cell
 */
public interface Lattice<T> {
  /** Returns the cells. */
  Space space();

  /** Returns a copy of a cell's value, or throws if there is no such cell. */
  T get(int cell);

  /** Returns the lattice's memory, for whoever copies or imports it. */
  LatticeMemory memory();

  /**
   * A lattice that can be written.
   *
   * @param <T> the record of a cell
   */
  interface Mut<T> extends Lattice<T> {
    /** Replaces a cell's value. A value that is refused changes nothing. */
    void set(int cell, T value);

    /** Gives each cell in turn the value that a function has for its number. */
    default void fill(IntFunction<? extends T> values) {
      for (int cell = 0, count = space().cells(); cell < count; cell++) {
        set(cell, values.apply(cell));
      }
    }
  }
}
