package dev.gatun.internal.state.object;

import dev.gatun.memory.Entities;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Hears where a saved value does not suit the program. Unless a method throws, a default is used.
 */
public interface Mismatches {
  /** Logs each loss as a warning. */
  Mismatches LOGGED = text -> System.getLogger("dev.gatun").log(System.Logger.Level.WARNING, text);

  /** Something cannot be kept. The text names it, and gives the remedy. */
  void lost(String text);

  /** A value is not of the kind or in the range that its place holds. */
  default void unfit(String path, @Nullable Object value, String wanted) {
    lost(
        "%s is now %s, so a saved value that does not fit takes the default. Give it a type that holds the saved value."
            .formatted(path, wanted));
  }

  /** A field or constant has none of the known names. */
  default void unknown(String path, String name, Collection<String> known) {
    lost(
        "%s no longer has %s, so it is dropped. Put it back, or mark its new name with @FormerName."
            .formatted(path, name));
  }

  /** The calls that follow are about this entry of a map. */
  default void entering(Map<?, ?> node, String key) {}

  /** Returns what null stands for in an entity field of boxed ids. */
  default @Nullable Long nullEntity() {
    return null;
  }

  /** Returns the entity that a node in an entity field stands for. */
  default long entity(String path, @Nullable Object node) {
    if (node instanceof Long entity) {
      return entity;
    }
    unfit(path, node, "an entity");
    return Entities.NONE;
  }
}
