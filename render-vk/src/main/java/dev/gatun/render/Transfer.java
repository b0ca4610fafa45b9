package dev.gatun.render;

import dev.gatun.render.column.SlabBuffers.Request;

/** How component memory reaches the GPU. */
public enum Transfer {
  /**
   * {@link #IMPORT} if the device shares the CPU's memory and, in a trial, sees what the CPU writes
   * there later; otherwise {@link #COPY}. {@link Renderer#transferReason} tells which held.
   */
  AUTO(Request.EITHER),
  /**
   * The GPU reads the world's memory in place. A write to a drawn column waits for the frame. A
   * device that fails the trial is refused.
   */
  IMPORT(Request.IMPORT),
  /**
   * Changed columns are copied, so that the next tick overlaps the drawing. Works on every driver.
   */
  COPY(Request.COPY);

  final Request request;

  Transfer(Request request) {
    this.request = request;
  }
}
