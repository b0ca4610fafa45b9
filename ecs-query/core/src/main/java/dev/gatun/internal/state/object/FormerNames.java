package dev.gatun.internal.state.object;

import dev.gatun.state.FormerName;
import java.lang.reflect.AnnotatedElement;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads {@link FormerName}s. */
public final class FormerNames {
  private FormerNames() {}

  /** Returns the name under which a class is saved. */
  public static String nameOf(Class<?> type) {
    return Objects.requireNonNullElse(type.getCanonicalName(), type.getName());
  }

  public static boolean isOrWas(Class<?> type, String name) {
    return nameOf(type).equals(name) || ofType(type).contains(name);
  }

  /** Returns the qualified names that a class had. */
  public static List<String> ofType(Class<?> type) {
    String name = nameOf(type);
    String prefix = name.substring(0, name.lastIndexOf('.') + 1);
    return of(type).stream()
        .map(former -> former.contains(".") ? former : prefix + former)
        .toList();
  }

  public static List<String> of(AnnotatedElement element) {
    FormerName names = element.getAnnotation(FormerName.class);
    return names == null ? List.of() : List.of(names.value());
  }

  /** Returns the present name of an enum's constant, or null if it has none. */
  public static @Nullable String constant(Class<?> enumType, String saved) {
    String renamed = null;
    for (java.lang.reflect.Field field : enumType.getFields()) {
      if (field.isEnumConstant() && field.getName().equals(saved)) {
        return saved;
      } else if (field.isEnumConstant() && of(field).contains(saved)) {
        renamed = field.getName();
      }
    }
    return renamed;
  }
}
