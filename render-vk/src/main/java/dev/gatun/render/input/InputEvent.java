package dev.gatun.render.input;

import dev.gatun.component.Event;
import dev.gatun.component.Transient;

/**
 * One thing that the user did. Keys and the mouse share one queue, so that their order is kept.
 * Input is not the world's state: hashes, snapshots and saves leave it out.
 *
 * @param key the key or button, or {@link Key#NONE}
 * @param x where the cursor was, in the picture's pixels from the left
 * @param y where the cursor was, in the picture's pixels from the top
 * @param scroll notches away from the user, for {@link Kind#SCROLL}
 * @param codePoint the character, for {@link Kind#TEXT}
 */
@Transient
@Event(backlog = 1 << 16)
public record InputEvent(
    Kind kind,
    Key key,
    float x,
    float y,
    float scroll,
    int codePoint,
    boolean shift,
    boolean control,
    boolean alt) {

  /** What happened. */
  public enum Kind {
    /** A key or button went down. */
    PRESS,
    /** A key has been held long enough to repeat. */
    REPEAT,
    /** A key or button came up. */
    RELEASE,
    /** The cursor moved. */
    MOVE,
    /** The wheel turned. */
    SCROLL,
    /** A character was typed. */
    TEXT
  }

  /** Returns whether this is the press of {@code wanted}. */
  public boolean pressed(Key wanted) {
    return kind == Kind.PRESS && key == wanted;
  }

  /** Returns whether this is the release of {@code wanted}. */
  public boolean released(Key wanted) {
    return kind == Kind.RELEASE && key == wanted;
  }
}
