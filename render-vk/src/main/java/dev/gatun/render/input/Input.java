package dev.gatun.render.input;

import dev.gatun.component.Transient;
import java.util.EnumSet;

/**
 * What is held down now, and where the cursor is: a resource of every world that has a renderer.
 * Not thread-safe: systems take it as a parameter.
 *
 * <p>A tap can begin and end between two ticks, so react to taps through {@link InputEvent}s.
 */
@Transient
public final class Input {
  private final EnumSet<Key> down = EnumSet.noneOf(Key.class);
  private float cursorX;
  private float cursorY;

  /** Starts with nothing held. */
  public Input() {}

  /** Returns whether a key or button is held. */
  public boolean isDown(Key key) {
    return down.contains(key);
  }

  /** Returns 1 or -1 while just one of two opposed keys is held, and otherwise 0. */
  public int axis(Key negative, Key positive) {
    return (isDown(positive) ? 1 : 0) - (isDown(negative) ? 1 : 0);
  }

  /** Returns the cursor's distance from the left of the picture, in its pixels. */
  public float cursorX() {
    return cursorX;
  }

  /** Returns the cursor's distance from the top of the picture, in its pixels. */
  public float cursorY() {
    return cursorY;
  }

  /** Takes an event into account. The renderer calls this; so can a test or a replay. */
  public void apply(InputEvent event) {
    cursorX = event.x();
    cursorY = event.y();
    if (event.kind() == InputEvent.Kind.PRESS) {
      down.add(event.key());
    } else if (event.kind() == InputEvent.Kind.RELEASE) {
      down.remove(event.key());
    }
  }
}
