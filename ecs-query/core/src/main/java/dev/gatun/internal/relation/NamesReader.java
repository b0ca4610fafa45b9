package dev.gatun.internal.relation;

import dev.gatun.error.GatunException;
import dev.gatun.error.RelationError;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.memory.Entities;
import dev.gatun.relation.Names;
import java.util.Optional;
import java.util.OptionalLong;

/** The names as a system or the world reads them. */
public class NamesReader extends GraphReader implements Names {
  public NamesReader(EntityGraph graph, AccessScope scope) {
    super(graph, scope);
  }

  @Override
  public Optional<String> nameOf(long entity) {
    long seen = beginRead();
    try {
      return Optional.ofNullable(graph.names().nameOf(entity));
    } finally {
      endRead(seen);
    }
  }

  @Override
  public Optional<String> pathOf(long entity) {
    long seen = beginRead();
    try {
      return Optional.ofNullable(graph.names().pathOf(entity));
    } finally {
      endRead(seen);
    }
  }

  @Override
  public long get(String path) {
    return find(path).orElseThrow(() -> unknown(path, "from the roots"));
  }

  @Override
  public long get(long parent, String path) {
    long seen = beginRead();
    try {
      graph.checkAlive(parent);
      return find(parent, path)
          .orElseThrow(() -> unknown(path, "below entity " + graph.names().label(parent)));
    } finally {
      endRead(seen);
    }
  }

  @Override
  public OptionalLong find(String path) {
    long seen = beginRead();
    try {
      return optional(graph.names().find(Entities.NONE, path));
    } finally {
      endRead(seen);
    }
  }

  @Override
  public OptionalLong find(long parent, String path) {
    long seen = beginRead();
    try {
      NameTable names = graph.names();
      return optional(parent == Entities.NONE ? Entities.NONE : names.find(parent, path));
    } finally {
      endRead(seen);
    }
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
