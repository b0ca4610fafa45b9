package dev.gatun.internal.plain;

import java.lang.reflect.Array;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An object's value with no tie to its class. It is never changed.
 *
 * @param root null, a {@code Boolean}, {@code Long}, {@code Float}, {@code Double} or {@code
 *     String}, an array of primitives, a list of nodes, or a map from names to nodes
 */
public record Tree(@Nullable Object root) {
  /** The deepest nesting of nodes. It also ends cycles. */
  public static final int MAX_DEPTH = 200;

  /** The key that names the record in a value of a sealed type. */
  public static final String KIND = "@type";

  /** Returns the elements of a list or an array, and null for any other node. */
  public static @Nullable List<?> elementsOf(@Nullable Object node) {
    if (node != null && node.getClass().isArray()) {
      return IntStream.range(0, Array.getLength(node)).mapToObj(i -> Array.get(node, i)).toList();
    }
    return node instanceof List<?> list ? list : null;
  }
}
