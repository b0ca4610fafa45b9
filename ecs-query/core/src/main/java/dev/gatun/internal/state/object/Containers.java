package dev.gatun.internal.state.object;

import static java.util.Objects.requireNonNullElseGet;

import dev.gatun.error.StateError;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SequencedCollection;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes collections and maps apart, and makes others that act alike. */
@SuppressWarnings({"JdkObsolete", "IdentityHashMapUsage", "NonApiType"})
final class Containers {
  private static final List<Supplier<Object>> USUAL =
      List.of(
          ArrayList::new,
          LinkedHashSet::new,
          TreeSet::new,
          ArrayDeque::new,
          LinkedHashMap::new,
          TreeMap::new,
          LinkedList::new,
          ConcurrentHashMap::new);

  /** The first of those that a declared type can hold. */
  private static final ClassValue<Optional<Supplier<Object>>> USUAL_FOR =
      new ClassValue<>() {
        @Override
        protected Optional<Supplier<Object>> computeValue(Class<?> type) {
          return Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type)
              ? USUAL.stream().filter(maker -> type.isInstance(maker.get())).findFirst()
              : Optional.empty();
        }
      };

  private Containers() {}

  /** Returns whether a container of this declared type is plain data. */
  static boolean isPlain(Class<?> declared) {
    return USUAL_FOR.get(declared).isPresent() || isOfEnums(declared);
  }

  /** Returns an empty container for a declared type, in the form if it can be. Null if none is. */
  static @Nullable Object create(Type declared, ContainerForm form) {
    Class<?> raw = DeclaredTypes.raw(declared);
    if (!isPlain(raw)) {
      return null;
    }
    boolean map = Map.class.isAssignableFrom(raw);
    Object formed =
        map || Set.class.isAssignableFrom(raw)
            ? (isOfEnums(raw) ? new ContainerForm(ContainerForm.Kind.ENUM, 0) : form)
                .newContainer(map, DeclaredTypes.raw(DeclaredTypes.element(declared, 0)))
            : null;
    return raw.isInstance(formed) ? formed : USUAL_FOR.get(raw).map(Supplier::get).orElse(null);
  }

  /** Returns whether {@link #emptyLike} gives a container that can stand in this one's place. */
  static boolean canCopy(Object value, Class<?> declared) {
    return (value instanceof Collection || value instanceof Map)
        && (DeclaredTypes.isPlatform(value.getClass()) || isPlain(declared))
        && (declared.isInterface() || declared == Object.class || isPlain(declared))
        && (declared == List.class || declared.isInstance(emptyLike(value)));
  }

  /** Returns whether the container can never change, which a mere view of another can. */
  static boolean isConstant(Object container) {
    String name = container.getClass().getName();
    return name.startsWith("java.util.ImmutableCollections$")
        || name.startsWith("java.util.Collections$Empty")
        || name.startsWith("java.util.Collections$Singleton");
  }

  /** Returns an empty container that orders its entries as this one does. */
  static Object emptyLike(Object container) {
    return switch (container) {
      case LinkedList<?> _ -> new LinkedList<>();
      case CopyOnWriteArrayList<?> _ -> new CopyOnWriteArrayList<>();
      case List<?> list -> new ArrayList<>(list.size());
      case PriorityQueue<?> queue -> new PriorityQueue<>(queue.comparator());
      case Queue<?> _ -> new ArrayDeque<>();
      case SortedSet<?> set -> new TreeSet<>(set.comparator());
      case SortedMap<?, ?> map -> new TreeMap<>(map.comparator());
      case IdentityHashMap<?, ?> _ -> new IdentityHashMap<>();
      case EnumSet<?> set -> cleared(set.clone());
      case EnumMap<?, ?> map -> cleared(map.clone());
      case LinkedHashMap<?, ?> map -> cleared((Map<?, ?>) map.clone());
      case Map<?, ?> _ ->
          requireNonNullElseGet(
              ContainerForm.of(container).newContainer(true, Object.class), LinkedHashMap::new);
      case Set<?> _ ->
          requireNonNullElseGet(
              ContainerForm.of(container).newContainer(false, Object.class), LinkedHashSet::new);
      default -> new ArrayList<>();
    };
  }

  /** Returns a collection's elements, or a map's keys and values in turn. */
  static @Nullable Object[] partsOf(Object container) {
    if (container instanceof Collection<?> elements) {
      return elements.toArray(new Object[0]);
    }
    List<@Nullable Object> parts = new ArrayList<>();
    ((Map<?, ?>) container)
        .forEach((key, value) -> {
          parts.add(key);
          parts.add(value);
        });
    return parts.toArray();
  }

  /** Adds such parts, and returns whether each entry found a place of its own. */
  @SuppressWarnings("unchecked")
  static boolean fill(Object container, @Nullable Object[] parts) {
    if (container instanceof Map<?, ?> map) {
      for (int i = 0; i < parts.length; i += 2) {
        ((Map<@Nullable Object, @Nullable Object>) map).put(parts[i], parts[i + 1]);
      }
      return 2 * map.size() == parts.length;
    }
    Collection<@Nullable Object> elements = (Collection<@Nullable Object>) container;
    elements.addAll(Arrays.asList(parts));
    return elements.size() == parts.length;
  }

  /** Returns whether {@link #fill} would succeed, as some containers refuse null. */
  static boolean accepts(Object container, @Nullable Object[] parts) {
    boolean concurrent = ContainerForm.of(container).kind() == ContainerForm.Kind.CONCURRENT;
    boolean refusesNull =
        concurrent
            || isSorted(container)
            || container instanceof ArrayDeque
            || container instanceof EnumSet
            || container instanceof EnumMap;
    int step = container instanceof Map && !concurrent ? 2 : 1;
    for (int i = 0; refusesNull && i < parts.length; i += step) {
      if (parts[i] == null) {
        return false;
      }
    }
    return true;
  }

  /**
   * Returns a filled container, or a linked one in its place if a hash table has put the parts in
   * another order. That happens where keys were remapped, or hash by identity.
   */
  static Object inOrder(Object filled, Class<?> declared, @Nullable Object[] parts) {
    ContainerForm.Kind kind = ContainerForm.of(filled).kind();
    if ((kind != ContainerForm.Kind.HASH && kind != ContainerForm.Kind.CONCURRENT)
        || isSame(partsOf(filled), parts)) {
      return filled;
    }
    Object linked = filled instanceof Map ? new LinkedHashMap<>() : new LinkedHashSet<>();
    fill(linked, parts);
    return declared.isInstance(linked) ? linked : filled;
  }

  /** Returns whether a declared type promises the order of adding, as a linked set or map does. */
  static boolean isSequenced(Class<?> declared) {
    return declared == LinkedHashSet.class
        || declared == LinkedHashMap.class
        || declared == SequencedCollection.class
        || declared == SequencedSet.class
        || declared == SequencedMap.class;
  }

  /** Returns whether the program chose the order, which then counts although it is a set or map. */
  static boolean hasOwnOrder(Object container) {
    return (container instanceof SortedSet<?> set && set.comparator() != null)
        || (container instanceof SortedMap<?, ?> sorted && sorted.comparator() != null)
        || (container instanceof LinkedHashMap<?, ?> map && isCache(map));
  }

  /** A saved container comes back as one of its declared type. This refuses those that differ. */
  static void checkComesBackAlike(Object value, Class<?> declared, String path) {
    String loss = isOfEnums(declared) ? null : loss(value, create(declared, ContainerForm.USUAL));
    if (loss != null) {
      Class<?> type =
          value.getClass().isAnonymousClass() ? value.getClass().getSuperclass() : value.getClass();
      throw StateError.NO_CODEC.exception(
          "%s is a %s, and would come back as a %s that %s or give it a codec."
              .formatted(path, type.getSimpleName(), declared.getSimpleName(), loss));
    }
  }

  /** Returns what the copy would do differently, and a remedy, or null. */
  private static @Nullable String loss(Object value, @Nullable Object copy) {
    if (value instanceof PriorityQueue
        || (value instanceof SortedSet<?> set && set.comparator() != null)
        || (value instanceof SortedMap<?, ?> map && map.comparator() != null)) {
      return "lacks its comparator or priority. Use a sorted set or map in natural order,";
    } else if (isSorted(value) && !isSorted(copy)) {
      return "no longer sorts. Declare it as sorted,";
    } else if (value instanceof Set && !(copy instanceof Set)) {
      return "takes duplicates. Declare it as a Set,";
    } else if (value instanceof IdentityHashMap) {
      return "merges equal keys. Use another map,";
    } else if (value instanceof LinkedHashMap<?, ?> map && isCache(map)) {
      return "neither reorders nor evicts. Use a plain map,";
    }
    return null;
  }

  private static boolean isSorted(@Nullable Object container) {
    return container instanceof SortedSet || container instanceof SortedMap;
  }

  /** A subclass may evict. No method tells of access order, so a clone is tried. */
  @SuppressWarnings("unchecked")
  private static boolean isCache(LinkedHashMap<?, ?> map) {
    if (map.getClass() != LinkedHashMap.class) {
      return true;
    }
    var probe = (LinkedHashMap<Object, Object>) map.clone();
    probe.clear();
    probe.put(1, 1);
    probe.put(2, 2);
    var _ = probe.get(1);
    return probe.firstEntry().getKey().equals(2);
  }

  private static boolean isOfEnums(Class<?> declared) {
    return declared == EnumSet.class || declared == EnumMap.class;
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean isSame(@Nullable Object[] some, @Nullable Object[] others) {
    return Arrays.equals(some, others, (one, other) -> one == other ? 0 : 1);
  }

  private static Object cleared(Set<?> set) {
    set.clear();
    return set;
  }

  private static Object cleared(Map<?, ?> map) {
    map.clear();
    return map;
  }
}
