package dev.gatun.spi;

import java.lang.foreign.MemorySegment;

/** Where the previous values around the current cell are. Only the engine extends it. */
public abstract class Window {
  /** For the engine. */
  protected Window() {}

  /** Returns the native segment that holds the values. Throws if the view's life is over. */
  public abstract MemorySegment memory();

  /** Does what {@link #offset} does for the first cell of the current line. */
  public abstract long start(int column, int bytes, int dx, int dy, int dz);

  /** Returns where a field of the cell so many steps away is, or throws if that is too far. */
  public abstract long offset(int column, int bytes, int dx, int dy, int dz);
}
