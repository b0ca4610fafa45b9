package dev.gatun.codegen.source;

import static java.util.Objects.requireNonNull;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.ClassName;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/** Reads annotations and types that are known only by name. */
public final class Mirrors {
  private Mirrors() {}

  public static Optional<AnnotationMirror> annotation(Element element, ClassName type) {
    for (AnnotationMirror mirror : element.getAnnotationMirrors()) {
      if (is(mirror.getAnnotationType(), type)) {
        return Optional.of(mirror);
      }
    }
    return Optional.empty();
  }

  public static boolean has(Element element, ClassName annotation) {
    return annotation(element, annotation).isPresent();
  }

  /** Returns a value that is written in the annotation, unless it failed to compile. */
  public static <T> Optional<T> value(AnnotationMirror annotation, String name, Class<T> type) {
    return annotation.getElementValues().entrySet().stream()
        .filter(entry -> entry.getKey().getSimpleName().contentEquals(name))
        .map(entry -> entry.getValue().getValue())
        .filter(type::isInstance)
        .map(type::cast)
        .findFirst();
  }

  public static <T> Optional<T> value(
      Element element, ClassName annotation, String name, Class<T> type) {
    return annotation(element, annotation).flatMap(mirror -> value(mirror, name, type));
  }

  /** Returns the elements of an array that is written in the annotation. */
  public static List<Object> values(AnnotationMirror annotation, String name) {
    List<?> values = value(annotation, name, List.class).orElse(List.of());
    return values.stream().map(value -> ((AnnotationValue) value).getValue()).toList();
  }

  public static boolean is(TypeMirror type, ClassName name) {
    return element(type)
        .filter(element -> element.getQualifiedName().contentEquals(name.canonicalName()))
        .isPresent();
  }

  public static Optional<TypeElement> element(TypeMirror type) {
    return type.getKind() == TypeKind.DECLARED
        ? Optional.of((TypeElement) ((DeclaredType) type).asElement())
        : Optional.empty();
  }

  /** Returns the {@code T} of a {@code Container<T>}. */
  public static Optional<TypeMirror> argumentOf(TypeMirror type, ClassName container) {
    return is(type, container)
        ? ((DeclaredType) type).getTypeArguments().stream().findFirst().map(t -> t)
        : Optional.empty();
  }

  /** Returns every class that a type mentions, resolved or not. */
  public static Stream<DeclaredType> mentionedIn(@Nullable TypeMirror type) {
    if (type == null) {
      return Stream.empty();
    }
    return switch (type.getKind()) {
      case ARRAY -> mentionedIn(((ArrayType) type).getComponentType());
      case WILDCARD ->
          Stream.concat(
              mentionedIn(((WildcardType) type).getExtendsBound()),
              mentionedIn(((WildcardType) type).getSuperBound()));
      case ERROR -> Stream.of((DeclaredType) type);
      case DECLARED ->
          Stream.concat(
              Stream.of((DeclaredType) type),
              ((DeclaredType) type).getTypeArguments().stream().flatMap(Mirrors::mentionedIn));
      default -> Stream.empty();
    };
  }

  /** Returns what directly encloses a type or member. */
  public static Element owner(Element member) {
    return requireNonNull(member.getEnclosingElement());
  }

  /** Returns whether a type and all that enclose it are public. */
  public static boolean isPublic(Element type) {
    return !(type instanceof TypeElement)
        || (type.getModifiers().contains(PUBLIC) && isPublic(owner(type)));
  }

  /** Returns whether a type or one that encloses it is private. */
  public static boolean isPrivate(Element type) {
    return type instanceof TypeElement
        && (type.getModifiers().contains(PRIVATE) || isPrivate(owner(type)));
  }
}
