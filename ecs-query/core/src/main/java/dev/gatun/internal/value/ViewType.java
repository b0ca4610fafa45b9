package dev.gatun.internal.value;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.Archetype;
import dev.gatun.component.ComponentType;
import dev.gatun.error.ComponentError;
import dev.gatun.spi.Locator;
import dev.gatun.spi.ViewKind;
import dev.gatun.spi.ViewOf;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a generated view class shows.
 *
 * @param shown the component, event or archetype
 * @param kind what the view does
 */
public record ViewType(Class<?> shown, ViewKind kind) {
  private static final ClassValue<Optional<ViewType>> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected Optional<ViewType> computeValue(Class<?> type) {
          return Optional.ofNullable(type.getAnnotation(ViewOf.class))
              .map(view -> new ViewType(view.value(), view.kind()));
        }
      };

  /** Returns null for a class that is no view. */
  public static @Nullable ViewType find(Class<?> type) {
    return BY_CLASS.get(type).orElse(null);
  }

  public static ViewType of(Class<?> type) {
    ViewType view = find(type);
    if (view == null) {
      throw ComponentError.NOT_REGISTERED.exception(
          "%s is not a generated view. Pass a class such as PositionRef."
              .formatted(type.getName()));
    }
    return view;
  }

  public boolean isArchetype() {
    return shown.isAnnotationPresent(Archetype.class);
  }

  public ComponentType<?> component() {
    return ComponentType.of(shown);
  }

  public Object newView(ComponentCursor cursor) {
    return requireNonNull(component().descriptor()).newView(kind, cursor);
  }

  public Object newLookup(Locator locator) {
    return requireNonNull(component().descriptor()).newLookup(kind.isMutable(), locator);
  }
}
