package dev.gatun.internal.state.object;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.Spliterator;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What decides where a set or a map puts a new entry. A copy needs it to have the same future.
 *
 * @param bucketBits the logarithm of a hash table's length, or zero if it has no table yet
 */
public record ContainerForm(Kind kind, int bucketBits) {
  /** The most that {@link #bucketBits} can be. */
  public static final int MAX_BITS = 30;

  static final ContainerForm USUAL = new ContainerForm(Kind.USUAL, 0);

  /** Saves hold the ordinals. */
  public enum Kind {
    /** Linked, or sorted if it is declared so. */
    USUAL,
    HASH,
    CONCURRENT,
    ENUM,
    /** Declared to keep the order of adding, which is then a part of its value. */
    SEQUENCED
  }

  static ContainerForm of(Object container, Class<?> declared) {
    return Containers.isSequenced(declared) ? new ContainerForm(Kind.SEQUENCED, 0) : of(container);
  }

  static ContainerForm of(Object container) {
    Class<?> type = container.getClass();
    if (container instanceof EnumSet || container instanceof EnumMap) {
      return new ContainerForm(Kind.ENUM, 0);
    } else if (type == HashSet.class || type == HashMap.class) {
      return new ContainerForm(Kind.HASH, bucketBits(container));
    } else if (type == ConcurrentHashMap.class || type == ConcurrentHashMap.KeySetView.class) {
      return new ContainerForm(Kind.CONCURRENT, bucketBits(container));
    }
    return USUAL;
  }

  /** Returns an empty container of this form, or null if the usual one must do. */
  @SuppressWarnings({"unchecked", "rawtypes"})
  @Nullable Object newContainer(boolean map, Class<?> key) {
    int buckets = bucketBits == 0 ? 16 : 1 << bucketBits;
    return switch (kind) {
      case USUAL, SEQUENCED -> null;
      case HASH -> map ? new HashMap<>(buckets) : new HashSet<>(buckets);
      // These take a count of entries, and round twice as many buckets to the same length.
      case CONCURRENT ->
          map ? new ConcurrentHashMap<>(buckets / 2) : ConcurrentHashMap.newKeySet(buckets / 2);
      case ENUM -> !key.isEnum() ? null : map ? new EnumMap(key) : EnumSet.noneOf((Class) key);
    };
  }

  /** No method tells a table's length, but its spliterator halves it down to one bucket. */
  private static int bucketBits(Object table) {
    Spliterator<?> rest =
        (table instanceof Map<?, ?> map ? map.keySet() : (Set<?>) table).spliterator();
    int bits = 0;
    while (bits < MAX_BITS && rest.trySplit() != null) {
      bits++;
    }
    return bits;
  }
}
