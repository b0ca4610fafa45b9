package dev.gatun.internal.state.object;

import java.lang.reflect.Array;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

  /** The key that names the class of a value whose declared type leaves that open. */
  public static final String KIND = "@type";

  /** The key of that value itself. */
  static final String VALUE = "value";

  /** A list or a map that was made of a set or a map. Text formats see only the list or the map. */
  public sealed interface Formed {
    ContainerForm form();
  }

  /** Returns the elements of a list or an array, and null for any other node. */
  public static @Nullable List<?> elementsOf(@Nullable Object node) {
    if (node != null && node.getClass().isArray()) {
      return IntStream.range(0, Array.getLength(node)).mapToObj(i -> Array.get(node, i)).toList();
    }
    return node instanceof List<?> list ? list : null;
  }

  /** Returns the tree that stands for this one where a supertype of its class is declared. */
  public Tree named(String className) {
    Map<String, @Nullable Object> node = new LinkedHashMap<>();
    node.put(KIND, className);
    node.put(VALUE, root);
    return new Tree(node);
  }

  /** Returns a list or a map as a {@link Formed} one. */
  public static Object formed(Object node, ContainerForm form) {
    return node instanceof List<?> list
        ? new FormedList<>(list, form)
        : new FormedMap<>((Map<?, ?>) node, form);
  }

  private static final class FormedList<E> extends AbstractList<E> implements Formed {
    private final List<E> nodes;
    private final ContainerForm form;

    FormedList(List<E> nodes, ContainerForm form) {
      this.nodes = nodes;
      this.form = form;
    }

    @Override
    public ContainerForm form() {
      return form;
    }

    @Override
    public E get(int index) {
      return nodes.get(index);
    }

    @Override
    public int size() {
      return nodes.size();
    }
  }

  private static final class FormedMap<K, V> extends AbstractMap<K, V> implements Formed {
    private final Map<K, V> nodes;
    private final ContainerForm form;

    FormedMap(Map<K, V> nodes, ContainerForm form) {
      this.nodes = nodes;
      this.form = form;
    }

    @Override
    public ContainerForm form() {
      return form;
    }

    @Override
    public Set<Entry<K, V>> entrySet() {
      return nodes.entrySet();
    }
  }
}
