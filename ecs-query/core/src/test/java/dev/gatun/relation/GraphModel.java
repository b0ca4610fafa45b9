package dev.gatun.relation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.Prefab;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.RelationError;
import dev.gatun.memory.Entities;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/** Links, names and tags in plain collections, written for clarity and not for speed. */
final class GraphModel {
  record Link(long source, Relation relation, long target) {}

  /** What is compared of one entity. */
  static final class Node {
    String name;
    long grudge;
    final Set<Class<?>> tags = new HashSet<>();
  }

  final Map<Long, Node> nodes = new LinkedHashMap<>();
  final List<Link> links = new ArrayList<>();

  long[] targets(long source, Relation relation) {
    return links.stream()
        .filter(link -> link.source == source && link.relation.equals(relation))
        .mapToLong(Link::target)
        .toArray();
  }

  long[] sources(Relation relation, long target) {
    return links.stream()
        .filter(link -> link.target == target && link.relation.equals(relation))
        .mapToLong(Link::source)
        .toArray();
  }

  long parentOf(long child) {
    return LongStream.of(targets(child, Relation.CHILD_OF)).findAny().orElse(Entities.NONE);
  }

  List<Long> tree(long root) {
    List<Long> tree = new ArrayList<>(List.of(root));
    for (long child : sources(Relation.CHILD_OF, root)) {
      tree.addAll(tree(child));
    }
    return tree;
  }

  void spawn(long entity, long grudge) {
    nodes.put(entity, new Node());
    nodes.get(entity).grudge = grudge;
  }

  void despawn(long entity) {
    Set<Long> doomed = new HashSet<>(Set.of(entity));
    for (int before = 0; before < doomed.size(); ) {
      before = doomed.size();
      links.stream()
          .filter(link -> link.relation.cleanup() == Cleanup.DESPAWN_SOURCE)
          .filter(link -> doomed.contains(link.target))
          .forEach(link -> doomed.add(link.source));
    }
    refuseIf(
        links.stream()
            .filter(link -> link.relation.cleanup() == Cleanup.REFUSE)
            .anyMatch(link -> doomed.contains(link.target) && !doomed.contains(link.source)),
        RelationError.DESPAWN_REFUSED);
    links.removeIf(link -> doomed.contains(link.source) || doomed.contains(link.target));
    nodes.keySet().removeAll(doomed);
  }

  void link(long source, Relation relation, long target) {
    Link link = new Link(source, relation, target);
    if (!links.contains(link)) {
      prepare(link);
      links.add(link);
    }
  }

  void insertBefore(long child, long sibling) {
    long parent = parentOf(sibling);
    refuseIf(parent == Entities.NONE, RelationError.NO_PARENT);
    if (child != sibling) {
      Link link = new Link(child, Relation.CHILD_OF, parent);
      prepare(link);
      links.add(links.indexOf(new Link(sibling, Relation.CHILD_OF, parent)), link);
    }
  }

  void unlink(long source, Relation relation, long... targets) {
    for (long target : targets) {
      if (relation.equals(Relation.CHILD_OF) && parentOf(source) == target) {
        checkName(source, Entities.NONE, nodes.get(source).name);
      }
      links.remove(new Link(source, relation, target));
    }
  }

  void name(long entity, String name) {
    checkName(entity, parentOf(entity), name);
    nodes.get(entity).name = name;
  }

  void tag(long root, Class<?> tag, boolean present) {
    for (long entity : tree(root)) {
      nodes.get(entity).tags.remove(tag);
      if (present) {
        nodes.get(entity).tags.add(tag);
      }
    }
  }

  void copy(long root, long[] copies, boolean instance) {
    List<Long> tree = tree(root);
    assertThat(copies).hasSameSizeAs(tree);
    LongUnaryOperator remap = id -> tree.contains(id) ? copies[tree.indexOf(id)] : id;
    for (long original : tree) {
      long copy = remap.applyAsLong(original);
      spawn(copy, remap.applyAsLong(nodes.get(original).grudge));
      nodes.get(copy).name = original == root ? null : nodes.get(original).name;
      nodes.get(copy).tags.addAll(nodes.get(original).tags);
    }
    for (Link link : List.copyOf(links)) {
      if (tree.contains(link.source)) {
        links.add(
            new Link(
                remap.applyAsLong(link.source), link.relation, remap.applyAsLong(link.target)));
      }
    }
    if (instance) {
      unlink(copies[0], Relation.CHILD_OF, targets(copies[0], Relation.CHILD_OF));
      tag(copies[0], Prefab.class, false);
    }
  }

  static void refuseIf(boolean condition, ErrorCode code) {
    if (condition) {
      throw code.exception("The model refuses.");
    }
  }

  private void prepare(Link link) {
    if (link.relation.equals(Relation.CHILD_OF)) {
      refuseIf(tree(link.source).contains(link.target), RelationError.CYCLE);
      checkName(link.source, link.target, nodes.get(link.source).name);
    }
    if (link.relation.exclusive()) {
      links.removeIf(old -> old.source == link.source && old.relation.equals(link.relation));
    }
  }

  private void checkName(long entity, long parent, String name) {
    nodes.forEach((other, node) ->
        refuseIf(
            name != null && other != entity && name.equals(node.name) && parentOf(other) == parent,
            RelationError.NAME_TAKEN));
  }
}
