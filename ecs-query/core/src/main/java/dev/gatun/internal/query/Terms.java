package dev.gatun.internal.query;

import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.storage.TypeTable;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.QuerySpec.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A query's terms as one world's types, and the tests of which tables and entities meet them. */
final class Terms {
  private static final StoredType[] NONE = {};

  final QuerySpec spec;
  final StoredType[] accessed;
  final StoredType[] written;
  final StoredType[] required;
  final StoredType[] excluded;
  final StoredType[][] anyOf;
  final StoredType[] added;
  final StoredType[] changed;
  final StoredType[] removed;
  final List<QuerySpec.Term> archetypes;

  /**
   * The type of all change filters, if they have only one. Gaining it is a change, so it need not
   * be followed.
   */
  final @Nullable StoredType sole;

  /** With change filters, the types whose gain or loss can hide a change, or bring one to light. */
  final StoredType[] followed;

  /**
   * Whether the rows of one chunk may differ in sparse terms; and in those or in change filters.
   */
  final boolean testsSparse;

  final boolean testsRows;
  final boolean watchesTracked;

  Terms(QuerySpec spec, TypeTable types) {
    this.spec = spec;
    accessed =
        resolve(types, spec.types(Kind.READ, Kind.WRITE, Kind.OPTIONAL_READ, Kind.OPTIONAL_WRITE));
    written = resolve(types, spec.types(Kind.WRITE, Kind.OPTIONAL_WRITE));
    required = resolve(types, spec.required());
    excluded = resolve(types, spec.excluded());
    added = resolve(types, spec.types(Kind.ADDED));
    changed = resolve(types, spec.types(Kind.CHANGED));
    removed = resolve(types, spec.types(Kind.REMOVED));
    List<StoredType[]> choices = new ArrayList<>();
    archetypes = new ArrayList<>();
    for (QuerySpec.Term term : spec.terms()) {
      if (term.kind() == Kind.ANY_OF) {
        choices.add(resolve(types, term.types()));
      } else if (term.kind() == Kind.OVER || term.kind() == Kind.OVER_NESTED) {
        archetypes.add(term);
      }
    }
    anyOf = choices.toArray(new StoredType[0][]);
    List<StoredType> stamped = List.of(resolve(types, spec.types(Kind.ADDED, Kind.CHANGED)));
    sole = stamped.size() == 1 && removed.length == 0 ? stamped.getFirst() : null;
    followed =
        watchesChanges()
            ? named().stream()
                .filter(type -> !type.equals(sole))
                .distinct()
                .toArray(StoredType[]::new)
            : NONE;
    testsSparse = sparseFilter().isPresent();
    watchesTracked = watchesStamps() && stamped.stream().anyMatch(type -> type.group().isTracked());
    testsRows = testsSparse || removed.length > 0 || watchesTracked;
  }

  boolean watchesChanges() {
    return watchesStamps() || removed.length > 0;
  }

  boolean watchesStamps() {
    return added.length + changed.length > 0;
  }

  boolean watchesOnlyChanged() {
    return added.length + removed.length == 0;
  }

  boolean follows(StoredType type) {
    for (StoredType each : followed) {
      if (each.equals(type)) {
        return true;
      }
    }
    return !archetypes.isEmpty() && type.type().archetype() != null;
  }

  /** Returns whether the table may hold matches. Terms on sparse types are left to the rows. */
  boolean admits(EntityTable table) {
    for (StoredType type : required) {
      if (type.sparse() == null && !table.has(type)) {
        return false;
      }
    }
    for (StoredType type : excluded) {
      if (table.has(type)) {
        return false;
      }
    }
    for (StoredType[] any : anyOf) {
      boolean possible = false;
      for (StoredType type : any) {
        possible |= type.sparse() != null || table.has(type);
      }
      if (!possible) {
        return false;
      }
    }
    return admits(table.archetype());
  }

  /** Tests the terms on sparse types, for a row of a table that is admitted. */
  boolean admitsSparse(TableChunk chunk, int row) {
    long entity = chunk.entity(row);
    for (StoredType type : required) {
      SparseSet sparse = type.sparse();
      if (sparse != null && sparse.rowOf(entity) < 0) {
        return false;
      }
    }
    for (StoredType type : excluded) {
      SparseSet sparse = type.sparse();
      if (sparse != null && sparse.rowOf(entity) >= 0) {
        return false;
      }
    }
    return meetsAnyOf(EntityTable.of(chunk), entity, false);
  }

  /** Tests a living entity against the terms on {@link #followed} types and archetypes. */
  boolean admits(EntityStore store, long entity) {
    EntityTable table = store.tableOf(entity);
    return meetsFollowed(table, entity, false) && admits(table.archetype());
  }

  /** Tests it as it was before the gains and losses that the toggles of these types list. */
  boolean admitted(EntityStore store, long entity, List<StoredType> toggled) {
    EntityTable table = store.tableOf(entity);
    return meetsFollowed(table, entity, true)
        && (archetypes.isEmpty() || admits(formerArchetype(table, entity, toggled)));
  }

  /** Returns a type whose membership is not a property of tables, if a filter has one. */
  Optional<StoredType> sparseFilter() {
    for (StoredType type : named()) {
      if (type.sparse() != null) {
        return Optional.of(type);
      }
    }
    return Optional.empty();
  }

  static boolean isOver(QuerySpec.Term term, @Nullable ArchetypeType<?> actual) {
    for (int i = 0; actual != null && i < term.types().size(); i++) {
      ArchetypeType<?> named = term.types().get(i).archetype();
      if (named != null
          && (named.equals(actual) || (term.kind() == Kind.OVER_NESTED && actual.nests(named)))) {
        return true;
      }
    }
    return false;
  }

  private boolean admits(@Nullable ArchetypeType<?> archetype) {
    for (int i = 0; i < archetypes.size(); i++) {
      if (!isOver(archetypes.get(i), archetype)) {
        return false;
      }
    }
    return true;
  }

  private boolean meetsFollowed(EntityTable table, long entity, boolean before) {
    for (StoredType type : required) {
      if (!type.equals(sole) && !has(type, table, entity, before)) {
        return false;
      }
    }
    for (StoredType type : excluded) {
      if (has(type, table, entity, before)) {
        return false;
      }
    }
    return meetsAnyOf(table, entity, before);
  }

  private boolean meetsAnyOf(EntityTable table, long entity, boolean before) {
    for (StoredType[] any : anyOf) {
      boolean met = false;
      for (int i = 0; !met && i < any.length; i++) {
        met = has(any[i], table, entity, before);
      }
      if (!met) {
        return false;
      }
    }
    return true;
  }

  private List<StoredType> named() {
    List<StoredType> named = new ArrayList<>(Arrays.asList(required));
    Collections.addAll(named, excluded);
    for (StoredType[] any : anyOf) {
      Collections.addAll(named, any);
    }
    return named;
  }

  private static boolean has(StoredType type, EntityTable table, long entity, boolean before) {
    SparseSet sparse = type.sparse();
    boolean has = sparse != null ? sparse.rowOf(entity) >= 0 : table.has(type);
    return has != (before && type.group().toggles().isFlipped(entity));
  }

  private static @Nullable ArchetypeType<?> formerArchetype(
      EntityTable table, long entity, List<StoredType> types) {
    StoredType present = table.archetypeTag();
    if (present != null && has(present, table, entity, true)) {
      return table.archetype();
    }
    for (int i = 0; i < types.size(); i++) {
      ArchetypeType<?> archetype = types.get(i).type().archetype();
      if (archetype != null && has(types.get(i), table, entity, true)) {
        return archetype;
      }
    }
    return null;
  }

  private static StoredType[] resolve(TypeTable table, List<ComponentType<?>> types) {
    if (types.isEmpty()) {
      return NONE;
    }
    Set<StoredType> stored = new LinkedHashSet<>();
    for (ComponentType<?> type : types) {
      stored.add(table.of(type));
    }
    return stored.toArray(NONE);
  }
}
