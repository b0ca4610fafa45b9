package dev.gatun.internal.schedule.model;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.query.QuerySpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What is certain of the tables that a query visits. Sparse terms prove nothing, as their entities
 * share chunks, and so stamps, with others.
 */
public final class TableFilter {
  private final Set<Long> present = new HashSet<>();
  private final Set<Long> absent = new HashSet<>();
  private final List<QuerySpec.Term> archetypes = new ArrayList<>();

  TableFilter(QuerySpec query) {
    addTo(present, query.required());
    addTo(absent, query.excluded());
    for (QuerySpec.Term term : query.terms()) {
      if (term.kind() == QuerySpec.Kind.OVER || term.kind() == QuerySpec.Kind.OVER_NESTED) {
        archetypes.add(term);
      }
      if (term.kind() == QuerySpec.Kind.OVER) {
        addTo(present, promisedByAll(archetypesOf(term)));
      }
    }
  }

  boolean isDisjointFrom(TableFilter other) {
    return excludes(other) || other.excludes(this);
  }

  private boolean excludes(TableFilter other) {
    if (!Collections.disjoint(absent, other.present)) {
      return true;
    }
    for (QuerySpec.Term exact : archetypes) {
      for (QuerySpec.Term term : other.archetypes) {
        if (exact.kind() == QuerySpec.Kind.OVER
            && archetypesOf(exact).stream().noneMatch(archetype -> admits(term, archetype))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean admits(QuerySpec.Term term, ArchetypeType<?> actual) {
    boolean nested = term.kind() == QuerySpec.Kind.OVER_NESTED;
    return archetypesOf(term).stream()
        .anyMatch(named -> named.equals(actual) || (nested && actual.nests(named)));
  }

  private static List<ComponentType<?>> promisedByAll(List<ArchetypeType<?>> archetypes) {
    return archetypes.getFirst().components().stream()
        .filter(part -> archetypes.stream().allMatch(archetype -> archetype.promises(part)))
        .toList();
  }

  private static List<ArchetypeType<?>> archetypesOf(QuerySpec.Term term) {
    return term.types().stream()
        .<ArchetypeType<?>>map(tag -> requireNonNull(tag.archetype()))
        .toList();
  }

  private static void addTo(Set<Long> ids, List<ComponentType<?>> types) {
    types.stream()
        .filter(type -> type.storage().isInTables())
        .forEach(type -> ids.add(type.stableId()));
  }
}
