package dev.gatun.internal.schedule.run;

import dev.gatun.internal.world.ResourceSlot;
import org.jspecify.annotations.Nullable;

/** One kind of state: the resource that asks for a value, and the value that was last entered. */
public final class StateWatch {
  private final ResourceSlot<?> slot;
  private final String asker;
  private @Nullable Object entered;

  public StateWatch(ResourceSlot<?> slot, String system) {
    this.slot = slot;
    this.asker = "The system " + system;
  }

  public Class<?> type() {
    return slot.type();
  }

  public Object wanted() {
    return slot.get(asker);
  }

  public @Nullable Object entered() {
    return entered;
  }

  public void entered(@Nullable Object value) {
    entered = value;
  }
}
