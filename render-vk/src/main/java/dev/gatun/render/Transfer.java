package dev.gatun.render;

/** How component memory reaches the GPU. */
public enum Transfer {
  /**
   * {@link #IMPORT} if the device shares the CPU's memory and accepts it; otherwise {@link #COPY}.
   */
  AUTO,
  /** The GPU reads the world's memory in place. A write to a drawn column waits for the frame. */
  IMPORT,
  /**
   * Changed columns are copied, so that the next tick overlaps the drawing. Works on every driver.
   */
  COPY
}
