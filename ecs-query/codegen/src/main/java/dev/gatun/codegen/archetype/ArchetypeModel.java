package dev.gatun.codegen.archetype;

import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.CompileError;
import dev.gatun.codegen.source.Mirrors;
import dev.gatun.codegen.source.Role;
import dev.gatun.codegen.source.TypeContext;
import dev.gatun.memory.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** An archetype and its fields, in the order of their declaration. */
public record ArchetypeModel(TypeElement source, List<Member> members) {

  /**
   * A field of an archetype.
   *
   * @param type the component or nested archetype, without any {@code Optional} around it
   * @param nested the fields of a nested archetype
   * @param first the index of its first part among those of the enclosing archetype
   */
  public record Member(
      String name,
      TypeElement type,
      boolean optional,
      @Nullable ArchetypeModel nested,
      int first) {}

  /** Returns the context's archetype, without any fields that it reports. */
  public static ArchetypeModel read(TypeContext context) {
    return new Reader(context).archetype(context.source());
  }

  /** Returns the fields that are components, depth first. */
  public List<Member> parts() {
    List<Member> parts = new ArrayList<>();
    for (Member member : members) {
      parts.addAll(member.nested() == null ? List.of(member) : member.nested().parts());
    }
    return parts;
  }

  /** Returns the archetypes inside this one, at any depth. */
  public Set<TypeElement> nested() {
    Set<TypeElement> all = new LinkedHashSet<>();
    for (Member member : members) {
      if (member.nested() != null) {
        all.add(member.type());
        all.addAll(member.nested().nested());
      }
    }
    return all;
  }

  /** Reads the fields of an archetype, and reports those that it cannot have. */
  private static final class Reader {
    private final TypeContext context;
    private final Deque<RecordComponentElement> path = new ArrayDeque<>();
    private final Map<TypeElement, String> pathByType = new HashMap<>();

    private Reader(TypeContext context) {
      this.context = context;
    }

    private ArchetypeModel archetype(TypeElement type) {
      List<Member> members = new ArrayList<>();
      int parts = 0;
      for (RecordComponentElement field : type.getRecordComponents()) {
        path.addLast(field);
        Member member = member(field, parts);
        if (member != null) {
          members.add(member);
          parts += member.nested() == null ? 1 : member.nested().parts().size();
        }
        path.removeLast();
      }
      return new ArchetypeModel(type, members);
    }

    private @Nullable Member member(RecordComponentElement field, int first) {
      if (!context.isResolved(field.asType())) {
        return null;
      }
      Optional<TypeMirror> wrapped = Mirrors.argumentOf(field.asType(), Api.OPTIONAL);
      TypeElement type = Mirrors.element(wrapped.orElse(field.asType())).orElse(null);
      boolean isNested = type != null && Role.ARCHETYPE.isOf(type);
      if (type == null || !(isNested || Role.COMPONENT.isOf(type))) {
        report(
            CompileError.NOT_A_COMPONENT,
            "has the type %s. Use a @Component, an Optional of one, or an @Archetype."
                .formatted(field.asType()));
      } else if (isNested && wrapped.isPresent()) {
        report(
            CompileError.NOT_A_COMPONENT,
            "is an Optional archetype. Make each of its components Optional instead.");
      } else if (path.stream().anyMatch(outer -> Mirrors.owner(outer).equals(type))) {
        report(
            CompileError.RECURSIVE,
            "makes %s contain itself. Refer to another entity with a component that has an @EntityId."
                .formatted(type.getSimpleName()));
      } else if (isNested && path.size() >= Limits.NESTING) {
        report(
            CompileError.TOO_LARGE,
            "nests archetypes more than %s deep. Flatten them.".formatted(Limits.NESTING));
      } else if (pathByType.putIfAbsent(type, subject()) != null) {
        report(
            CompileError.DUPLICATE_COMPONENT,
            "repeats %s, which is already at %s. An entity has one of each: remove one."
                .formatted(type.getSimpleName(), pathByType.get(type)));
      } else {
        context.checkAccessible(type.asType(), path.getFirst());
        String name = field.getSimpleName().toString();
        return new Member(
            name, type, wrapped.isPresent(), isNested ? archetype(type) : null, first);
      }
      return null;
    }

    private String subject() {
      return path.stream()
          .map(Element::getSimpleName)
          .collect(
              Collectors.joining(".", Mirrors.owner(path.getFirst()).getSimpleName() + ".", ""));
    }

    private void report(CompileError code, String predicate) {
      context.report(code, path.getFirst(), subject() + " " + predicate);
    }
  }
}
