package dev.gatun.experiment;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes out what a model holds, so that equal models have the same text in every process. */
final class ModelState {
  /** Keeps a long chain from overflowing the stack. */
  private static final int DEEPEST = 64;

  /** The objects that were written out, with a number that stands for each from then on. */
  private final IdentityHashMap<Object, Integer> seen = new IdentityHashMap<>();

  private ModelState() {}

  /** Returns the name of a model's class, and its fields that are not static or transient. */
  static String of(Model<?> model) {
    return new ModelState().describe(model, 0);
  }

  private String describe(@Nullable Object value, int depth) {
    return switch (value) {
      case null -> "null";
      case String text -> '"' + text.replace("\"", "\"\"") + '"';
      case Enum<?> constant -> constant.getDeclaringClass().getName() + "." + constant.name();
      case Object _ when depth > DEEPEST -> "...";
      case Set<?> set -> join(describeEach(set.stream(), depth).sorted());
      case Collection<?> all -> join(describeEach(all.stream(), depth));
      case Map<?, ?> map -> describe(map.entrySet(), depth);
      case Map.Entry<?, ?> entry ->
          describe(entry.getKey(), depth + 1) + "=" + describe(entry.getValue(), depth + 1);
      case Optional<?> optional -> join(describeEach(optional.stream(), depth));
      case Object array when array.getClass().isArray() ->
          join(
              describeEach(
                  IntStream.range(0, Array.getLength(array)).mapToObj(i -> Array.get(array, i)),
                  depth));
      default -> describeObject(value, depth);
    };
  }

  private Stream<String> describeEach(Stream<?> values, int depth) {
    return values.map(value -> describe(value, depth + 1));
  }

  private String describeObject(Object value, int depth) {
    // The end of a lambda's name is an address.
    String name = value.getClass().getName().replaceFirst("/0x.*", "");
    if (!isOpen(value.getClass())) {
      // A number, a path or a date prints its value, and much else only where it is.
      return value.toString().replaceAll("(@|/0x)\\p{XDigit}+", "");
    } else if (seen.putIfAbsent(value, seen.size()) != null) {
      return name + "#" + seen.get(value);
    }
    List<String> fields = new ArrayList<>();
    for (Class<?> type = value.getClass();
        type != Object.class && isOpen(type);
        type = type.getSuperclass()) {
      Stream.of(type.getDeclaredFields())
          .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
          .sorted(Comparator.comparing(Field::getName))
          .forEach(
              field -> fields.add(field.getName() + "=" + describe(read(field, value), depth + 1)));
    }
    return fields.isEmpty() ? name : name + join(fields.stream());
  }

  private static boolean isOpen(Class<?> type) {
    return type.getModule().isOpen(type.getPackageName(), ModelState.class.getModule());
  }

  private static @Nullable Object read(Field field, Object owner) {
    try {
      field.setAccessible(true);
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static String join(Stream<String> parts) {
    return parts.collect(Collectors.joining(", ", "[", "]"));
  }
}
