package dev.gatun.internal.state;

import dev.gatun.internal.state.object.Mismatches;
import dev.gatun.internal.state.object.SharedObjects;
import org.jspecify.annotations.Nullable;

/** What saved state needs to know of the file that it came from. */
public interface Origin extends Mismatches {
  /** The origin of a snapshot, which needs no checks and names classes directly. */
  Origin MEMORY = Mismatches.LOGGED::lost;

  /** Returns the origin of a snapshot that keeps shared objects shared. */
  static Origin of(SharedObjects sharing) {
    return new Origin() {
      @Override
      public void lost(String text) {
        MEMORY.lost(text);
      }

      @Override
      public SharedObjects sharing() {
        return sharing;
      }
    };
  }

  /** Returns what keeps shared objects shared, or null for a file, which holds only values. */
  default @Nullable SharedObjects sharing() {
    return null;
  }

  /** Returns the class marked as a resource that has or had this name, or null. */
  default @Nullable Class<?> resource(String name) {
    return null;
  }

  /** Returns whether the caller accepts losses, also in a resource that is read after the load. */
  default boolean acceptsLosses() {
    return false;
  }

  /** Returns whether the entity will be alive after the load. */
  default boolean isAlive(long entity) {
    return true;
  }
}
