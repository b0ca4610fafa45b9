package dev.gatun.internal.world;

import dev.gatun.component.Resource;
import dev.gatun.error.WorldError;
import java.util.List;
import java.util.stream.Stream;

/** Decides which classes name one resource: a type marked {@link Resource}, and its subtypes. */
public final class ResourceKeys {
  private static final ClassValue<List<Class<?>>> MARKED =
      new ClassValue<>() {
        @Override
        protected List<Class<?>> computeValue(Class<?> type) {
          return nearestMarked(type);
        }
      };

  private ResourceKeys() {}

  /** Returns the one marked type that the class is or extends, or else the class. */
  public static Class<?> of(Class<?> type) {
    List<Class<?>> marked = MARKED.get(type);
    return marked.size() == 1 ? marked.getFirst() : type;
  }

  /** Returns the class that a program would ask for to get this object. */
  static Class<?> classOf(Object resource) {
    Class<?> type = resource.getClass();
    List<Class<?>> marked = MARKED.get(type);
    if (marked.size() > 1) {
      throw WorldError.BAD_ARGUMENT.exception(
          "A %s could be any of the resources %s. Name one, as in setResource(%s.class, value)."
              .formatted(
                  type.getName(),
                  marked.stream().map(Class::getSimpleName).toList(),
                  marked.getFirst().getSimpleName()));
    } else if (!type.isAnonymousClass() && !type.isHidden()) {
      return type;
    } else if (!marked.isEmpty()) {
      return resource instanceof Enum<?> constant ? constant.getDeclaringClass() : of(type);
    }
    // No program can name the class of a lambda, an anonymous class or a constant's body.
    return type.getSuperclass() == Object.class && type.getInterfaces().length > 0
        ? type.getInterfaces()[0]
        : type.getSuperclass();
  }

  private static List<Class<?>> nearestMarked(Class<?> type) {
    if (type.isAnnotationPresent(Resource.class)) {
      return List.of(type);
    }
    List<Class<?>> found =
        Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
            .flatMap(parent -> MARKED.get(parent).stream())
            .distinct()
            .toList();
    return found.stream()
        .filter(each ->
            found.stream().noneMatch(other -> other != each && each.isAssignableFrom(other)))
        .toList();
  }
}
