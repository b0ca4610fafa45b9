package dev.gatun.internal.relation;

import dev.gatun.error.RelationError;
import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.memory.Entities;
import dev.gatun.memory.bits.Hashes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The names of a world's entities, each unique in the scope of a parent. */
public final class NameTable {
  private static final char SEPARATOR = '/';

  private final Forest forest;
  private final Map<Long, ScopedName> byEntity = new HashMap<>();
  private final Map<ScopedName, Long> byName = new HashMap<>();
  private long version;

  NameTable(Forest forest) {
    this.forest = forest;
  }

  /** Comparable, so that names whose hashes collide stay quick to find. */
  private record ScopedName(long parent, String name) implements Comparable<ScopedName> {
    @Override
    public int compareTo(ScopedName other) {
      int order = Long.compare(parent, other.parent);
      return order != 0 ? order : name.compareTo(other.name);
    }
  }

  /** Throws unless an entity may have the name. */
  public static void checkName(String name) {
    if (name.isBlank() || name.indexOf(SEPARATOR) >= 0) {
      throw RelationError.BAD_NAME.exception(
          "\"%s\" cannot name an entity. Use a name that is not blank and has no slash, which separates the names in a path."
              .formatted(name));
    }
  }

  /** Returns a number that rises with every change, and never goes back. */
  public long version() {
    return version;
  }

  public @Nullable String nameOf(long entity) {
    ScopedName named = byEntity.isEmpty() ? null : byEntity.get(entity);
    return named == null ? null : named.name();
  }

  /** Returns a copy of all names, sorted by entity. */
  public Map<Long, String> toMap() {
    Map<Long, String> names = new TreeMap<>();
    byEntity.forEach((entity, named) -> names.put(entity, named.name()));
    return names;
  }

  long hash() {
    long sum = 0;
    for (Map.Entry<Long, ScopedName> entry : byEntity.entrySet()) {
      sum += Hashes.mix(Hashes.mix(0, entry.getKey()), entry.getValue().name());
    }
    return sum;
  }

  void close() {
    byEntity.clear();
    byName.clear();
    version++;
  }

  @Nullable String pathOf(long entity) {
    Deque<String> names = new ArrayDeque<>();
    long up = entity;
    do {
      String name = nameOf(up);
      if (name == null) {
        return null;
      }
      names.addFirst(name);
      up = forest.parentOf(up);
    } while (up != Entities.NONE);
    return String.join(String.valueOf(SEPARATOR), names);
  }

  /** Returns the entity at the path below a parent, or below none for a root. */
  public long find(long parent, String path) {
    long entity = parent;
    for (int start = 0; start <= path.length(); ) {
      int separator = path.indexOf(SEPARATOR, start);
      int end = separator < 0 ? path.length() : separator;
      Long child = byName.get(new ScopedName(entity, path.substring(start, end)));
      if (child == null) {
        return Entities.NONE;
      }
      entity = child;
      start = end + 1;
    }
    return entity;
  }

  /** Throws if another entity has the name in the parent's scope. */
  void checkFree(long entity, long parent, String name) {
    Long holder = byName.get(new ScopedName(parent, name));
    if (holder != null && holder != entity) {
      throw RelationError.NAME_TAKEN.exception(
          "Entity %s cannot be \"%s\" among %s, because entity %s is. Rename one of them first."
              .formatted(
                  Entities.format(entity),
                  name,
                  parent == Entities.NONE ? "the roots" : "the children of " + label(parent),
                  Entities.format(holder)));
    }
  }

  /** Gives a name that is free in the scope of the entity's present parent. */
  void put(long entity, String name) {
    remove(entity);
    ScopedName named = new ScopedName(forest.parentOf(entity), name);
    byEntity.put(entity, named);
    byName.put(named, entity);
    version++;
  }

  boolean remove(long entity) {
    ScopedName named = byEntity.isEmpty() ? null : byEntity.remove(entity);
    if (named != null) {
      byName.remove(named);
      version++;
    }
    return named != null;
  }

  /** Returns the id and the name, for messages. */
  String label(long entity) {
    String name = nameOf(entity);
    return Entities.format(entity) + (name == null ? "" : " \"" + name + "\"");
  }

  /**
   * Saves the names of a world's entities. It comes after the links, which give names their scope.
   */
  static final class SavedNames implements SavedState {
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
        in.check(
            in.origin().isAlive(entity) && taken.add(links.draftParentOf(entity) + "/" + name));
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
}
