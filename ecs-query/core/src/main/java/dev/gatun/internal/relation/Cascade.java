package dev.gatun.internal.relation;

import dev.gatun.error.RelationError;
import dev.gatun.internal.change.Editor;
import dev.gatun.internal.relation.LinkTable.Side;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.StructureListener;
import dev.gatun.memory.Entities;
import dev.gatun.relation.Cleanup;
import java.util.Arrays;
import java.util.List;

/** Applies each relation's {@link Cleanup} to despawns, and drops the names of the despawned. */
final class Cascade implements StructureListener {
  private final EntityStore store;
  private final Editor editor;
  private final LinkTables links;
  private final NameTable names;
  private final LongList doomed = new LongList();

  /** What a call would despawn, while some link may refuse it. */
  private final LongList proposed = new LongList();

  /** The same by slot. A {@code BitSet} would search for its end after each clear. */
  private long[] proposedSlots = {};

  Cascade(EntityStore store, Editor editor, LinkTables links, NameTable names) {
    this.store = store;
    this.editor = editor;
    this.links = links;
    this.names = names;
  }

  @Override
  public boolean followsDespawn(long entity) {
    return names.nameOf(entity) != null || links.touches(entity);
  }

  @Override
  public void proposeDespawn(long entity) {
    if (links.mayRefuse()) {
      propose(entity);
    }
  }

  @Override
  public void checkDespawns() {
    if (proposed.size() == 0) {
      return;
    }
    try {
      for (int i = 0; i < proposed.size(); i++) {
        followSources(proposed.get(i), Cleanup.DESPAWN_SOURCE);
      }
      for (int i = 0; i < proposed.size(); i++) {
        followSources(proposed.get(i), Cleanup.REFUSE);
      }
    } finally {
      for (int i = 0; i < proposed.size(); i++) {
        proposedSlots[wordOf(proposed.get(i))] = 0;
      }
      proposed.clear();
    }
  }

  @Override
  public void despawning(long entity) {
    names.remove(entity);
    List<LinkTable> tables = links.tablesOf(entity);
    for (int i = 0; i < tables.size(); i++) {
      LinkTable table = tables.get(i);
      table.removeAll(entity, Side.SOURCE);
      for (int link; (link = table.first(entity, Side.TARGET)) != LinkTable.NONE; ) {
        if (table.relation().cleanup() == Cleanup.DESPAWN_SOURCE) {
          doomed.add(table.end(link, Side.SOURCE));
        }
        table.remove(link);
      }
    }
    links.despawned(entity);
  }

  /** Counts as an iteration, so that observers see none of the entities half removed. */
  @Override
  public void complete() {
    if (doomed.size() == 0) {
      return;
    }
    store.beginIteration();
    try {
      for (int i = 0; i < doomed.size(); i++) {
        editor.despawn(doomed.get(i));
      }
    } finally {
      doomed.clear();
      store.endIteration();
    }
  }

  private void propose(long entity) {
    int word = wordOf(entity);
    if (word >= proposedSlots.length) {
      proposedSlots = Arrays.copyOf(proposedSlots, 2 * word + 1);
    }
    if (!isProposed(entity)) {
      proposedSlots[word] |= bitOf(entity);
      proposed.add(entity);
    }
  }

  private boolean isProposed(long entity) {
    int word = wordOf(entity);
    return word < proposedSlots.length && (proposedSlots[word] & bitOf(entity)) != 0;
  }

  private static int wordOf(long entity) {
    return Entities.index(entity) / Long.SIZE;
  }

  private static long bitOf(long entity) {
    return 1L << (Entities.index(entity) % Long.SIZE);
  }

  private void followSources(long target, Cleanup cleanup) {
    List<LinkTable> tables = links.tablesOf(target);
    for (int i = 0; i < tables.size(); i++) {
      LinkTable table = tables.get(i);
      if (table.relation().cleanup() != cleanup) {
        continue;
      }
      for (int link = table.first(target, Side.TARGET);
          link != LinkTable.NONE;
          link = table.next(link, Side.TARGET)) {
        long source = table.end(link, Side.SOURCE);
        if (cleanup == Cleanup.DESPAWN_SOURCE) {
          propose(source);
        } else if (!isProposed(source)) {
          throw RelationError.DESPAWN_REFUSED.exception(
              "The call would despawn entity %s, but %s links to it by %s, which refuses that. Unlink or despawn the source first."
                  .formatted(names.label(target), names.label(source), table.relation().name()));
        }
      }
    }
  }
}
