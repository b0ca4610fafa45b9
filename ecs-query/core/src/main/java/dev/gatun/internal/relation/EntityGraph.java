package dev.gatun.internal.relation;

import dev.gatun.component.Prefab;
import dev.gatun.error.RelationError;
import dev.gatun.internal.change.Bundle;
import dev.gatun.internal.change.Editor;
import dev.gatun.internal.change.Spawner;
import dev.gatun.internal.relation.LinkTable.Side;
import dev.gatun.internal.relation.NameTable.SavedNames;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.Entities;
import dev.gatun.relation.Relation;

/**
 * Changes a world's links and names. All that can fail comes first, so that a refused call changes
 * nothing. Callers check the guard.
 */
public final class EntityGraph {
  private final EntityStore store;
  private final Spawner spawner;
  private final LinkTables links;
  private final Forest forest;
  private final NameTable names;
  private final Cascade cascade;
  private boolean listening;

  public EntityGraph(EntityStore store, Spawner spawner, Editor editor) {
    this.store = store;
    this.spawner = spawner;
    links = new LinkTables(store.budget());
    forest = new Forest(links.of(Relation.CHILD_OF));
    names = new NameTable(forest);
    cascade = new Cascade(store, editor, links, names);
    SavedLinks savedLinks = new SavedLinks(this, store.budget());
    store.attach(savedLinks);
    store.attach(new SavedNames(this, savedLinks));
  }

  public LinkTables links() {
    return links;
  }

  public NameTable names() {
    return names;
  }

  /**
   * Starts to follow despawns, which a world without links and names is spared. Call it after
   * restoring either.
   */
  void listen() {
    if (!listening) {
      listening = true;
      store.listeners().add(cascade);
    }
  }

  /** Returns false if the link was there. */
  public boolean link(long source, Relation relation, long target) {
    checkAlive(source);
    checkAlive(target);
    LinkTable table = links.of(relation);
    if (table.find(source, target) != LinkTable.NONE) {
      return false;
    }
    if (table.equals(forest.table())) {
      reparent(source, target, LinkTable.NONE);
    } else {
      add(table, source, target, LinkTable.NONE);
    }
    return true;
  }

  /** Returns false if the link was not there. */
  public boolean unlink(long source, Relation relation, long target) {
    checkAlive(source);
    LinkTable table = links.find(relation);
    int link = table == null ? LinkTable.NONE : table.find(source, target);
    if (table == null || link == LinkTable.NONE) {
      return false;
    }
    if (table.equals(forest.table())) {
      reparent(source, Entities.NONE, LinkTable.NONE);
    } else {
      table.remove(link);
    }
    return true;
  }

  /** Returns how many links were removed. */
  public int unlinkAll(long source, Relation relation) {
    checkAlive(source);
    LinkTable table = links.find(relation);
    if (forest.table().equals(table)) {
      return unlink(source, relation, forest.parentOf(source)) ? 1 : 0;
    }
    return table == null ? 0 : table.removeAll(source, Side.SOURCE);
  }

  public void insertBefore(long child, long sibling) {
    checkAlive(child);
    checkAlive(sibling);
    if (forest.parentOf(sibling) == Entities.NONE) {
      throw RelationError.NO_PARENT.exception(
          "Entity %s cannot go before %s, which has no parent. Name a child, or use setParent."
              .formatted(names.label(child), names.label(sibling)));
    }
    if (child != sibling) {
      reparent(child, forest.parentOf(sibling), forest.linkOf(sibling));
    }
  }

  /** Observers of the child's components already see its parent. */
  public long spawnChild(long parent, Bundle bundle) {
    checkAlive(parent);
    StoredType prefab = store.types().of(Prefab.class);
    if (store.has(parent, prefab) && !bundle.contains(prefab)) {
      bundle.add(prefab, null);
    }
    forest.table().reserve(1, store.index().reserve(1));
    listen();
    store.beginIteration();
    try {
      long child = spawner.spawn(bundle);
      links.add(forest.table(), child, parent, LinkTable.NONE);
      return child;
    } finally {
      store.endIteration();
    }
  }

  public void setName(long entity, String name) {
    checkAlive(entity);
    NameTable.checkName(name);
    names.checkFree(entity, forest.parentOf(entity), name);
    listen();
    names.put(entity, name);
  }

  /** Returns false if the entity had no name. */
  public boolean removeName(long entity) {
    checkAlive(entity);
    return names.remove(entity);
  }

  EntityStore store() {
    return store;
  }

  Forest forest() {
    return forest;
  }

  void checkAlive(long entity) {
    if (!store.isAlive(entity)) {
      throw store.dead(entity);
    }
  }

  private void reparent(long child, long parent, int before) {
    if (forest.isInTree(parent, child)) {
      throw RelationError.CYCLE.exception(
          "Entity %s cannot be a child of %s, as it would be its own ancestor. Choose a parent outside its tree."
              .formatted(names.label(child), names.label(parent)));
    }
    String name = names.nameOf(child);
    if (name != null) {
      names.checkFree(child, parent, name);
    }
    if (parent == Entities.NONE) {
      forest.table().removeAll(child, Side.SOURCE);
    } else {
      add(forest.table(), child, parent, before);
    }
    if (name != null) {
      names.put(child, name);
    }
  }

  private void add(LinkTable table, long source, long target, int before) {
    int replaced = table.relation().exclusive() ? table.first(source, Side.SOURCE) : LinkTable.NONE;
    table.reserveLink(source, target, replaced != LinkTable.NONE);
    listen();
    if (replaced != LinkTable.NONE) {
      table.remove(replaced);
    }
    links.add(table, source, target, before);
  }
}
