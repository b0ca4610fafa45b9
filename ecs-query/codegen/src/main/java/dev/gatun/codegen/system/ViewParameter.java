package dev.gatun.codegen.system;

import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.Mirrors;
import dev.gatun.codegen.source.Role;
import java.util.Optional;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;

/**
 * A parameter or query field whose type is a generated view, or an {@code Optional} of one.
 *
 * @param shown the component, event or archetype
 * @param kind the name of a constant of {@code ViewKind}
 */
record ViewParameter(Element at, TypeElement shown, String kind, boolean optional) {
  static Optional<ViewParameter> of(Element at) {
    Optional<TypeMirror> wrapped = Mirrors.argumentOf(at.asType(), Api.OPTIONAL);
    return of(at, wrapped.orElse(at.asType()), wrapped.isPresent());
  }

  static Optional<ViewParameter> of(Element at, TypeMirror type, boolean optional) {
    return Mirrors.element(type)
        .flatMap(view -> Mirrors.annotation(view, Api.VIEW_OF))
        .flatMap(mark ->
            Mirrors.value(mark, "value", TypeMirror.class)
                .flatMap(Mirrors::element)
                .map(shown -> new ViewParameter(at, shown, kindOf(mark), optional)));
  }

  private static String kindOf(AnnotationMirror mark) {
    return Mirrors.value(mark, "kind", VariableElement.class)
        .orElseThrow()
        .getSimpleName()
        .toString();
  }

  boolean writes() {
    return kind.startsWith("MUT");
  }

  /** Returns whether it shows one end of an edge, and not the current entity. */
  boolean isAtEnd() {
    return Mirrors.has(at, Api.AT);
  }

  boolean isLookup() {
    return kind.endsWith("LOOKUP");
  }

  boolean isColumns() {
    return kind.endsWith("COLUMNS");
  }

  boolean isArchetype() {
    return Role.ARCHETYPE.isOf(shown);
  }
}
