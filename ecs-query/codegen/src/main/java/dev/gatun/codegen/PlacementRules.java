package dev.gatun.codegen;

import com.palantir.javapoet.ClassName;
import dev.gatun.codegen.component.ComponentGenerator;
import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.CompileError;
import dev.gatun.codegen.source.Mirrors;
import dev.gatun.codegen.source.Role;
import dev.gatun.codegen.source.TypeContext;
import dev.gatun.memory.Storage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Finds annotations that would be ignored where they are, and ids that are pinned twice. */
final class PlacementRules {
  private static final List<ClassName> FILTERS =
      Stream.concat(Api.FILTERS.stream(), Stream.of(Api.ANY_OF_ALL)).toList();

  private final Map<Long, String> typeById = new HashMap<>();

  /** Checks one type, annotated or not, and its methods. */
  void check(TypeContext context) {
    TypeElement type = context.source();
    if (!Role.QUERY_ROW.isOf(type)) {
      refuse(context, type, FILTERS, "Put it on a system's method, or on a @QueryRow record.");
    }
    if (Role.ARCHETYPE.isOf(type) || Role.QUERY_ROW.isOf(type) || isHeapComponent(type)) {
      for (Element field : type.getRecordComponents()) {
        refuse(
            context,
            field,
            List.of(Api.LENGTH, Api.CAPACITY),
            "Put it on a field of an event, or of a component that is not on the heap.");
        if (Role.ARCHETYPE.isOf(type)) {
          refuse(context, field, List.of(Api.ENTITY_ID), "Put it on a field of a component.");
        } else if (isHeapComponent(type) && !holdsLongs(field.asType())) {
          refuse(
              context,
              field,
              List.of(Api.ENTITY_ID),
              "Put it on a long, or on an array, a collection, a map or an Optional of those.");
        }
      }
    }
    for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
      if (!Role.COMPONENT.isOf(type) && !Role.RESOURCE.isOf(type)) {
        refuse(context, method, List.of(Api.DEFAULT), "Put it in a @Component or a @Resource.");
      }
      if (!Role.isSystem(method)) {
        String remedy = "Give the method @Each, @EachChunk or @Once.";
        refuse(context, method, FILTERS, remedy);
        refuse(context, method, Api.SCHEDULING, remedy);
        method
            .getParameters()
            .forEach(p ->
                refuse(context, p, List.of(Api.PREVIOUS, Api.BINS, Api.AT, Api.REACH), remedy));
      }
    }
    checkId(context, type);
  }

  private static boolean isHeapComponent(TypeElement type) {
    return ComponentGenerator.storageOf(type) == Storage.HEAP;
  }

  private static boolean holdsLongs(TypeMirror type) {
    return switch (type.getKind()) {
      case LONG -> true;
      case ARRAY -> holdsLongs(((ArrayType) type).getComponentType());
      case DECLARED -> {
        DeclaredType declared = (DeclaredType) type;
        String name = ((TypeElement) declared.asElement()).getQualifiedName().toString();
        yield name.equals(Long.class.getName())
            || (name.startsWith("java.util.")
                && declared.getTypeArguments().stream().anyMatch(PlacementRules::holdsLongs));
      }
      default -> false;
    };
  }

  private static void refuse(
      TypeContext context, Element element, List<ClassName> annotations, String remedy) {
    for (ClassName annotation : annotations) {
      if (Mirrors.has(element, annotation)) {
        context.report(
            CompileError.MISPLACED_ANNOTATION,
            element,
            "@%s has no effect on %s. %s"
                .formatted(annotation.simpleNames().getFirst(), element.getSimpleName(), remedy));
      }
    }
  }

  private void checkId(TypeContext context, TypeElement type) {
    for (ClassName annotation : List.of(Api.COMPONENT, Api.EVENT, Api.ARCHETYPE)) {
      long id = Mirrors.value(type, annotation, "stableId", Long.class).orElse(0L);
      String rival = id == 0 ? null : typeById.putIfAbsent(id, type.getQualifiedName().toString());
      if (rival != null) {
        context.report(
            CompileError.ID_COLLISION,
            type,
            "%s and %s both pin the id %s. Give one of them another."
                .formatted(rival, type.getQualifiedName(), id));
      }
    }
  }
}
