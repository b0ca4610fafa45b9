package dev.gatun.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.ComponentType;
import dev.gatun.query.QuerySpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** A world as plain maps, with what its observers and change filters should have seen. */
final class MapModel {
  final Map<Long, Map<Class<?>, Object>> entities = new LinkedHashMap<>();
  final Map<Long, Long> parents = new HashMap<>();
  final List<String> heard = new ArrayList<>();
  final List<Watch> watches = new ArrayList<>();

  /** The entities that one change filter has yet to see. */
  record Watch(QuerySpec.Kind kind, Class<?> type, Set<Long> unseen) {}

  void spawn(long entity, List<Object> values) {
    assertThat(entities.put(entity, new HashMap<>())).as("an id is new").isNull();
    values.forEach(value -> add(entity, value));
  }

  boolean has(long entity, Class<?> type) {
    return entities.containsKey(entity) && entities.get(entity).containsKey(type);
  }

  void add(long entity, Object value) {
    if (!entities.containsKey(entity)) {
      return;
    }
    boolean added = !has(entity, value.getClass());
    write(entity, value);
    heard.add((added ? "add " : "set ") + entity + " " + value);
    if (added) {
      mark(QuerySpec.Kind.ADDED, value.getClass(), entity);
    }
  }

  /** A write through a view, which no observer hears of. */
  void write(long entity, Object value) {
    entities.get(entity).put(value.getClass(), value);
    mark(QuerySpec.Kind.CHANGED, value.getClass(), entity);
  }

  void remove(long entity, Class<?> type) {
    if (has(entity, type)) {
      heard.add("remove " + entity + " " + entities.get(entity).remove(type));
      watches.stream()
          .filter(watch -> watch.type() == type)
          .forEach(watch -> watch.unseen().remove(entity));
      mark(QuerySpec.Kind.REMOVED, type, entity);
    }
  }

  void despawn(long entity) {
    if (entities.containsKey(entity)) {
      List.copyOf(entities.get(entity).keySet()).forEach(type -> remove(entity, type));
      entities.remove(entity);
      watches.forEach(watch -> watch.unseen().remove(entity));
      parents.remove(entity);
      parents.keySet().stream()
          .filter(child -> parents.get(child) == entity)
          .toList()
          .forEach(this::despawn);
    }
  }

  /** Returns whether both are alive, and the link would make no cycle. */
  boolean canAdopt(long parent, long child) {
    for (Long above = parent; above != null; above = parents.get(above)) {
      if (above == child) {
        return false;
      }
    }
    return entities.containsKey(parent) && entities.containsKey(child);
  }

  List<Long> matching(QuerySpec spec) {
    return entities.keySet().stream()
        .filter(entity -> spec.terms().stream().allMatch(term -> meets(entity, term)))
        .toList();
  }

  private boolean meets(long entity, QuerySpec.Term term) {
    Predicate<ComponentType<?>> present = type -> has(entity, type.valueClass());
    return switch (term.kind()) {
      case WITHOUT -> term.types().stream().noneMatch(present);
      case ANY_OF -> term.types().stream().anyMatch(present);
      case OPTIONAL_READ -> true;
      default -> term.types().stream().allMatch(present);
    };
  }

  private void mark(QuerySpec.Kind kind, Class<?> type, long entity) {
    watches.stream()
        .filter(watch -> watch.kind() == kind && watch.type() == type)
        .forEach(watch -> watch.unseen().add(entity));
  }
}
