package dev.gatun.internal.value;

import dev.gatun.component.Struct;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Remembers something for each list of components that calls name, whatever their values. Finding
 * it makes no object.
 *
 * @param <V> what is remembered
 */
public final class CallCache<V> {
  /** Storing a reference can cost a memory fence, so alternating calls seldom do. */
  private static final int MISSES_PER_CHANGE = 16;

  private final OpenTable<Entry<V>> entries = new OpenTable<>();

  /** Most calls are like those before, and need no hash. */
  private @Nullable Entry<V> recent;

  private int misses;

  public @Nullable V get(Object[] components) {
    Entry<V> entry = recent;
    return entry != null && entry.matches(components) ? entry.value : search(components);
  }

  /** Does the same for a list of one. */
  public @Nullable V getOne(Object component) {
    Entry<V> entry = recent;
    return entry != null && entry.matchesOne(component) ? entry.value : searchOne(component);
  }

  /** Adds a list that it lacks, and returns the value. */
  public V put(Object[] components, V value) {
    Entry<V> entry = entries.add(hashOf(components), new Entry<>(components, value));
    recent = entry;
    return value;
  }

  private @Nullable V search(Object[] components) {
    for (int probe = hashOf(components); ; probe++) {
      Entry<V> entry = entries.at(probe);
      if (entry == null || entry.matches(components)) {
        return found(entry);
      }
    }
  }

  private @Nullable V searchOne(Object component) {
    for (int probe = System.identityHashCode(nameOf(component)); ; probe++) {
      Entry<V> entry = entries.at(probe);
      if (entry == null || entry.matchesOne(component)) {
        return found(entry);
      }
    }
  }

  private @Nullable V found(@Nullable Entry<V> entry) {
    if (++misses % MISSES_PER_CHANGE == 0) {
      recent = entry;
    }
    return entry == null ? null : entry.value;
  }

  private static int hashOf(Object[] components) {
    int hash = 0;
    for (Object component : components) {
      hash = 31 * hash + System.identityHashCode(nameOf(component));
    }
    return hash;
  }

  private static Object nameOf(Object component) {
    if (Values.standsForDefault(component)) {
      return component;
    }
    Objects.requireNonNull(component, "A component is null");
    return component instanceof Struct struct ? struct.type() : component.getClass();
  }

  @SuppressWarnings("ReferenceEquality")
  private static final class Entry<V> {
    final V value;

    /** These tell a value from the class or type that stands for its default. */
    private final Class<?>[] classes;

    private final Object[] names;

    /** How many there are, if they are up to three records, and else -1. */
    private final int records;

    /** The classes of those, which are then compared with no loop. */
    private final @Nullable Class<?> first;

    private final @Nullable Class<?> second;
    private final @Nullable Class<?> third;

    /** The class or type, if that is all, and else this entry, which is no component. */
    private final Object only;

    Entry(Object[] components, V value) {
      this.value = value;
      this.classes = new Class<?>[components.length];
      this.names = new Object[components.length];
      boolean few = components.length > 0 && components.length <= 3;
      for (int i = 0; i < components.length; i++) {
        classes[i] = components[i].getClass();
        names[i] = nameOf(components[i]);
        few &= components[i] instanceof Record;
      }
      this.records = few ? components.length : -1;
      this.only = names.length == 1 && names[0] == components[0] ? names[0] : this;
      this.first = records > 0 ? classes[0] : null;
      this.second = records > 1 ? classes[1] : null;
      this.third = records > 2 ? classes[2] : null;
    }

    boolean matches(Object[] components) {
      if (components.length == records) {
        return is(components[0], first)
            && (components.length < 2 || is(components[1], second))
            && (components.length < 3 || is(components[2], third));
      }
      boolean same = components.length == names.length;
      for (int i = 0; same && i < components.length; i++) {
        same = matches(i, components[i]);
      }
      return same;
    }

    boolean matchesOne(Object component) {
      if (records == 1) {
        return is(component, first);
      }
      return component == only || (names.length == 1 && matches(0, component));
    }

    private boolean matches(int place, Object component) {
      return is(component, classes[place]) && names[place] == nameOf(component);
    }

    private static boolean is(@Nullable Object component, @Nullable Class<?> type) {
      return component != null && component.getClass() == type;
    }
  }
}
