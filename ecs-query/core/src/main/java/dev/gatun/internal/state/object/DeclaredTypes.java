package dev.gatun.internal.state.object;

import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Copyable;
import dev.gatun.component.EntityId;
import dev.gatun.component.Resource;
import dev.gatun.internal.access.ModuleLookups;
import dev.gatun.internal.type.DescriptorLoader;
import dev.gatun.spi.Descriptor;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What declared types say about their values. */
final class DeclaredTypes {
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
  private static final ClassValue<Boolean> IMMUTABLE =
      cached(type -> isImmutable(type, new HashSet<>()));
  private static final ClassValue<Boolean> HOLDS_IDS =
      cached(type -> mayHoldIds(type, new HashSet<>()));
  private static final ClassValue<List<Class<?>>> VARIANTS = cached(DeclaredTypes::permitted);

  private DeclaredTypes() {}

  static <T> ClassValue<T> cached(Function<Class<?>, T> function) {
    return new ClassValue<>() {
      @Override
      protected T computeValue(Class<?> type) {
        return function.apply(type);
      }
    };
  }

  static Class<?> raw(Type type) {
    return switch (type) {
      case Class<?> plain -> plain;
      case ParameterizedType generic -> raw(generic.getRawType());
      case GenericArrayType array -> raw(array.getGenericComponentType()).arrayType();
      case WildcardType wildcard -> raw(wildcard.getUpperBounds()[0]);
      default -> Object.class;
    };
  }

  /** Returns the type of an array's elements, or a type argument of one of the JDK's containers. */
  static Type element(Type type, int argument) {
    return switch (type) {
      case Class<?> plain -> Objects.requireNonNullElse(plain.getComponentType(), Object.class);
      case ParameterizedType generic when isPlatform(raw(generic)) -> {
        Type[] arguments = generic.getActualTypeArguments();
        yield argument < arguments.length ? arguments[argument] : Object.class;
      }
      case GenericArrayType array -> array.getGenericComponentType();
      case WildcardType wildcard -> element(wildcard.getUpperBounds()[0], argument);
      default -> Object.class;
    };
  }

  static Class<?> boxed(Class<?> type) {
    return MethodType.methodType(type).wrap().returnType();
  }

  static boolean isScalar(Class<?> type) {
    return type.isPrimitive() || SCALARS.contains(type);
  }

  /** Returns whether the class is the JDK's, whose fields differ from release to release. */
  static boolean isPlatform(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
  }

  static Object cloneArray(Object array) {
    int length = Array.getLength(array);
    Object copy = Array.newInstance(array.getClass().getComponentType(), length);
    System.arraycopy(array, 0, copy, 0, length);
    return copy;
  }

  /** Returns the classes that a sealed type permits, at any depth, and none for any other type. */
  static List<Class<?>> variants(Class<?> type) {
    return VARIANTS.get(type);
  }

  /** Returns whether the class is one that a sealed type permits, and its short name suffices. */
  static boolean isVariant(Class<?> actual, Class<?> declared) {
    List<Class<?>> variants = variants(declared);
    for (int i = 0; i < variants.size(); i++) {
      if (variants.get(i) != actual
          && variants.get(i).getSimpleName().equals(actual.getSimpleName())) {
        return false;
      }
    }
    return variants.contains(actual);
  }

  /** Returns whether objects of the class can be shared between a world and its snapshots. */
  static boolean isImmutable(Class<?> type) {
    return IMMUTABLE.get(type);
  }

  /** Returns whether an object of the class can stand for its own copy. */
  static boolean isShareable(Class<?> type) {
    return isImmutable(type) && !mayHoldIds(type) && !Copyable.class.isAssignableFrom(type);
  }

  static boolean mayHoldIds(Class<?> type) {
    return HOLDS_IDS.get(type);
  }

  /**
   * Returns whether an entity field's mark reaches a type argument of its container. In a map with
   * {@code Long} keys it means those, and else the values.
   */
  static boolean holdsIds(Type container, int argument) {
    return argument == 0 || raw(element(container, 0)) != Long.class;
  }

  static @Nullable Descriptor descriptorOf(Class<?> type) {
    if (type.isAnnotationPresent(Component.class)) {
      return ComponentType.of(type).descriptor();
    }
    return type.isAnnotationPresent(Resource.class)
        ? DescriptorLoader.find(type, Descriptor.class)
        : null;
  }

  /** Returns the best lookup for the members of a class, whose module may not be open. */
  static MethodHandles.Lookup lookupIn(Class<?> type) throws IllegalAccessException {
    // Loading its descriptor makes the module give a lookup.
    var _ = descriptorOf(type);
    return ModuleLookups.in(type);
  }

  private static List<Class<?>> permitted(Class<?> sealed) {
    return Stream.ofNullable(sealed.isEnum() ? null : sealed.getPermittedSubclasses())
        .flatMap(Stream::of)
        .<Class<?>>flatMap(
            type -> type.isSealed() && !type.isEnum() ? variants(type).stream() : Stream.of(type))
        .distinct()
        .toList();
  }

  private static boolean isImmutable(Class<?> type, Set<Class<?>> open) {
    if (isScalar(type) || Enum.class.isAssignableFrom(type) || !open.add(type)) {
      return true;
    }
    return type.isRecord()
        && Stream.of(type.getRecordComponents())
            .allMatch(part -> isImmutable(part.getType(), open));
  }

  private static boolean mayHoldIds(Type type, Set<Type> open) {
    Class<?> raw = raw(type);
    if (!open.add(type)) {
      return false;
    } else if (raw.isRecord()) {
      return Stream.of(raw.getRecordComponents())
          .anyMatch(part ->
              part.isAnnotationPresent(EntityId.class) || mayHoldIds(part.getGenericType(), open));
    } else if (Map.class.isAssignableFrom(raw)) {
      return mayHoldIds(element(type, 0), open) || mayHoldIds(element(type, 1), open);
    } else if (raw.isArray() || raw == Optional.class || Collection.class.isAssignableFrom(raw)) {
      return mayHoldIds(element(type, 0), open);
    } else if (raw.isSealed()) {
      return variants(raw).stream().anyMatch(variant -> mayHoldIds(variant, open));
    }
    return raw.isInterface() || raw.isAssignableFrom(Record.class);
  }
}
