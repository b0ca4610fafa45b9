package dev.gatun.internal.storage;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds a value by a list of keys without building the list. Asking for the same list as the last
 * time hashes nothing.
 */
final class Trie<V> {
  private final Map<Object, Trie<V>> longer = new HashMap<>(0);
  private @Nullable Object lastKey;
  private Trie<V> last = this;

  @Nullable V value;

  /** Returns the node of the list that is longer by this key. */
  @SuppressWarnings("ReferenceEquality")
  Trie<V> then(Object key) {
    if (lastKey != key) {
      last = longer.computeIfAbsent(key, _ -> new Trie<>());
      lastKey = key;
    }
    return last;
  }
}
