package dev.gatun.codegen.system;

import com.palantir.javapoet.ClassName;
import dev.gatun.codegen.archetype.ArchetypeModel;
import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.CompileError;
import dev.gatun.codegen.source.Mirrors;
import dev.gatun.codegen.source.Role;
import dev.gatun.codegen.source.TypeContext;
import dev.gatun.codegen.system.ParameterRules.DeclarationKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** The rules for the views and filters of one system or query, taken together. */
final class QueryRules {
  private final TypeContext context;
  private final Element declaration;
  private final String subject;
  private final List<ViewParameter> views;
  private final List<Filter> filters;

  private QueryRules(
      TypeContext context, Element declaration, String subject, List<ViewParameter> views) {
    this.context = context;
    this.declaration = declaration;
    this.subject = subject;
    this.views = views;
    this.filters = Filter.on(context, declaration);
  }

  /** Checks a system's method or a query's record, and its parameters or fields. */
  static void check(
      TypeContext context,
      Element declaration,
      DeclarationKind declaredIn,
      String subject,
      List<? extends Element> parameters) {
    List<ViewParameter> views = new ParameterRules(context, declaredIn, subject).check(parameters);
    List<ViewParameter> ofRow = views.stream().filter(view -> !view.isAtEnd()).toList();
    QueryRules rules = new QueryRules(context, declaration, subject, ofRow);
    if (declaredIn == DeclarationKind.ONCE || declaredIn == DeclarationKind.EACH_CELL) {
      rules.refuseFilters(declaredIn);
      rules.checkAliases(ofRow);
      return;
    }
    rules.filters.forEach(rules::checkNames);
    rules.checkAliases(ofRow);
    // A view that is missing may be the one that names the ends.
    if (parameters.stream().allMatch(parameter -> context.isResolved(parameter.asType()))) {
      List<ViewParameter> atEnds = views.stream().filter(ViewParameter::isAtEnd).toList();
      EdgeRules.check(context, subject, atEnds, rules.required()).forEach(rules::checkAliases);
    }
    rules.checkContradictions();
    rules.checkArchetypes();
  }

  private void refuseFilters(DeclarationKind system) {
    for (Filter filter : filters) {
      report(
          CompileError.MISPLACED_ANNOTATION,
          filter,
          "%s has no entities to choose from in a %s system. Put it on a @QueryRow record."
              .formatted(filter, system));
    }
  }

  private void checkNames(Filter filter) {
    if (Mirrors.values(filter.annotation(), "value").isEmpty()) {
      report(
          CompileError.BAD_OPTION,
          filter,
          "%s names nothing. Name a type, or remove it.".formatted(filter));
    }
    for (TypeElement type : filter.types()) {
      CharSequence name = type.getSimpleName();
      if (filter.is(Api.OVER)) {
        if (!Role.ARCHETYPE.isOf(type)) {
          report(
              CompileError.BAD_OPTION,
              filter,
              "@Over names %s, which is not an @Archetype. For a component, use @With."
                  .formatted(name));
        }
      } else if (filter.is(Api.INCLUDING)) {
        if (!Api.BUILT_IN_TAGS.contains(ClassName.get(type))) {
          report(
              CompileError.BAD_OPTION,
              filter,
              "@Including names %s, which hides no entity. Name Disabled or Prefab."
                  .formatted(name));
        }
      } else if (!Role.COMPONENT.isOf(type)
          && !(filter.takesArchetypes() && Role.ARCHETYPE.isOf(type))) {
        report(
            CompileError.NOT_A_COMPONENT,
            filter,
            "%s names %s, which is not a component. %s"
                .formatted(
                    filter,
                    name,
                    Role.ARCHETYPE.isOf(type)
                        ? "For an archetype, use @Over."
                        : "Name a type that has @Component."));
      }
    }
  }

  /** Returns what the views and filters say that every match has. */
  private Set<TypeElement> required() {
    Set<TypeElement> required = new LinkedHashSet<>();
    views.forEach(view -> required.addAll(shownBy(view, /* optionalToo= */ false)));
    filters.stream().filter(Filter::requires).forEach(filter -> required.addAll(filter.types()));
    return required;
  }

  private void checkAliases(List<ViewParameter> ofOneEntity) {
    Map<TypeElement, ViewParameter> firstView = new HashMap<>();
    for (ViewParameter view : ofOneEntity) {
      for (TypeElement component : shownBy(view, /* optionalToo= */ true)) {
        ViewParameter first = firstView.putIfAbsent(component, view);
        if (first != null && (first.writes() || view.writes())) {
          report(
              CompileError.ALIASED_ACCESS,
              view,
              "%s and %s both show %s, and %s writes it. Keep that one, which reads too."
                  .formatted(
                      first.at().getSimpleName(),
                      view.at().getSimpleName(),
                      component.getSimpleName(),
                      (first.writes() ? first : view).at().getSimpleName()));
          break;
        }
      }
    }
  }

  private void checkContradictions() {
    Map<TypeElement, String> needed = new HashMap<>();
    for (ViewParameter view : views) {
      shownBy(view, /* optionalToo= */ false)
          .forEach(type -> needed.put(type, "the view " + view.at().getSimpleName()));
    }
    for (Filter filter : filters) {
      if (filter.requires()) {
        filter.types().forEach(type -> needed.put(type, filter.toString()));
      }
    }
    for (TypeElement archetype : over()) {
      needed.put(archetype, "the list of archetypes");
      parts(archetype, /* optionalToo= */ false)
          .forEach(type -> needed.putIfAbsent(type, "the archetype " + archetype.getSimpleName()));
    }
    Set<TypeElement> excluded = named(Api.WITHOUT);
    for (Filter filter : filters) {
      if (filter.is(Api.WITHOUT)) {
        for (TypeElement type : filter.types()) {
          if (needed.containsKey(type)) {
            report(
                CompileError.CONTRADICTORY_FILTERS,
                filter,
                "@Without rules out %s, which %s needs. Remove one of the two."
                    .formatted(type.getSimpleName(), needed.get(type)));
          }
        }
      } else if (filter.is(Api.ANY_OF)
          && !filter.types().isEmpty()
          && excluded.containsAll(filter.types())) {
        report(
            CompileError.CONTRADICTORY_FILTERS,
            filter,
            "@Without rules out every component of @AnyOf. Remove one of the two.");
      }
    }
  }

  /** A component that {@code @With} names counts as meant, since entities may gain extra ones. */
  private void checkArchetypes() {
    Set<TypeElement> extra = named(Api.WITH);
    for (TypeElement archetype : over()) {
      Set<TypeElement> has = withRequirements(parts(archetype, /* optionalToo= */ true));
      has.addAll(extra);
      has.add(archetype);
      if (Mirrors.has(declaration, Api.OVER)) {
        has.addAll(model(archetype).nested());
      }
      for (ViewParameter view : views) {
        if (!view.optional() && !has.contains(view.shown())) {
          report(CompileError.NOT_IN_ARCHETYPE, view, lacks(archetype, view.shown()));
        }
      }
      for (Filter filter : filters) {
        for (TypeElement type : filter.types()) {
          if (filter.requires() && Role.COMPONENT.isOf(type) && !has.contains(type)) {
            report(CompileError.NOT_IN_ARCHETYPE, filter, lacks(archetype, type));
          }
        }
      }
    }
  }

  private static String lacks(TypeElement archetype, TypeElement type) {
    if (Role.ARCHETYPE.isOf(type)) {
      return "an entity of the archetype %s is no %s. Name with @Over the archetypes that nest each view's."
          .formatted(archetype.getSimpleName(), type.getSimpleName());
    }
    String remedy =
        "Add it there, take an Optional view, or add @With(%s.class) if it is added later."
            .formatted(type.getSimpleName());
    return "the archetype %s has no %s. %s"
        .formatted(archetype.getSimpleName(), type.getSimpleName(), remedy);
  }

  /** Returns the archetypes that {@code @Over} names, or else the first that has a view. */
  private Set<TypeElement> over() {
    Set<TypeElement> over = named(Api.OVER);
    over.removeIf(type -> !Role.ARCHETYPE.isOf(type));
    if (!Mirrors.has(declaration, Api.OVER)) {
      views.stream()
          .filter(ViewParameter::isArchetype)
          .limit(1)
          .forEach(view -> over.add(view.shown()));
    }
    return over;
  }

  private Set<TypeElement> named(ClassName kind) {
    return filters.stream()
        .filter(filter -> filter.is(kind))
        .flatMap(filter -> filter.types().stream())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private List<TypeElement> shownBy(ViewParameter view, boolean optionalToo) {
    if (view.isArchetype()) {
      return parts(view.shown(), optionalToo);
    }
    return optionalToo || !view.optional() ? List.of(view.shown()) : List.of();
  }

  private List<TypeElement> parts(TypeElement archetype, boolean optionalToo) {
    return model(archetype).parts().stream()
        .filter(part -> optionalToo || !part.optional())
        .map(ArchetypeModel.Member::type)
        .toList();
  }

  /** An archetype's own mistakes are reported where it is declared. */
  private ArchetypeModel model(TypeElement archetype) {
    return ArchetypeModel.read(context.about(archetype));
  }

  private Set<TypeElement> withRequirements(List<TypeElement> components) {
    Set<TypeElement> all = new HashSet<>();
    Deque<TypeElement> queue = new ArrayDeque<>(components);
    while (!queue.isEmpty()) {
      TypeElement component = queue.remove();
      if (all.add(component)) {
        Mirrors.annotation(component, Api.COMPONENT)
            .ifPresent(options ->
                queue.addAll(context.about(component).classes(component, options, "requires")));
      }
    }
    return all;
  }

  private void report(CompileError code, Filter filter, String text) {
    context.report(code, declaration, filter.annotation(), "In %s, %s".formatted(subject, text));
  }

  private void report(CompileError code, ViewParameter view, String text) {
    context.report(code, view.at(), "In %s, %s".formatted(subject, text));
  }

  /** One filter annotation, or one of several {@code @AnyOf}, and the types that it names. */
  private record Filter(ClassName kind, AnnotationMirror annotation, List<TypeElement> types) {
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
            List<TypeElement> types =
                new ArrayList<>(context.classes(declaration, annotation, "of"));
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
}
