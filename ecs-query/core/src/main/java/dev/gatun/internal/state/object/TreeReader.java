package dev.gatun.internal.state.object;

import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes an object of a declared type from the nodes of a {@link Tree}, matching fields by name. */
final class TreeReader {
  private final ObjectValues values;
  private final Mismatches mismatches;
  private final @Nullable SharedObjects sharing;

  /** The records that are being made from nothing, so that one that holds its own kind ends. */
  private final Set<Class<?>> blanking = new HashSet<>();

  TreeReader(ObjectValues values, Mismatches mismatches, @Nullable SharedObjects sharing) {
    this.values = values;
    this.mismatches = mismatches;
    this.sharing = sharing;
  }

  /** {@code fallback} is the default for this place, or null for none. */
  @Nullable Object read(@Nullable Object node, Type type, @Nullable Object fallback, String path) {
    return read(node, type, false, fallback, path);
  }

  /** With {@code ids}, the node is in an entity field. */
  private @Nullable Object read(
      @Nullable Object node, Type type, boolean ids, @Nullable Object fallback, String path) {
    Class<?> raw = DeclaredTypes.raw(type);
    if (raw == Optional.class) {
      return Optional.ofNullable(
          node == null ? null : read(node, DeclaredTypes.element(type, 0), ids, null, path));
    } else if (ObjectValues.isTransient(raw)) {
      return fallback;
    } else if (ids && raw == Long.class && node == null) {
      return mismatches.nullEntity();
    } else if (ids && (raw == long.class || raw == Long.class)) {
      return mismatches.entity(path, node);
    } else if (node == null && !raw.isPrimitive()) {
      return null;
    }
    Object value = node == null ? null : convertOnce(node, type, ids, fallback, path);
    if (value == null) {
      mismatches.unfit(path, node, "a value of type " + raw.getSimpleName());
      return orBlank(fallback, type, path);
    }
    return value;
  }

  private @Nullable Object convertOnce(
      Object node, Type type, boolean ids, @Nullable Object fallback, String path) {
    if (sharing == null || DeclaredTypes.isImmutable(DeclaredTypes.raw(type))) {
      return convert(node, type, ids, fallback, path);
    }
    Object value = sharing.find(node, type);
    if (value == null && (value = convert(node, type, ids, fallback, path)) != null) {
      sharing.put(node, type, value);
    }
    return value;
  }

  /** Returns null if the node does not fit. */
  private @Nullable Object convert(
      Object node, Type type, boolean ids, @Nullable Object fallback, String path) {
    Class<?> raw = DeclaredTypes.raw(type);
    byte[] bytes = values.hasCodec(raw) ? bytes(node) : null;
    if (bytes != null) {
      return values.decode(bytes, raw);
    } else if (DeclaredTypes.isScalar(raw)) {
      return scalar(node, DeclaredTypes.boxed(raw), path);
    } else if (raw.isEnum()) {
      return node instanceof String name ? constant(name, raw, fallback, path) : null;
    } else if (raw.isRecord() && !(node instanceof byte[])) {
      return node instanceof Map<?, ?> fields ? record(fields, raw, fallback, path) : null;
    } else if (raw.isArray()) {
      return array(node, type, ids, path);
    }
    Class<?> subtype = values.subtypeIn(node, raw);
    if (subtype != null) {
      return read(((Map<?, ?>) node).get(Tree.VALUE), subtype, null, path);
    } else if (Containers.isPlain(raw)) {
      return container(node, type, ids, path);
    } else if (values.hasCodec(raw) || (raw.isSealed() && node instanceof Map)) {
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
        mismatches.lost(
            "%s was narrowed from double to float, which rounds a saved value. Keep it a double."
                .formatted(path));
      } else if (real != null
          && node instanceof Long whole
          && !BigInteger.valueOf(whole).equals(Numbers.whole(real))) {
        mismatches.lost(
            "%s is now a %s, which rounds a saved whole number. Keep it a whole number."
                .formatted(path, type == Float.class ? "float" : "double"));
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
    RecordShape shape = RecordShape.of(type);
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
      parts[i] = read(fields.get(key), shape.typeOf(i), shape.holdsIds(i), partFallback, partPath);
    }
    for (Object name : unused) {
      mismatches.entering(fields, name.toString());
      mismatches.unknown(path, name.toString(), names);
    }
    return shape.make(parts);
  }

  private @Nullable Object array(Object node, Type type, boolean ids, String path) {
    Class<?> element = DeclaredTypes.raw(type).getComponentType();
    Object source = element == byte.class && node instanceof String ? bytes(node) : node;
    if (source != null && source.getClass() == DeclaredTypes.raw(type)) {
      return DeclaredTypes.cloneArray(source);
    }
    List<?> nodes = Tree.elementsOf(node);
    if (nodes == null) {
      return null;
    }
    Object array = Array.newInstance(element, nodes.size());
    for (int i = 0; i < nodes.size(); i++) {
      Array.set(array, i, read(nodes.get(i), DeclaredTypes.element(type, 0), ids, null, path));
    }
    return array;
  }

  private @Nullable Object container(Object node, Type type, boolean ids, String path) {
    Class<?> raw = DeclaredTypes.raw(type);
    boolean isMap = Map.class.isAssignableFrom(raw);
    List<?> nodes = isMap ? keysAndValues(node) : Tree.elementsOf(node);
    Object container =
        Containers.create(
            type, node instanceof Tree.Formed formed ? formed.form() : ContainerForm.USUAL);
    if (nodes == null || container == null) {
      return null;
    }
    @Nullable Object[] parts = new Object[nodes.size()];
    for (int i = 0; i < parts.length; i++) {
      int argument = isMap ? i % 2 : 0;
      boolean holdsIds = ids && DeclaredTypes.holdsIds(type, argument);
      parts[i] = read(nodes.get(i), DeclaredTypes.element(type, argument), holdsIds, null, path);
    }
    if (!Containers.accepts(container, parts)) {
      return null;
    } else if (!Containers.fill(container, parts)) {
      mismatches.lost(
          "%s now takes two saved entries for one, so it drops one. Keep them in a list."
              .formatted(path));
    }
    return Containers.inOrder(container, raw, parts);
  }

  /** Returns a map's keys and values in turn, or null if the node is no map. */
  private static @Nullable List<?> keysAndValues(Object node) {
    if (node instanceof Map) {
      return Arrays.asList(Containers.partsOf(node));
    }
    List<?> pairs = Tree.elementsOf(node);
    List<@Nullable Object> parts = new ArrayList<>();
    for (int i = 0; pairs != null && i < pairs.size(); i++) {
      List<?> pair = Tree.elementsOf(pairs.get(i));
      if (pair == null || pair.size() != 2) {
        return null;
      }
      parts.addAll(pair);
    }
    return pairs == null ? null : parts;
  }

  private @Nullable Object orBlank(@Nullable Object fallback, Type type, String path) {
    Class<?> raw = DeclaredTypes.raw(type);
    if (fallback != null) {
      return ObjectValues.copyOfDefault(fallback);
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
        : raw == Optional.class ? Optional.empty() : Containers.create(type, ContainerForm.USUAL);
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
