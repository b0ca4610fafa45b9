package dev.gatun.codegen.system;

import com.palantir.javapoet.ClassName;
import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.Mirrors;
import dev.gatun.codegen.source.TypeContext;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** One filter annotation, or one of several {@code @AnyOf}, and the types that it names. */
record Filter(ClassName kind, AnnotationMirror annotation, List<TypeElement> types) {
  static List<Filter> on(TypeContext context, Element declaration) {
    List<AnnotationMirror> annotations = new ArrayList<>(declaration.getAnnotationMirrors());
    Mirrors.annotation(declaration, Api.ANY_OF_ALL)
        .ifPresent(all ->
            Mirrors.values(all, "value").stream()
                .filter(AnnotationMirror.class::isInstance)
                .forEach(one -> annotations.add((AnnotationMirror) one)));
    List<Filter> filters = new ArrayList<>();
    for (AnnotationMirror annotation : annotations) {
      for (ClassName kind : Api.FILTERS) {
        if (Mirrors.is(annotation.getAnnotationType(), kind)) {
          List<TypeElement> types = new ArrayList<>(context.classes(declaration, annotation, "of"));
          types.addAll(context.classes(declaration, annotation, "value"));
          filters.add(new Filter(kind, annotation, types));
        }
      }
    }
    return filters;
  }

  boolean is(ClassName other) {
    return kind.equals(other);
  }

  /** Returns whether an entity must have every type that it names. */
  boolean requires() {
    return is(Api.WITH) || is(Api.ADDED) || is(Api.CHANGED);
  }

  /** Returns whether it may name an archetype as if that were a tag. */
  boolean takesArchetypes() {
    return is(Api.WITH) || is(Api.WITHOUT) || is(Api.ANY_OF);
  }

  @Override
  public String toString() {
    return "@" + kind.simpleName();
  }
}
