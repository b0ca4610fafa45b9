package dev.gatun.internal.relation;

import dev.gatun.component.Prefab;
import dev.gatun.error.RelationError;
import dev.gatun.internal.storage.Bundle;
import dev.gatun.internal.storage.Copies;
import dev.gatun.internal.storage.Editor;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.GroupEditor;
import dev.gatun.internal.storage.StoredType;
import org.jspecify.annotations.Nullable;

/** Copies and tags an entity with all its descendants. Callers check the guard. */
public final class TreeEditor {
  private final EntityGraph graph;
  private final EntityStore store;
  private final GroupEditor group;

  public TreeEditor(EntityGraph graph, Editor editor) {
    this.graph = graph;
    this.store = graph.store();
    this.group = new GroupEditor(store, editor);
  }

  /** Adds a built-in tag to the whole tree, or removes it. */
  public void tag(long root, Class<?> tag, boolean present) {
    graph.checkAlive(root);
    group.tag(graph.forest().tree(root), store.types().of(tag), present);
  }

  /** Returns a copy that is the original's last sibling. */
  public long copy(long root, Bundle overrides) {
    graph.checkAlive(root);
    return copyTree(root, null, overrides);
  }

  /** Returns a copy that has no parent, and no prefab in its tree. */
  public long instantiate(long prefab, Bundle overrides) {
    graph.checkAlive(prefab);
    StoredType tag = store.types().of(Prefab.class);
    if (!store.has(prefab, tag)) {
      throw RelationError.NOT_A_PREFAB.exception(
          "Entity %s is not a prefab. Call makePrefab on it first, or use copy."
              .formatted(graph.names().label(prefab)));
    }
    return copyTree(prefab, tag, overrides);
  }

  private long copyTree(long root, @Nullable StoredType prefabTag, Bundle overrides) {
    Copies copies = new Copies(graph.forest().tree(root));
    reserveLinks(copies);
    // Observers wait until the copies have their links and names.
    store.beginIteration();
    try {
      group.copy(copies, prefabTag, overrides);
      for (int i = 0; i < graph.links().all().size(); i++) {
        LinkTable table = graph.links().all().get(i);
        boolean leavesParent = prefabTag != null && table.equals(graph.forest().table());
        copyLinks(table, copies, leavesParent ? 1 : 0);
      }
      for (int i = 1; i < copies.size(); i++) {
        String name = graph.names().nameOf(copies.original(i));
        if (name != null) {
          graph.names().put(copies.copy(i), name);
        }
      }
      return copies.copy(0);
    } finally {
      store.endIteration();
    }
  }

  private void reserveLinks(Copies copies) {
    int slotLimit = store.index().reserve(copies.size());
    for (LinkTable table : graph.links().all()) {
      long count = 0;
      for (int i = 0; i < copies.size(); i++) {
        count += table.count(copies.original(i), Side.SOURCE);
      }
      if (count > 0) {
        table.reserve(count, slotLimit);
      }
    }
  }

  private static void copyLinks(LinkTable table, Copies copies, int from) {
    for (int i = from; i < copies.size(); i++) {
      for (int link = table.first(copies.original(i), Side.SOURCE);
          link != LinkTable.NONE;
          link = table.next(link, Side.SOURCE)) {
        table.add(copies.copy(i), copies.remap(table.end(link, Side.TARGET)), LinkTable.NONE);
      }
    }
  }
}
