package dev.gatun.codegen.archetype;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.TypeElement;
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
}
