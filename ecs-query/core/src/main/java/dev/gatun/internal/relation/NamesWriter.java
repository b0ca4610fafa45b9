package dev.gatun.internal.relation;

import dev.gatun.relation.Names;

/** The names as the world gives them out. */
public final class NamesWriter extends NamesReader implements Names.Mut {
  public NamesWriter(EntityGraph graph) {
    super(graph, graph.store());
  }

  @Override
  public void set(long entity, String name) {
    try (var _ = change()) {
      graph.setName(entity, name);
    }
  }

  @Override
  public boolean remove(long entity) {
    try (var _ = change()) {
      return graph.removeName(entity);
    }
  }
}
