package dev.gatun.internal.state.object;

import dev.gatun.error.StateError;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Turns an object into the nodes of a {@link Tree}, led by the declared types. */
final class TreeWriter {
  private final ObjectValues values;
  private final LongFunction<@Nullable Object> entities;
  private final @Nullable SharedObjects sharing;

  /** How many objects that can change it has met. */
  private int mutables;

  TreeWriter(
      ObjectValues values,
      LongFunction<@Nullable Object> entities,
      @Nullable SharedObjects sharing) {
    this.values = values;
    this.entities = entities;
    this.sharing = sharing;
  }

  Tree write(Object value, Class<?> declared) {
    return new Tree(write(value, declared, false, FormerNames.nameOf(declared), 0));
  }

  /** With {@code ids}, the value is in an entity field. */
  private @Nullable Object write(
      @Nullable Object value, Type type, boolean ids, String path, int depth) {
    if (sharing == null || value == null || DeclaredTypes.isImmutable(value.getClass())) {
      return convert(value, type, ids, path, depth);
    }
    int before = mutables;
    Object node = sharing.find(value, type);
    if (node != null
        || !(value instanceof Record
            || value instanceof Optional
            || Containers.isConstant(value))) {
      mutables++;
    }
    // A constant list comes back as one that can change, so each place gets its own.
    if (node == null
        && (node = convert(value, type, ids, path, depth)) != null
        && mutables != before) {
      sharing.put(value, type, node);
    }
    return node;
  }

  private @Nullable Object convert(
      @Nullable Object value, Type type, boolean ids, String path, int depth) {
    Class<?> raw = DeclaredTypes.raw(type);
    if (value == null || ObjectValues.isTransient(raw)) {
      return null;
    } else if (depth + 2 >= Tree.MAX_DEPTH) {
      throw StateError.NO_CODEC.exception(
          "A %s is nested %s deep, or contains itself. Give it a codec."
              .formatted(raw.getName(), depth));
    } else if (ids && value instanceof Long entity && (raw == long.class || raw == Long.class)) {
      return entities.apply(entity);
    } else if (ids && raw == long[].class) {
      return LongStream.of((long[]) value).mapToObj(entities).toList();
    } else if (values.isNamed(ObjectValues.classOf(value), raw)) {
      return named(value, raw, path, depth);
    } else if (values.hasCodec(raw)) {
      return values.encode(value, raw);
    } else if (DeclaredTypes.isScalar(raw) || raw.isEnum()) {
      return scalar(value);
    } else if (raw.isRecord()) {
      return record(value, path, depth);
    } else if (raw.isArray()) {
      return value instanceof Object[] objects
          ? list(Arrays.asList(objects), type, ids, path, depth)
          : DeclaredTypes.cloneArray(value);
    } else if (value instanceof Optional<?> optional && raw == Optional.class) {
      return write(optional.orElse(null), DeclaredTypes.element(type, 0), ids, path, depth);
    } else if (Containers.isPlain(raw)) {
      Containers.checkComesBackAlike(value, raw, path);
      Object node =
          value instanceof Map<?, ?> map
              ? map(map, type, ids, path, depth)
              : list((Collection<?>) value, type, ids, path, depth);
      return value instanceof Map || value instanceof Set
          ? Tree.formed(node, ContainerForm.of(value, raw))
          : node;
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
    RecordShape shape = RecordShape.of(record.getClass());
    Map<String, @Nullable Object> node = new LinkedHashMap<>();
    for (int i = 0; i < shape.components().size(); i++) {
      String name = shape.components().get(i).getName();
      Object part = shape.get(record, i);
      node.put(name, write(part, shape.typeOf(i), shape.holdsIds(i), path + "." + name, depth + 1));
    }
    return node;
  }

  private Object list(Collection<?> elements, Type container, boolean ids, String path, int depth) {
    Type type = DeclaredTypes.element(container, 0);
    List<@Nullable Object> node = new ArrayList<>(elements.size());
    for (Object element : elements) {
      node.add(write(element, type, ids, path, depth + 1));
    }
    return node;
  }

  /** A map with text keys is a map of nodes. Any other is a list of pairs. */
  private Object map(Map<?, ?> map, Type type, boolean ids, String path, int depth) {
    Map<String, @Nullable Object> byName = new LinkedHashMap<>();
    List<Object> pairs = new ArrayList<>();
    boolean valueIds = ids && DeclaredTypes.holdsIds(type, 1);
    boolean named = true;
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      Object key = write(entry.getKey(), DeclaredTypes.element(type, 0), ids, path, depth + 2);
      Object value =
          write(entry.getValue(), DeclaredTypes.element(type, 1), valueIds, path, depth + 2);
      pairs.add(Arrays.asList(key, value));
      if (key instanceof String name) {
        byName.put(name, value);
      } else {
        named = false;
      }
    }
    return named ? byName : pairs;
  }

  private @Nullable Object named(Object value, Class<?> declared, String path, int depth) {
    Class<?> actual = ObjectValues.classOf(value);
    Tree tree = new Tree(write(value, actual, false, path, depth + 1));
    return tree.named(ObjectValues.nameOf(actual, declared)).root();
  }
}
