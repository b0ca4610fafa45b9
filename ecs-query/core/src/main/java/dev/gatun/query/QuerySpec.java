package dev.gatun.query;

import dev.gatun.component.Archetype;
import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Disabled;
import dev.gatun.component.Prefab;
import dev.gatun.error.GatunException;
import dev.gatun.error.WorldError;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The terms of a query that is built at run time. Immutable, and usable in any number of worlds.
 *
 * {@snippet :
 * QuerySpec movers =
 *     QuerySpec.builder().write(Position.class).read(Velocity.class).without(Frozen.class).build();
 * }
 */
public final class QuerySpec {
  private static final List<ComponentType<?>> SKIPPED_BY_DEFAULT =
      List.of(ComponentType.of(Disabled.class), ComponentType.of(Prefab.class));

  private final List<Term> terms;

  /** The answers of {@link #types} by a bit for each kind, as each world asks the same. */
  private final Map<Integer, List<ComponentType<?>>> typesByKinds = new ConcurrentHashMap<>(4);

  private QuerySpec(List<Term> terms) {
    this.terms = List.copyOf(terms);
  }

  /** Returns a builder with no terms, which matches every entity but disabled ones and prefabs. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the terms as they were given. */
  public List<Term> terms() {
    return terms;
  }

  /** Returns the types in the terms of these kinds, each once. */
  public List<ComponentType<?>> types(Kind... kinds) {
    int wanted = 0;
    for (Kind kind : kinds) {
      wanted |= bitOf(kind);
    }
    List<ComponentType<?>> known = typesByKinds.get(wanted);
    if (known == null) {
      Set<ComponentType<?>> found = new LinkedHashSet<>();
      for (Term term : terms) {
        if ((wanted & bitOf(term.kind())) != 0) {
          found.addAll(term.types());
        }
      }
      known = List.copyOf(found);
      typesByKinds.put(wanted, known);
    }
    return known;
  }

  /** Returns the components that every match has. */
  public List<ComponentType<?>> required() {
    return types(Kind.READ, Kind.WRITE, Kind.WITH, Kind.ADDED, Kind.CHANGED);
  }

  /** Returns the components that no match has, with the tags that are skipped unless named. */
  public List<ComponentType<?>> excluded() {
    List<ComponentType<?>> named = types(Kind.values());
    List<ComponentType<?>> excluded = new ArrayList<>(types(Kind.WITHOUT));
    for (ComponentType<?> tag : SKIPPED_BY_DEFAULT) {
      if (!named.contains(tag)) {
        excluded.add(tag);
      }
    }
    return List.copyOf(excluded);
  }

  @SuppressWarnings("EnumOrdinal") // The bits never leave this class.
  private static int bitOf(Kind kind) {
    return 1 << kind.ordinal();
  }

  @Override
  public String toString() {
    return terms.toString();
  }

  /** What a term asks of its types. */
  public enum Kind {
    /** Needs and reads them. */
    READ,
    /** Needs, reads and writes them. */
    WRITE,
    /** Reads them where present. */
    OPTIONAL_READ,
    /** Reads and writes them where present. */
    OPTIONAL_WRITE,
    /** As {@link With}. */
    WITH,
    /** As {@link Without}. */
    WITHOUT,
    /** As {@link AnyOf}. */
    ANY_OF,
    /** As {@link Added}. */
    ADDED,
    /** As {@link Changed}. */
    CHANGED,
    /** As {@link Removed}. */
    REMOVED,
    /** As {@link Including}. */
    INCLUDING,
    /** As {@link Over}. The types are the tags of archetypes. */
    OVER,
    /** As {@link Over} with nesting archetypes. */
    OVER_NESTED
  }

  /**
   * One condition or access.
   *
   * @param kind what it asks
   * @param types of which components
   */
  public record Term(Kind kind, List<ComponentType<?>> types) {
    /** Copies the list. */
    public Term {
      types = List.copyOf(types);
    }

    @Override
    public String toString() {
      return kind.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " " + types;
    }
  }

  /** Collects terms, all of which a match meets. */
  public static final class Builder {
    private final List<Term> terms = new ArrayList<>();

    private Builder() {}

    /** Needs and reads these components. */
    public Builder read(Class<?>... components) {
      return term(Kind.READ, components);
    }

    /** Needs, reads and writes these components. */
    public Builder write(Class<?>... components) {
      return term(Kind.WRITE, components);
    }

    /** Reads these components where an entity has them. */
    public Builder optionalRead(Class<?>... components) {
      return term(Kind.OPTIONAL_READ, components);
    }

    /** Reads and writes these components where an entity has them. */
    public Builder optionalWrite(Class<?>... components) {
      return term(Kind.OPTIONAL_WRITE, components);
    }

    /** Needs these components, without reading them. */
    public Builder with(Class<?>... components) {
      return term(Kind.WITH, components);
    }

    /** Skips entities that have one of these components. */
    public Builder without(Class<?>... components) {
      return term(Kind.WITHOUT, components);
    }

    /** Needs at least one of these components. */
    public Builder anyOf(Class<?>... components) {
      return term(Kind.ANY_OF, components);
    }

    /** Filters as {@link Added} does. */
    public Builder added(Class<?>... components) {
      return term(Kind.ADDED, components);
    }

    /** Filters as {@link Changed} does. */
    public Builder changed(Class<?>... components) {
      return term(Kind.CHANGED, components);
    }

    /** Filters as {@link Removed} does. */
    public Builder removed(Class<?>... components) {
      return term(Kind.REMOVED, components);
    }

    /** Also visits what {@link Including} does. */
    public Builder including(Class<?>... components) {
      return term(Kind.INCLUDING, components);
    }

    /** Visits only entities of these archetypes. */
    public Builder over(Class<?>... archetypes) {
      return term(Kind.OVER, archetypes);
    }

    /** Visits only entities of these archetypes, and of those that nest one of them. */
    public Builder overNested(Class<?>... archetypes) {
      return term(Kind.OVER_NESTED, archetypes);
    }

    /** Adds a term of any kind, also for components that were defined at run time. */
    public Builder term(Kind kind, ComponentType<?>... types) {
      boolean archetypes = kind == Kind.OVER || kind == Kind.OVER_NESTED;
      if (types.length == 0 && (archetypes || kind == Kind.ANY_OF)) {
        throw WorldError.BAD_QUERY.exception(
            "The term %s names nothing, so nothing matches. Name a type.".formatted(kind));
      }
      for (ComponentType<?> type : types) {
        if (archetypes && type.archetype() == null) {
          throw WorldError.BAD_QUERY.exception(
              "%s is not an archetype. Use with() for it.".formatted(type));
        }
      }
      terms.add(new Term(kind, List.of(types)));
      return this;
    }

    /**
     * Returns the query's terms.
     *
     * @throws GatunException if they contradict each other
     */
    public QuerySpec build() {
      QuerySpec spec = new QuerySpec(terms);
      List<ComponentType<?>> excluded = spec.types(Kind.WITHOUT);
      for (ComponentType<?> type : spec.required()) {
        if (excluded.contains(type)) {
          throw WorldError.BAD_QUERY.exception(
              "The query %s both needs and excludes %s. Drop one of the terms."
                  .formatted(spec, type));
        }
      }
      for (Term term : terms) {
        if (term.kind() == Kind.ANY_OF && excluded.containsAll(term.types())) {
          throw WorldError.BAD_QUERY.exception(
              "The query %s excludes all of %s. Drop one of the terms.".formatted(spec, term));
        }
      }
      return spec;
    }

    private Builder term(Kind kind, Class<?>[] classes) {
      return term(kind, Stream.of(classes).map(Builder::typeOf).toArray(ComponentType<?>[]::new));
    }

    private static ComponentType<?> typeOf(Class<?> type) {
      return type.isAnnotationPresent(Archetype.class)
          ? ArchetypeType.of(type).tag()
          : ComponentType.of(type);
    }
  }
}
