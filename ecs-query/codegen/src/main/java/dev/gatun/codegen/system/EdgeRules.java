package dev.gatun.codegen.system;

import static java.util.stream.Collectors.joining;

import dev.gatun.codegen.component.ComponentGenerator;
import dev.gatun.codegen.field.ShapeReader;
import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.CompileError;
import dev.gatun.codegen.source.Mirrors;
import dev.gatun.codegen.source.Role;
import dev.gatun.codegen.source.TypeContext;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Storage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** The rules for the {@code @At} views of one system. */
final class EdgeRules {
  private static final int MAX_ENDS = 4;

  /** A field of one of the edge's components, or one element if it is an array of entities. */
  private record Candidate(TypeElement component, Field field, int element) {
    boolean isEntity() {
      return field.type() == FieldType.ENTITY;
    }

    boolean answersTo(String name) {
      return hasPath(name, field.name() + "[" + element + "]")
          || ((field.length() == 1 || !isEntity()) && hasPath(name, field.name()));
    }

    boolean hasPath(String name, String path) {
      return name.equals(path) || name.equals(component.getSimpleName() + "." + path);
    }

    @Override
    public String toString() {
      String index = isEntity() && field.length() > 1 ? "[" + element + "]" : "";
      return component.getSimpleName() + "." + field.name() + index;
    }
  }

  private final TypeContext context;
  private final String subject;
  private final List<Candidate> candidates = new ArrayList<>();

  private EdgeRules(TypeContext context, String subject) {
    this.context = context;
    this.subject = subject;
  }

  /**
   * Checks the views, and returns those of each end.
   *
   * @param components those that every edge has
   */
  static Collection<List<ViewParameter>> check(
      TypeContext context,
      String subject,
      List<ViewParameter> views,
      Collection<TypeElement> components) {
    EdgeRules rules = new EdgeRules(context, subject);
    Map<Candidate, List<ViewParameter>> ends = new LinkedHashMap<>();
    if (views.isEmpty() || !components.stream().allMatch(rules::addFieldsOf)) {
      return List.of();
    }
    for (ViewParameter view : views) {
      Candidate end = rules.find(view);
      if (end != null && ends.size() == MAX_ENDS && !ends.containsKey(end)) {
        rules.report(
            view, "is at a fifth end, and an edge has at most four. Reach it with a lookup.");
      } else if (end != null) {
        ends.computeIfAbsent(end, _ -> new ArrayList<>()).add(view);
      }
    }
    return ends.values();
  }

  /** Returns false for a component with mistakes, which are reported where it is declared. */
  private boolean addFieldsOf(TypeElement component) {
    if (!Role.COMPONENT.isOf(component)
        || ComponentGenerator.storageOf(component) == Storage.HEAP) {
      return true;
    }
    var struct = ShapeReader.read(context.about(component));
    for (Field field : struct.map(shape -> shape.layout().fields()).orElse(List.of())) {
      for (int i = 0; i < (field.type() == FieldType.ENTITY ? field.length() : 1); i++) {
        candidates.add(new Candidate(component, field, i));
      }
    }
    return struct.isPresent();
  }

  private @Nullable Candidate find(ViewParameter view) {
    String name = Mirrors.value(view.at(), Api.AT, "value", String.class).orElse("");
    List<Candidate> named = candidates.stream().filter(one -> one.answersTo(name)).toList();
    List<Candidate> entities = named.stream().filter(Candidate::isEntity).toList();
    if (entities.size() == 1) {
      return entities.getFirst();
    }
    String fault;
    if (entities.size() > 1) {
      fault =
          "which may be %s. Name the component too, as in @At(\"%s\")."
              .formatted(list(entities, " or "), entities.getFirst());
    } else if (!named.isEmpty()) {
      fault = "but %s holds no entity. Make it an @EntityId long.".formatted(named.getFirst());
    } else {
      List<Candidate> all = candidates.stream().filter(Candidate::isEntity).toList();
      fault =
          all.isEmpty()
              ? "but the system's own entity has no @EntityId field. Take a view of the component that names the ends."
              : "which is no entity field of the edge. Name one of %s.".formatted(list(all, ", "));
    }
    report(view, "is at \"%s\", %s".formatted(name, fault));
    return null;
  }

  private static String list(List<Candidate> fields, String separator) {
    return fields.stream().limit(8).map(Candidate::toString).collect(joining(separator));
  }

  private void report(ViewParameter view, String predicate) {
    context.report(
        CompileError.BAD_END,
        view.at(),
        "In %s, %s %s".formatted(subject, view.at().getSimpleName(), predicate));
  }
}
