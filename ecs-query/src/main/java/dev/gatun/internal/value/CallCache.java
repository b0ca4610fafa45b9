package dev.gatun.internal.value;

import dev.gatun.component.Struct;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Remembers something for each list of components that calls name, whatever their values. Finding
 * it makes no object and stores nothing, however calls alternate.
 *
 * @param <V> what is remembered
 */
public final class CallCache<V> {
  /** The classes tell a value from the class or type that stands for its default. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Entry<V>(Class<?>[] classes, Object[] names, V value) {}

  private final OpenTable<Entry<V>> entries = new OpenTable<>();

  public @Nullable V get(Object[] components) {
    for (int slot = hashOf(components); ; slot++) {
      Entry<V> entry = entries.at(slot);
      if (entry == null) {
        return null;
      }
      boolean same = entry.names.length == components.length;
      for (int i = 0; same && i < components.length; i++) {
        same = matches(entry, i, components[i]);
      }
      if (same) {
        return entry.value;
      }
    }
  }

  /** Does the same for a list of one. */
  public @Nullable V getOne(Object component) {
    for (int slot = System.identityHashCode(nameOf(component)); ; slot++) {
      Entry<V> entry = entries.at(slot);
      if (entry == null) {
        return null;
      } else if (entry.names.length == 1 && matches(entry, 0, component)) {
        return entry.value;
      }
    }
  }

  /** Adds a list that it lacks, and returns the value. */
  public V put(Object[] components, V value) {
    Class<?>[] classes = new Class<?>[components.length];
    Object[] names = new Object[components.length];
    for (int i = 0; i < components.length; i++) {
      classes[i] = components[i].getClass();
      names[i] = nameOf(components[i]);
    }
    return entries.add(hashOf(components), new Entry<>(classes, names, value)).value;
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean matches(Entry<?> entry, int place, Object component) {
    return entry.classes[place] == component.getClass()
        && (component instanceof Record || entry.names[place] == nameOf(component));
  }

  private static int hashOf(Object[] components) {
    int hash = 0;
    for (Object component : components) {
      hash = 31 * hash + System.identityHashCode(nameOf(component));
    }
    return hash;
  }

  private static Object nameOf(Object component) {
    Class<?> type = Objects.requireNonNull(component, "A component is null").getClass();
    if (component instanceof Record) {
      return type;
    } else if (component instanceof Struct struct) {
      return struct.type();
    }
    return Values.standsForDefault(component) ? component : type;
  }
}
