package dev.gatun.internal.relation;

import dev.gatun.component.Prefab;
import dev.gatun.error.RelationError;
import dev.gatun.internal.change.BulkEditor;
import dev.gatun.internal.change.Bundle;
import dev.gatun.internal.change.Copies;
import dev.gatun.internal.change.Editor;
import dev.gatun.internal.relation.LinkTable.Side;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.StoredType;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Copies and tags an entity with all its descendants. Callers check the guard. */
public final class TreeEditor {
  private final EntityGraph graph;
  private final EntityStore store;
  private final Editor editor;
  private final BulkEditor bulk;

  public TreeEditor(EntityGraph graph, Editor editor) {
    this.graph = graph;
    this.store = graph.store();
    this.editor = editor;
    this.bulk = new BulkEditor(store, editor);
  }

  /** Adds a built-in tag to the whole tree, or removes it. */
  public void tag(long root, Class<?> tag, boolean present) {
    graph.checkAlive(root);
    long[] tree = graph.forest().tree(root);
    Object value = present ? null : Bundle.REMOVAL;
    bulk.preparePut(() -> LongStream.of(tree), store.types().of(tag), value).run();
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
    long[] tree = graph.forest().tree(root);
    Map<LinkTable, int[]> links = reserveLinks(tree, prefabTag != null);
    // Observers wait until the copies have their links and names.
    store.beginIteration();
    try {
      Copies copies = new Copies(store, tree, prefabTag, overrides);
      copies.spawn(editor);
      links.forEach((table, originals) -> copyLinks(table, originals, copies));
      for (int i = 1; i < tree.length; i++) {
        String name = graph.names().nameOf(tree[i]);
        if (name != null) {
          graph.names().put(copies.remap(tree[i]), name);
        }
      }
      return copies.remap(root);
    } finally {
      store.endIteration();
    }
  }

  /** Returns the links from the tree, in the order in which to make their copies. */
  private Map<LinkTable, int[]> reserveLinks(long[] tree, boolean leavesParent) {
    Map<LinkTable, LongList> found = new LinkedHashMap<>();
    for (int i = 0; i < tree.length; i++) {
      for (LinkTable table : graph.links().tablesOf(tree[i])) {
        boolean left = i == 0 && leavesParent && table.equals(graph.forest().table());
        for (int link = left ? LinkTable.NONE : table.first(tree[i], Side.SOURCE);
            link != LinkTable.NONE;
            link = table.next(link, Side.SOURCE)) {
          found.computeIfAbsent(table, _ -> new LongList()).add(link);
        }
      }
    }
    int slotLimit = store.index().reserve(tree.length);
    Map<LinkTable, int[]> ordered = new LinkedHashMap<>();
    found.forEach((table, list) -> {
      table.reserve(list.size(), slotLimit);
      int[] links = LongStream.of(list.toArray()).mapToInt(link -> (int) link).toArray();
      // A tree is walked in the order of its children already.
      boolean inOrder = links.length == 1 || table.equals(graph.forest().table());
      ordered.put(table, inOrder ? links : LinkingOrder.among(table, links));
    });
    return ordered;
  }

  private void copyLinks(LinkTable table, int[] originals, Copies copies) {
    for (int link : originals) {
      long source = copies.remap(table.end(link, Side.SOURCE));
      graph.links().add(table, source, copies.remap(table.end(link, Side.TARGET)), LinkTable.NONE);
    }
  }
}
