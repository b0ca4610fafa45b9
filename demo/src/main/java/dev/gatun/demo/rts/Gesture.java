package dev.gatun.demo.rts;

import dev.gatun.component.Transient;

/** What the mouse is doing, or has just done: from where it was pressed to where it is. */
@Transient
final class Gesture {
  enum State {
    IDLE,
    DRAGGING,
    /** A click or a drag ended in this tick. */
    SELECT,
    /** The right button was pressed in this tick. */
    ORDER
  }

  private static final float CLICK_PIXELS = 4;

  State state = State.IDLE;
  boolean adds;
  float fromX;
  float fromY;
  float x;
  float y;

  /** A hand that shakes a little still means a click. */
  boolean isBox() {
    return Math.max(Math.abs(x - fromX), Math.abs(y - fromY)) > CLICK_PIXELS;
  }
}
