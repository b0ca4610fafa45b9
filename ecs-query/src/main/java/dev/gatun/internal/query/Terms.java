package dev.gatun.internal.query;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.storage.TypeTable;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.QuerySpec.Kind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A query's terms as one world's types, and the test of which tables meet them. */
final class Terms {
  final StoredType[] accessed;
  final StoredType[] written;
  final StoredType[] required;
  final StoredType[] excluded;
  final StoredType[][] anyOf;
  final StoredType[] added;
  final StoredType[] changed;
  final StoredType[] removed;
  final List<QuerySpec.Term> archetypes;

  Terms(QuerySpec spec, TypeTable types) {
    accessed =
        resolve(types, spec.types(Kind.READ, Kind.WRITE, Kind.OPTIONAL_READ, Kind.OPTIONAL_WRITE));
    written = resolve(types, spec.types(Kind.WRITE, Kind.OPTIONAL_WRITE));
    required = resolve(types, spec.required());
    excluded = resolve(types, spec.excluded());
    added = resolve(types, spec.types(Kind.ADDED));
    changed = resolve(types, spec.types(Kind.CHANGED));
    removed = resolve(types, spec.types(Kind.REMOVED));
    anyOf =
        spec.terms().stream()
            .filter(term -> term.kind() == Kind.ANY_OF)
            .map(term -> resolve(types, term.types()))
            .toArray(StoredType[][]::new);
    archetypes =
        spec.terms().stream()
            .filter(term -> term.kind() == Kind.OVER || term.kind() == Kind.OVER_NESTED)
            .toList();
  }

  /** Returns whether the table may hold matches. Terms on sparse types are left to the rows. */
  boolean admits(EntityTable table) {
    for (StoredType type : required) {
      if (type.sparse() == null && !table.has(type)) {
        return false;
      }
    }
    return Stream.of(excluded).noneMatch(table::has)
        && Stream.of(anyOf)
            .allMatch(
                any -> Stream.of(any).anyMatch(type -> type.sparse() != null || table.has(type)))
        && archetypes.stream().allMatch(term -> isOver(term, table.archetype()));
  }

  /** Returns a type whose membership is not a property of tables, if a filter has one. */
  Optional<StoredType> sparseFilter() {
    return Stream.concat(Stream.of(required, excluded), Stream.of(anyOf))
        .flatMap(Stream::of)
        .filter(type -> type.sparse() != null)
        .findFirst();
  }

  static boolean isOver(QuerySpec.Term term, @Nullable ArchetypeType<?> actual) {
    return actual != null
        && term.types().stream()
            .map(tag -> requireNonNull(tag.archetype()))
            .anyMatch(named ->
                named.equals(actual) || (term.kind() == Kind.OVER_NESTED && actual.nests(named)));
  }

  private static StoredType[] resolve(TypeTable table, List<ComponentType<?>> types) {
    return types.stream().map(table::of).distinct().toArray(StoredType[]::new);
  }
}
