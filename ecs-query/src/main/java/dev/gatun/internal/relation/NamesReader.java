package dev.gatun.internal.relation;

import dev.gatun.error.GatunException;
import dev.gatun.error.RelationError;
import dev.gatun.internal.value.Permit;
import dev.gatun.memory.Entities;
import dev.gatun.relation.Names;
import java.util.Optional;
import java.util.OptionalLong;

/** The names as a system or the world reads them. */
public class NamesReader extends GraphReader implements Names {
  public NamesReader(EntityGraph graph, Permit permit) {
    super(graph, permit);
  }

  @Override
  public Optional<String> nameOf(long entity) {
    return Optional.ofNullable(names().nameOf(entity));
  }

  @Override
  public Optional<String> pathOf(long entity) {
    return Optional.ofNullable(names().pathOf(entity));
  }

  @Override
  public long get(String path) {
    return find(path).orElseThrow(() -> unknown(path, "from the roots"));
  }

  @Override
  public long get(long parent, String path) {
    permit.check();
    graph.checkAlive(parent);
    return find(parent, path)
        .orElseThrow(() -> unknown(path, "below entity " + names().label(parent)));
  }

  @Override
  public OptionalLong find(String path) {
    return optional(names().find(Entities.NONE, path));
  }

  @Override
  public OptionalLong find(long parent, String path) {
    NameTable names = names();
    return optional(parent == Entities.NONE ? Entities.NONE : names.find(parent, path));
  }

  private NameTable names() {
    permit.check();
    return graph.names();
  }

  private static OptionalLong optional(long entity) {
    return entity == Entities.NONE ? OptionalLong.empty() : OptionalLong.of(entity);
  }

  private static GatunException unknown(String path, String where) {
    return RelationError.UNKNOWN_PATH.exception(
        "No entity has the path \"%s\" %s. Name each level, as in \"ship/turret\", or use find."
            .formatted(path, where));
  }
}
