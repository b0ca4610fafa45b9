package dev.gatun.internal.relation;

import dev.gatun.relation.Relation;
import dev.gatun.relation.Relations;

/** The relations as the world gives them out. */
public final class RelationsWriter extends RelationsReader implements Relations.Mut {
  public RelationsWriter(EntityGraph graph) {
    super(graph, graph.store());
  }

  @Override
  public boolean link(long source, Relation relation, long target) {
    try (var _ = change()) {
      return graph.link(source, relation, target);
    }
  }

  @Override
  public boolean unlink(long source, Relation relation, long target) {
    try (var _ = change()) {
      return graph.unlink(source, relation, target);
    }
  }

  @Override
  public int unlinkAll(long source, Relation relation) {
    try (var _ = change()) {
      return graph.unlinkAll(source, relation);
    }
  }
}
