package dev.gatun.internal.relation;

import dev.gatun.component.Disabled;
import dev.gatun.internal.change.Bundle;
import dev.gatun.relation.Hierarchy;
import dev.gatun.relation.Relation;

/** The hierarchy as the world gives it out. */
public final class HierarchyWriter extends HierarchyReader implements Hierarchy.Mut {
  private final TreeEditor trees;
  private final Bundle bundle;

  public HierarchyWriter(EntityGraph graph, TreeEditor trees) {
    super(graph, graph.store());
    this.trees = trees;
    this.bundle = new Bundle(graph.store().types());
  }

  @Override
  public long spawnChild(long parent, Object... components) {
    try (var _ = change()) {
      return graph.spawnChild(parent, bundle.clear().addAll(components));
    }
  }

  @Override
  public void setParent(long child, long parent) {
    try (var _ = change()) {
      graph.link(child, Relation.CHILD_OF, parent);
    }
  }

  @Override
  public void insertBefore(long child, long sibling) {
    try (var _ = change()) {
      graph.insertBefore(child, sibling);
    }
  }

  @Override
  public boolean removeParent(long child) {
    try (var _ = change()) {
      return graph.unlinkAll(child, Relation.CHILD_OF) > 0;
    }
  }

  @Override
  public void disableTree(long root) {
    try (var _ = change()) {
      trees.tag(root, Disabled.class, true);
    }
  }

  @Override
  public void enableTree(long root) {
    try (var _ = change()) {
      trees.tag(root, Disabled.class, false);
    }
  }
}
