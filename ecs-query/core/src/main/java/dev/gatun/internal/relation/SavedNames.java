package dev.gatun.internal.relation;

import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.state.StateBuffer;
import java.util.HashSet;
import java.util.Set;

/**
 * Saves the names of a world's entities. It comes after the links, which give names their scope.
 */
final class SavedNames implements SavedState {
  private final EntityGraph graph;
  private final SavedLinks links;

  SavedNames(EntityGraph graph, SavedLinks links) {
    this.graph = graph;
    this.links = links;
  }

  @Override
  public String name() {
    return "names";
  }

  @Override
  public long hash() {
    return graph.names().hash();
  }

  @Override
  public long version() {
    return graph.names().version();
  }

  @Override
  public void save(StateBuffer out) {
    graph
        .names()
        .toMap()
        .forEach((entity, name) -> {
          out.putLong(entity);
          out.putObject(name);
        });
  }

  @Override
  public void prepare(StateBuffer in) {
    Set<String> taken = new HashSet<>();
    while (in.isPortable() && in.hasObjects()) {
      long entity = in.getLong();
      String name = in.getObject(String.class);
      NameTable.checkName(name);
      in.check(in.origin().isAlive(entity) && taken.add(links.draftParentOf(entity) + "/" + name));
    }
  }

  @Override
  public void restore(StateBuffer in) {
    graph.names().close();
    while (in.hasObjects()) {
      graph.names().put(in.getLong(), in.getObject(String.class));
      graph.listen();
    }
  }

  @Override
  public void close() {
    graph.names().close();
  }
}
