package dev.gatun.internal.query;

import dev.gatun.component.ArchetypeType;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.Entities;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.query.QuerySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts into words why an entity does or does not match a query. */
record Explanation(EntityStore store, Terms terms, @Nullable ChangeWatch watch) {
  /** Returns text such as "skips entity 3v1: it has no Velocity." */
  String of(long entity) {
    List<String> reasons = store.isAlive(entity) ? reasons(entity) : List.of("it is not alive");
    return reasons.isEmpty()
        ? "visits entity %s: it meets %s.".formatted(Entities.format(entity), terms.spec)
        : "skips entity %s: %s.".formatted(Entities.format(entity), String.join("; ", reasons));
  }

  private List<String> reasons(long entity) {
    List<String> reasons = new ArrayList<>();
    ArchetypeType<?> archetype = store.tableOf(entity).archetype();
    for (QuerySpec.Term term : terms.archetypes) {
      if (!Terms.isOver(term, archetype)) {
        String actual = archetype == null ? "it has no archetype" : "its archetype is " + archetype;
        reasons.add(actual + ", and one of " + term.types() + " is needed");
      }
    }
    for (StoredType type : terms.required) {
      if (!store.has(entity, type)) {
        reasons.add("it has no " + type);
      }
    }
    for (StoredType type : terms.excluded) {
      if (store.has(entity, type)) {
        boolean named = terms.spec.types(QuerySpec.Kind.WITHOUT).contains(type.type());
        reasons.add(
            "it has "
                + type
                + (named ? ", which is excluded" : ", which is skipped unless a term names it"));
      }
    }
    for (StoredType[] any : terms.anyOf) {
      if (Stream.of(any).noneMatch(type -> store.has(entity, type))) {
        reasons.add("it has none of " + Arrays.toString(any));
      }
    }
    addUnchanged(entity, terms.added, true, reasons);
    addUnchanged(entity, terms.changed, false, reasons);
    for (int i = 0; i < terms.removed.length; i++) {
      if (watch != null && !watch.wasLost(i, entity)) {
        reasons.add("it has not lost " + terms.removed[i] + " since the last run");
      }
    }
    return reasons;
  }

  private void addUnchanged(long entity, StoredType[] types, boolean added, List<String> reasons) {
    long location = store.locate(entity);
    for (StoredType type : types) {
      if (watch != null
          && store.has(entity, type)
          && ChangeWatch.stampOf(
                  type, store.index().chunk(location), EntityIndex.row(location), added)
              <= watch.sinceOf(entity)) {
        reasons.add(
            "its "
                + type
                + (added ? " was not added" : " has not changed")
                + " since the last run");
      }
    }
  }
}
