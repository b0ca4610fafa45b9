package dev.gatun.internal.query;

import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.error.WorldError;
import dev.gatun.internal.value.ViewType;
import dev.gatun.query.Added;
import dev.gatun.query.AnyOf;
import dev.gatun.query.Changed;
import dev.gatun.query.Chunk;
import dev.gatun.query.EntityRef;
import dev.gatun.query.Including;
import dev.gatun.query.Over;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.QuerySpec.Kind;
import dev.gatun.query.Removed;
import dev.gatun.query.Row;
import dev.gatun.query.With;
import dev.gatun.query.Without;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A parameter of a system, or a field of a query's record, that follows the current row or chunk: a
 * view, an optional view, columns, {@link EntityRef}, {@link Row} or {@link Chunk}.
 *
 * @param type the class, or for an optional view the view's
 * @param view what it shows, or null for the engine's own interfaces
 * @param optional whether it is wrapped in {@link Optional}
 */
public record RowParameter(Class<?> type, @Nullable ViewType view, boolean optional) {
  /** Returns null for a type that does not follow rows, such as a lookup or a resource. */
  public static @Nullable RowParameter of(Type declared) {
    if (declared instanceof ParameterizedType generic
        && generic.getRawType().equals(Optional.class)
        && generic.getActualTypeArguments()[0] instanceof Class<?> inner) {
      RowParameter plain = of(inner);
      if (plain == null || plain.view == null) {
        return null;
      }
      if (plain.view.isArchetype()) {
        throw WorldError.BAD_QUERY.exception(
            "%s is an archetype's view, which cannot be optional. Use optional views of its components."
                .formatted(inner.getSimpleName()));
      }
      return new RowParameter(inner, plain.view, true);
    }
    if (!(declared instanceof Class<?> type)) {
      return null;
    }
    ViewType view = ViewType.find(type);
    boolean follows =
        view == null
            ? type == EntityRef.class || type == Row.class || type == Chunk.class
            : !view.kind().isLookup();
    return follows ? new RowParameter(type, view, false) : null;
  }

  /** Returns whether it is about a whole chunk. */
  public boolean isChunkwise() {
    return view == null ? type == Chunk.class : view.kind().isColumns();
  }

  /** Returns the terms of some parameters, and of the filter annotations on their owner. */
  public static QuerySpec specOf(@Nullable AnnotatedElement owner, List<RowParameter> parameters) {
    QuerySpec.Builder builder = QuerySpec.builder();
    Over over = owner == null ? null : owner.getAnnotation(Over.class);
    parameters.forEach(parameter -> parameter.addTerms(builder, over != null));
    for (var annotation :
        owner == null ? new java.lang.annotation.Annotation[0] : owner.getAnnotations()) {
      switch (annotation) {
        case With with -> builder.with(with.value());
        case Without without -> builder.without(without.value());
        case AnyOf any -> builder.anyOf(any.value());
        case AnyOf.All all -> Stream.of(all.value()).forEach(any -> builder.anyOf(any.value()));
        case Added added -> builder.added(added.value());
        case Changed changed -> builder.changed(changed.value());
        case Removed removed -> builder.removed(removed.value());
        case Including including -> builder.including(including.value());
        case Over named when named.nested() -> builder.overNested(named.value());
        case Over named -> builder.over(named.value());
        default -> {}
      }
    }
    return builder.build();
  }

  /**
   * Adds this parameter's terms. An archetype's view names its archetype, unless another term does.
   */
  public void addTerms(QuerySpec.Builder builder, boolean archetypesNamed) {
    if (view == null) {
      return;
    }
    if (!view.isArchetype()) {
      builder.term(kind(view, optional), view.component());
      return;
    }
    ArchetypeType<?> archetype = ArchetypeType.of(view.shown());
    for (ComponentType<?> part : archetype.components()) {
      builder.term(kind(view, !archetype.promises(part)), part);
    }
    if (!archetypesNamed) {
      builder.over(view.shown());
    }
  }

  private static Kind kind(ViewType view, boolean optional) {
    if (view.kind().isMutable()) {
      return optional ? Kind.OPTIONAL_WRITE : Kind.WRITE;
    }
    return optional ? Kind.OPTIONAL_READ : Kind.READ;
  }
}
