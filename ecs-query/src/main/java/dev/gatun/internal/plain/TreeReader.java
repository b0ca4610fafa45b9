package dev.gatun.internal.plain;

import dev.gatun.component.EntityId;
import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes an object of a declared type from the nodes of a {@link Tree}, matching fields by name. */
final class TreeReader {
  private final ObjectValues values;
  private final Mismatches mismatches;

  /** The records that are being made from nothing, so that one that holds its own kind ends. */
  private final Set<Class<?>> blanking = new HashSet<>();

  TreeReader(ObjectValues values, Mismatches mismatches) {
    this.values = values;
    this.mismatches = mismatches;
  }

  /** {@code fallback} is the default for this place, or null for none. */
  @Nullable Object read(@Nullable Object node, Type type, @Nullable Object fallback, String path) {
    Class<?> raw = Kinds.raw(type);
    if (raw == Optional.class) {
      return Optional.ofNullable(read(node, Kinds.element(type, 0), null, path));
    } else if (ObjectValues.isTransient(raw)) {
      return fallback;
    } else if (node == null && !raw.isPrimitive()) {
      return null;
    }
    Object value = node == null ? null : convert(node, type, fallback, path);
    if (value == null) {
      mismatches.unfit(path, node, "a value of type " + raw.getSimpleName());
      return orBlank(fallback, type, path);
    }
    return value;
  }

  /** Returns null if the node does not fit. */
  private @Nullable Object convert(Object node, Type type, @Nullable Object fallback, String path) {
    Class<?> raw = Kinds.raw(type);
    byte[] bytes = values.hasCodec(raw) ? bytes(node) : null;
    if (bytes != null) {
      return values.decode(bytes, raw);
    } else if (Kinds.isScalar(raw)) {
      return scalar(node, Kinds.boxed(raw), path);
    } else if (raw.isEnum()) {
      return node instanceof String name ? constant(name, raw, fallback, path) : null;
    } else if (raw.isRecord() && !(node instanceof byte[])) {
      return node instanceof Map<?, ?> fields ? record(fields, raw, fallback, path) : null;
    } else if (raw.isArray()) {
      return array(node, type, path);
    }
    Object container = Kinds.newContainer(raw);
    if (container != null) {
      return fill(container, node, type, path);
    } else if (raw.isSealed() && node instanceof Map<?, ?> variant) {
      return variant(variant, raw, path);
    } else if (values.hasCodec(raw)) {
      return null;
    }
    throw ObjectValues.noCodec(path, raw);
  }

  private @Nullable Object scalar(Object node, Class<?> type, String path) {
    if (type == Float.class || type == Double.class) {
      Number real = Numbers.real(node, type == Float.class);
      if (real instanceof Float
          && node instanceof Double wide
          && real.doubleValue() != wide
          && !wide.isNaN()) {
        mismatches.lost("%s was narrowed from double to float, and rounded.".formatted(path));
      }
      return real;
    } else if (type.isInstance(node)) {
      return node;
    }
    BigInteger whole = Numbers.whole(node);
    if (whole == null) {
      return null;
    } else if (type == Character.class) {
      return whole.signum() >= 0 && whole.bitLength() <= Character.SIZE
          ? (Object) (char) whole.intValue()
          : null;
    } else if (type == Byte.class && whole.bitLength() < Byte.SIZE) {
      return whole.byteValue();
    } else if (type == Short.class && whole.bitLength() < Short.SIZE) {
      return whole.shortValue();
    } else if (type == Integer.class && whole.bitLength() < Integer.SIZE) {
      return whole.intValue();
    }
    return type == Long.class && whole.bitLength() < Long.SIZE ? (Object) whole.longValue() : null;
  }

  private @Nullable Object constant(
      String saved, Class<?> type, @Nullable Object fallback, String path) {
    List<String> names =
        Stream.of(type.getEnumConstants()).map(each -> ((Enum<?>) each).name()).toList();
    String name = FormerNames.constant(type, saved);
    if (name == null) {
      mismatches.unknown(path, saved, names);
      return orBlank(fallback, type, path);
    }
    return type.getEnumConstants()[names.indexOf(name)];
  }

  private Object record(Map<?, ?> fields, Class<?> type, @Nullable Object fallback, String path) {
    RecordShape shape = values.shapeOf(type);
    List<String> names = shape.components().stream().map(RecordComponent::getName).toList();
    Set<Object> unused = new LinkedHashSet<>(fields.keySet());
    @Nullable Object[] parts = new Object[names.size()];
    for (int i = 0; i < parts.length; i++) {
      RecordComponent component = shape.components().get(i);
      String key =
          Stream.concat(Stream.of(names.get(i)), FormerNames.of(component).stream())
              .filter(fields::containsKey)
              .findFirst()
              .orElse(null);
      Object partFallback = fallback == null ? null : shape.get(fallback, i);
      String partPath = path + "." + names.get(i);
      if (key == null) {
        parts[i] = orBlank(partFallback, component.getGenericType(), partPath);
        continue;
      }
      unused.remove(key);
      mismatches.entering(fields, key);
      parts[i] =
          component.isAnnotationPresent(EntityId.class)
              ? entity(fields.get(key), component.getType(), partPath)
              : read(fields.get(key), component.getGenericType(), partFallback, partPath);
    }
    for (Object name : unused) {
      mismatches.entering(fields, name.toString());
      mismatches.unknown(path, name.toString(), names);
    }
    return shape.make(parts);
  }

  private @Nullable Object entity(@Nullable Object node, Class<?> type, String path) {
    if (!type.isArray()) {
      return mismatches.entity(path, node);
    }
    return node instanceof List<?> list
        ? list.stream().mapToLong(each -> mismatches.entity(path, each)).toArray()
        : read(node, type, null, path);
  }

  private @Nullable Object array(Object node, Type type, String path) {
    Class<?> element = Kinds.raw(type).getComponentType();
    Object source = element == byte.class && node instanceof String ? bytes(node) : node;
    if (source != null && source.getClass() == Kinds.raw(type)) {
      Object copy = Array.newInstance(element, Array.getLength(source));
      System.arraycopy(source, 0, copy, 0, Array.getLength(source));
      return copy;
    }
    List<?> nodes = Tree.elementsOf(node);
    if (nodes == null) {
      return null;
    }
    Object array = Array.newInstance(element, nodes.size());
    for (int i = 0; i < nodes.size(); i++) {
      Array.set(array, i, read(nodes.get(i), Kinds.element(type, 0), null, path));
    }
    return array;
  }

  @SuppressWarnings("unchecked")
  private @Nullable Object fill(Object container, Object node, Type type, String path) {
    boolean isMap = container instanceof Map;
    List<?> nodes =
        isMap && node instanceof Map<?, ?> named
            ? named.entrySet().stream()
                .map(entry -> Arrays.asList(entry.getKey(), entry.getValue()))
                .toList()
            : Tree.elementsOf(node);
    if (nodes == null) {
      return null;
    }
    boolean takesNull =
        !(container instanceof TreeSet
            || container instanceof TreeMap
            || container instanceof ArrayDeque);
    for (Object each : nodes) {
      List<?> parts = isMap ? Tree.elementsOf(each) : Collections.singletonList(each);
      if (parts == null
          || parts.size() != (isMap ? 2 : 1)
          || (parts.getFirst() == null && !takesNull)) {
        return null;
      }
      Object first = read(parts.getFirst(), Kinds.element(type, 0), null, path);
      if (isMap) {
        ((Map<@Nullable Object, @Nullable Object>) container)
            .put(first, read(parts.getLast(), Kinds.element(type, 1), null, path));
      } else {
        ((Collection<@Nullable Object>) container).add(first);
      }
    }
    return container;
  }

  /** Only the classes that the sealed type permits can be named. */
  private @Nullable Object variant(Map<?, ?> node, Class<?> sealed, String path) {
    for (Class<?> type : Kinds.variants(sealed)) {
      if (node.get(Tree.KIND) instanceof String name
          && (type.getSimpleName().equals(name) || FormerNames.of(type).contains(name))) {
        return read(node.get("value"), type, null, path);
      }
    }
    return null;
  }

  private @Nullable Object orBlank(@Nullable Object fallback, Type type, String path) {
    Class<?> raw = Kinds.raw(type);
    if (fallback != null) {
      return fallback;
    } else if (raw.isPrimitive()) {
      return Array.get(Array.newInstance(raw, 1), 0);
    } else if (raw.isArray()) {
      return Array.newInstance(raw.getComponentType(), 0);
    } else if (raw.isEnum()) {
      return Stream.of(raw.getEnumConstants()).findFirst().orElse(null);
    } else if (raw.isRecord() && blanking.add(raw)) {
      Object blank = record(Map.of(), raw, null, path);
      blanking.remove(raw);
      return blank;
    }
    return raw == String.class
        ? ""
        : raw == Optional.class ? Optional.empty() : Kinds.newContainer(raw);
  }

  /** A scene holds bytes as Base64. */
  private static byte @Nullable [] bytes(Object node) {
    try {
      return node instanceof String text
          ? Base64.getDecoder().decode(text)
          : node instanceof byte[] bytes ? bytes : null;
    } catch (IllegalArgumentException notBase64) {
      return null;
    }
  }
}
