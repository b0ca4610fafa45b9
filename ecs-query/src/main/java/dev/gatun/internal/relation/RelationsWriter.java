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
    return changing().link(source, relation, target);
  }

  @Override
  public boolean unlink(long source, Relation relation, long target) {
    return changing().unlink(source, relation, target);
  }

  @Override
  public int unlinkAll(long source, Relation relation) {
    return changing().unlinkAll(source, relation);
  }
}
