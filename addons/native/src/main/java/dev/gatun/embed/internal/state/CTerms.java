package dev.gatun.embed.internal.state;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Disabled;
import dev.gatun.component.Prefab;
import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.raw.Pointers;
import dev.gatun.embed.internal.type.CType;
import dev.gatun.embed.internal.type.TypeCatalog;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.QuerySpec.Kind;
import dev.gatun.schedule.SystemBuilder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an array of {@code gatun_term} declares.
 *
 * @param query the terms that match chunks, or null if there are none
 * @param columns the components whose columns each chunk gives, in order
 * @param lookups the components that are reached by entity
 * @param resources whether each Java resource is written
 * @param sent the events that are sent
 * @param received the events that are received
 */
public record CTerms(
    @Nullable QuerySpec query,
    List<ComponentType<?>> columns,
    Map<CType, Lookup> lookups,
    Map<Class<?>, Boolean> resources,
    List<ComponentType<?>> sent,
    List<ComponentType<?>> received) {

  private static final int MAX_TERMS = 4096;

  /** By their number in gatun.h, less one. */
  private static final List<Kind> QUERY_KINDS =
      List.of(
          Kind.READ,
          Kind.WRITE,
          Kind.OPTIONAL_READ,
          Kind.OPTIONAL_WRITE,
          Kind.WITH,
          Kind.WITHOUT,
          Kind.ANY_OF,
          Kind.ADDED,
          Kind.CHANGED);

  private static final int LOOKUP_READ = 10;
  private static final int LOOKUP_WRITE = 11;
  private static final int RESOURCE_READ = 12;
  private static final int RESOURCE_WRITE = 13;
  private static final int SEND = 14;
  private static final int RECEIVE = 15;

  /** A query that matches every entity, which tells the schedule of a lookup's access. */
  public record Lookup(QuerySpec spec, boolean writes) {}

  /** Returns the terms of a query that Java built. */
  public static CTerms of(QuerySpec query) {
    List<ComponentType<?>> columns =
        query.terms().stream()
            .filter(term -> givesColumns(term.kind()))
            .flatMap(term -> term.types().stream())
            .toList();
    return new CTerms(query, columns, Map.of(), Map.of(), List.of(), List.of());
  }

  public static CTerms read(TypeCatalog catalog, long array, long count) {
    CTerms terms =
        new CTerms(
            null,
            List.of(),
            new LinkedHashMap<>(),
            new LinkedHashMap<>(),
            new ArrayList<>(),
            new ArrayList<>());
    List<QuerySpec.Term> matching = new ArrayList<>();
    for (int i = 0; i < Pointers.count(array, count, MAX_TERMS, "terms"); i++) {
      CType type = catalog.get(Pointers.getInt(array + 8L * i));
      int kind = Pointers.getInt(array + 8L * i + 4);
      if (kind < 1 || kind > QUERY_KINDS.size()) {
        terms.declare(type, kind);
        continue;
      }
      List<ComponentType<?>> types = new ArrayList<>(List.of(type.component()));
      if (QUERY_KINDS.get(kind - 1) == Kind.ANY_OF
          && i > 0
          && Pointers.getInt(array + 8L * i - 4) == kind) {
        types.addAll(0, matching.removeLast().types());
      }
      matching.add(new QuerySpec.Term(QUERY_KINDS.get(kind - 1), types));
    }
    QuerySpec.Builder query = QuerySpec.builder();
    matching.forEach(
        term -> query.term(term.kind(), term.types().toArray(ComponentType<?>[]::new)));
    CTerms all = of(query.build());
    return new CTerms(
        matching.isEmpty() ? null : all.query,
        all.columns,
        terms.lookups,
        terms.resources,
        terms.sent,
        terms.received);
  }

  /** Returns whether there are terms that only a system can have. */
  public boolean hasSystemTerms() {
    return lookups.size() + resources.size() + sent.size() + received.size() > 0;
  }

  void declareTo(SystemBuilder builder) {
    lookups.values().forEach(lookup -> builder.query(lookup.spec()));
    resources.forEach((type, writes) -> {
      var _ = writes ? builder.writesResource(type) : builder.readsResource(type);
    });
    sent.forEach(builder::sends);
    received.forEach(builder::receives);
  }

  private void declare(CType type, int kind) {
    Class<?> resource = type.resourceClass();
    if (resource != null && (kind == RESOURCE_READ || kind == RESOURCE_WRITE)) {
      resources.merge(resource, kind == RESOURCE_WRITE, Boolean::logicalOr);
      return;
    }
    switch (kind) {
      case LOOKUP_READ, RESOURCE_READ -> lookups.putIfAbsent(type, lookup(type, false));
      case LOOKUP_WRITE, RESOURCE_WRITE -> lookups.put(type, lookup(type, true));
      case SEND -> sent.add(type.type());
      case RECEIVE -> received.add(type.type());
      default ->
          throw EmbedError.BAD_CONSTANT.exception(
              "The term for %s has the kind %s. Use one such as GATUN_READ.".formatted(type, kind));
    }
  }

  private static Lookup lookup(CType type, boolean writes) {
    QuerySpec.Builder all = QuerySpec.builder().including(Disabled.class, Prefab.class);
    return new Lookup(
        all.term(writes ? Kind.OPTIONAL_WRITE : Kind.OPTIONAL_READ, type.component()).build(),
        writes);
  }

  private static boolean givesColumns(Kind kind) {
    return QUERY_KINDS.subList(0, 4).contains(kind);
  }
}
