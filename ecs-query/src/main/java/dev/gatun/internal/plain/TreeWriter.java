package dev.gatun.internal.plain;

import dev.gatun.component.EntityId;
import dev.gatun.error.StateError;
import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Turns an object into the nodes of a {@link Tree}, led by the declared types alone. */
final class TreeWriter {
  private final ObjectValues values;
  private final LongFunction<@Nullable Object> entities;

  TreeWriter(ObjectValues values, LongFunction<@Nullable Object> entities) {
    this.values = values;
    this.entities = entities;
  }

  @Nullable Object write(@Nullable Object value, Type type, String path, int depth) {
    Class<?> raw = Kinds.raw(type);
    if (value == null || ObjectValues.isTransient(raw)) {
      return null;
    } else if (depth + 2 >= Tree.MAX_DEPTH) {
      throw StateError.NO_CODEC.exception(
          "A %s is nested %s deep, or contains itself. Give it a codec."
              .formatted(raw.getName(), depth));
    } else if (values.hasCodec(raw)) {
      return values.encode(value, raw);
    } else if (Kinds.isScalar(raw) || raw.isEnum()) {
      return scalar(value);
    } else if (raw.isRecord()) {
      return record(value, path, depth);
    } else if (raw.isArray()) {
      return array(value, type, path, depth);
    } else if (value instanceof Optional<?> optional && raw == Optional.class) {
      return write(optional.orElse(null), Kinds.element(type, 0), path, depth);
    } else if (Kinds.newContainer(raw) != null) {
      Containers.checkComesBackAlike(value, raw, path);
      return value instanceof Map<?, ?> map
          ? map(map, type, path, depth)
          : list((Collection<?>) value, Kinds.element(type, 0), path, depth);
    } else if (raw.isSealed()) {
      return variant(value, raw, path, depth);
    }
    throw ObjectValues.noCodec(path, raw);
  }

  private static Object scalar(Object value) {
    return switch (value) {
      case Byte number -> Long.valueOf(number);
      case Short number -> Long.valueOf(number);
      case Integer number -> Long.valueOf(number);
      case Character character -> Long.valueOf(character.charValue());
      case Enum<?> constant -> constant.name();
      default -> value;
    };
  }

  private Object record(Object record, String path, int depth) {
    RecordShape shape = values.shapeOf(record.getClass());
    Map<String, @Nullable Object> node = new LinkedHashMap<>();
    for (int i = 0; i < shape.components().size(); i++) {
      RecordComponent component = shape.components().get(i);
      Object value = shape.get(record, i);
      node.put(
          component.getName(),
          component.isAnnotationPresent(EntityId.class)
              ? entity(value)
              : write(
                  value, component.getGenericType(), path + "." + component.getName(), depth + 1));
    }
    return node;
  }

  private @Nullable Object entity(@Nullable Object value) {
    if (value instanceof long[] array) {
      return LongStream.of(array).mapToObj(entities).toList();
    }
    return value instanceof Long entity ? entities.apply(entity) : null;
  }

  private Object array(Object array, Type type, String path, int depth) {
    if (array instanceof Object[] objects) {
      return list(Arrays.asList(objects), Kinds.element(type, 0), path, depth);
    }
    Object copy = Array.newInstance(array.getClass().getComponentType(), Array.getLength(array));
    System.arraycopy(array, 0, copy, 0, Array.getLength(array));
    return copy;
  }

  private List<@Nullable Object> list(Collection<?> elements, Type type, String path, int depth) {
    List<@Nullable Object> node = new ArrayList<>(elements.size());
    for (Object element : elements) {
      node.add(write(element, type, path, depth + 1));
    }
    return node;
  }

  /** A map with text keys is a map of nodes. Any other is a list of pairs. */
  private Object map(Map<?, ?> map, Type type, String path, int depth) {
    Map<String, @Nullable Object> byName = new LinkedHashMap<>();
    List<Object> pairs = new ArrayList<>();
    boolean named = true;
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      Object key = write(entry.getKey(), Kinds.element(type, 0), path, depth + 2);
      Object value = write(entry.getValue(), Kinds.element(type, 1), path, depth + 2);
      pairs.add(Arrays.asList(key, value));
      if (key instanceof String name) {
        byName.put(name, value);
      } else {
        named = false;
      }
    }
    return named ? byName : pairs;
  }

  private Object variant(Object value, Class<?> sealed, String path, int depth) {
    Class<?> actual =
        value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
    long namesakes =
        Kinds.variants(sealed).stream()
            .filter(type -> type.getSimpleName().equals(actual.getSimpleName()))
            .count();
    if (actual == sealed || namesakes != 1 || !Kinds.variants(sealed).contains(actual)) {
      throw ObjectValues.noCodec(path, sealed);
    }
    Map<String, @Nullable Object> node = new LinkedHashMap<>();
    node.put(Tree.KIND, actual.getSimpleName());
    node.put("value", write(value, actual, path, depth + 1));
    return node;
  }
}
