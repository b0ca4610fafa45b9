package dev.gatun.internal.plain;

import dev.gatun.error.StateError;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** A container comes back as the usual one of its declared type. This refuses those that differ. */
final class Containers {
  private Containers() {}

  static void checkComesBackAlike(Object value, Class<?> declared, String path) {
    String loss = loss(value, Kinds.newContainer(declared));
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
  @SuppressWarnings({"unchecked", "NonApiType"})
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
}
