package dev.gatun.internal.schedule.run;

import dev.gatun.internal.world.ResourceEntry;
import org.jspecify.annotations.Nullable;

/** One kind of state: the resource that asks for a value, and the value that was last entered. */
public final class StateWatch {
  private final ResourceEntry<?> entry;
  private final String system;
  private @Nullable Object entered;

  public StateWatch(ResourceEntry<?> entry, String system) {
    this.entry = entry;
    this.system = system;
  }

  public Class<?> type() {
    return entry.type();
  }

  public Object wanted() {
    return entry.get(system);
  }

  public @Nullable Object entered() {
    return entered;
  }

  public void entered(@Nullable Object value) {
    entered = value;
  }
}
