package dev.gatun.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.ComponentType;
import dev.gatun.query.QuerySpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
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

  /** Stands for each write, so that a restore can tell which ones it rolls back. */
  private final Map<List<Object>, Object> writes = new HashMap<>();

  /**
   * The entities that one change filter has yet to see, whether or not they meet its other terms,
   * and those that an exact one is allowed to report besides.
   */
  record Watch(QuerySpec.Kind kind, Class<?> type, Set<Long> unseen, Set<Long> allowed) {
    Watch(QuerySpec.Kind kind, Class<?> type) {
      this(kind, type, new HashSet<>(), new HashSet<>());
    }

    void see(long entity) {
      unseen.remove(entity);
      allowed.remove(entity);
    }
  }

  MapModel copy() {
    MapModel copy = new MapModel();
    copy.takeEntities(this);
    for (Watch watch : watches) {
      copy.watches.add(
          new Watch(
              watch.kind(), watch.type(), Set.copyOf(watch.unseen()), Set.copyOf(watch.allowed())));
    }
    return copy;
  }

  /** Each filter is back where it was, and a value that is rolled back has changed. */
  void restore(MapModel saved) {
    for (int i = 0; i < watches.size(); i++) {
      Watch watch = watches.get(i);
      watch.allowed().addAll(watch.unseen());
      watch.unseen().clear();
      watch.unseen().addAll(saved.watches.get(i).unseen());
      if (watch.kind() != QuerySpec.Kind.CHANGED) {
        watch.allowed().clear();
        continue;
      }
      watch.allowed().addAll(saved.watches.get(i).allowed());
      for (long entity : saved.entities.keySet()) {
        List<Object> key = List.of(entity, watch.type());
        if (saved.has(entity, watch.type())
            && !(has(entity, watch.type()) && saved.writes.get(key).equals(writes.get(key)))) {
          watch.unseen().add(entity);
        }
      }
    }
    takeEntities(saved);
  }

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
    writes.put(List.of(entity, value.getClass()), new Object());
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
    List<ComponentType<?>> excluded = spec.excluded();
    return entities.keySet().stream()
        .filter(entity -> excluded.stream().noneMatch(tag -> has(entity, tag.valueClass())))
        .filter(entity -> spec.terms().stream().allMatch(term -> meets(entity, term)))
        .toList();
  }

  private boolean meets(long entity, QuerySpec.Term term) {
    Predicate<ComponentType<?>> present = type -> has(entity, type.valueClass());
    return switch (term.kind()) {
      case WITHOUT -> term.types().stream().noneMatch(present);
      case ANY_OF -> term.types().stream().anyMatch(present);
      case OPTIONAL_READ, INCLUDING, REMOVED -> true;
      default -> term.types().stream().allMatch(present);
    };
  }

  private void takeEntities(MapModel other) {
    entities.clear();
    other.entities.forEach((entity, values) -> entities.put(entity, new HashMap<>(values)));
    parents.clear();
    parents.putAll(other.parents);
    writes.clear();
    writes.putAll(other.writes);
  }

  private void mark(QuerySpec.Kind kind, Class<?> type, long entity) {
    watches.stream()
        .filter(watch -> watch.kind() == kind && watch.type() == type)
        .forEach(watch -> watch.unseen().add(entity));
  }
}
