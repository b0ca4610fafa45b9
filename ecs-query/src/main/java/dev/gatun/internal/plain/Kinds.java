package dev.gatun.internal.plain;

import java.lang.invoke.MethodType;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What declared types say about their values. */
final class Kinds {
  private static final Set<Class<?>> SCALARS =
      Set.of(
          Boolean.class,
          Character.class,
          Byte.class,
          Short.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class,
          String.class);
  private static final List<Supplier<Object>> CONTAINERS =
      List.of(
          ArrayList::new,
          LinkedHashSet::new,
          TreeSet::new,
          ArrayDeque::new,
          LinkedHashMap::new,
          TreeMap::new);
  private static final ClassValue<Boolean> IMMUTABLE =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return isImmutable(type, new HashSet<>());
        }
      };

  private Kinds() {}

  static Class<?> raw(Type type) {
    return switch (type) {
      case Class<?> plain -> plain;
      case ParameterizedType generic -> raw(generic.getRawType());
      case GenericArrayType array -> raw(array.getGenericComponentType()).arrayType();
      case WildcardType wildcard -> raw(wildcard.getUpperBounds()[0]);
      default -> Object.class;
    };
  }

  /** Returns the type of an array's elements, or a container's type argument. */
  static Type element(Type type, int argument) {
    return switch (type) {
      case ParameterizedType generic -> generic.getActualTypeArguments()[argument];
      case GenericArrayType array -> array.getGenericComponentType();
      default -> Objects.requireNonNullElse(raw(type).getComponentType(), Object.class);
    };
  }

  static Class<?> boxed(Class<?> type) {
    return MethodType.methodType(type).wrap().returnType();
  }

  static boolean isScalar(Class<?> type) {
    return type.isPrimitive() || SCALARS.contains(type);
  }

  /** Returns an empty collection or map of this type, or null if it is none of the usual ones. */
  static @Nullable Object newContainer(Class<?> type) {
    if (!Collection.class.isAssignableFrom(type) && !Map.class.isAssignableFrom(type)) {
      return null;
    }
    return CONTAINERS.stream().map(Supplier::get).filter(type::isInstance).findFirst().orElse(null);
  }

  /** Returns the records and enums that a sealed type permits, at any depth. */
  static List<Class<?>> variants(Class<?> sealed) {
    return Stream.of(sealed.getPermittedSubclasses())
        .<Class<?>>flatMap(
            type -> type.isSealed() && !type.isEnum() ? variants(type).stream() : Stream.of(type))
        .distinct()
        .toList();
  }

  /** Returns whether objects of the class can be shared between a world and its snapshots. */
  static boolean isImmutable(Class<?> type) {
    return IMMUTABLE.get(type);
  }

  private static boolean isImmutable(Class<?> type, Set<Class<?>> open) {
    if (isScalar(type) || Enum.class.isAssignableFrom(type) || !open.add(type)) {
      return true;
    }
    return type.isRecord()
        && Stream.of(type.getRecordComponents())
            .allMatch(part -> isImmutable(part.getType(), open));
  }
}
