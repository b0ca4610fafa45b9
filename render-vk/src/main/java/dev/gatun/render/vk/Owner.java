package dev.gatun.render.vk;

import java.util.ArrayDeque;

/** Closes what it was given, last first. */
public final class Owner implements Owned {
  private final ArrayDeque<Owned> owned = new ArrayDeque<>();

  /** Takes {@code thing} over and returns it. */
  public <T extends Owned> T own(T thing) {
    owned.push(thing);
    return thing;
  }

  /** Runs {@code release} on close. */
  public void onClose(Owned release) {
    owned.push(release);
  }

  @Override
  public void close() {
    while (!owned.isEmpty()) {
      owned.pop().close();
    }
  }
}
