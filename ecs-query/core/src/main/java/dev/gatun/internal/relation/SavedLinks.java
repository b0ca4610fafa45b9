package dev.gatun.internal.relation;

import dev.gatun.internal.relation.LinkTable.Side;
import dev.gatun.internal.state.Blob;
import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.memory.Entities;
import dev.gatun.memory.bits.Hashes;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import dev.gatun.relation.Cleanup;
import dev.gatun.relation.Relation;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Saves a world's relations. A snapshot copies their buffers. A file holds only pairs of entities,
 * which are checked as they are linked again.
 */
final class SavedLinks implements SavedState {
  private static final long PAIR_BYTES = 2L * Long.BYTES;

  private final EntityGraph graph;
  private final LinkTables links;
  private final Budget budget;

  /** New tables that a restore in progress has made. */
  private final Map<String, LinkTable> drafts = new HashMap<>();

  private long restores;

  SavedLinks(EntityGraph graph, Budget budget) {
    this.graph = graph;
    this.links = graph.links();
    this.budget = budget;
  }

  @Override
  public String name() {
    return "relations";
  }

  @Override
  public long hash() {
    return links.hash();
  }

  @Override
  public long version() {
    long version = restores;
    for (int i = 0; i < links.all().size(); i++) {
      LinkTable table = links.all().get(i);
      version = Hashes.mix(Hashes.mix(version, System.identityHashCode(table)), table.version());
    }
    return version;
  }

  @Override
  public void save(StateBuffer out) {
    for (int i = 0; i < links.all().size(); i++) {
      LinkTable table = links.all().get(i);
      if (table.size() > 0 && out.isPortable()) {
        savePairs(table, out);
      } else if (table.size() > 0) {
        out.putObject(table.relation());
        for (int b = 0; b < table.buffers().size(); b++) {
          NativeBuffer buffer = table.buffers().get(b);
          out.putBlob(null, buffer.byteSize()).memory().copyFrom(buffer.memory());
        }
      }
    }
  }

  @Override
  public void prepare(StateBuffer in) {
    while (in.hasObjects()) {
      if (in.isPortable()) {
        linkPairs(in);
        continue;
      }
      Relation relation = in.getObject(Relation.class);
      LinkTable table = present(relation);
      table = table == null ? draft(relation) : table;
      for (int b = 0; b < table.buffers().size(); b++) {
        table.buffers().get(b).reserveExactly(in.getBlob().byteSize());
      }
    }
  }

  @Override
  public void restore(StateBuffer in) {
    restores++;
    links.clear();
    if (!drafts.isEmpty()) {
      drafts.values().forEach(draft -> links.of(draft.relation()).adopt(draft));
      drafts.clear();
    }
    while (!in.isPortable() && in.hasObjects()) {
      LinkTable table = links.of(in.getObject(Relation.class));
      for (int b = 0; b < table.buffers().size(); b++) {
        Blob blob = in.getBlob();
        MemorySegment.copy(blob.memory(), 0, table.buffers().get(b).memory(), 0, blob.byteSize());
      }
    }
    if (!in.isEmpty()) {
      graph.listen();
    }
  }

  @Override
  public void abandon() {
    drafts.values().forEach(LinkTable::close);
    drafts.clear();
  }

  @Override
  public void trim() {
    links.all().forEach(table -> table.trim(budget));
  }

  @Override
  public void close() {
    abandon();
    links.close();
  }

  /** Returns an entity's parent in the file that is being loaded. */
  long draftParentOf(long child) {
    LinkTable family = drafts.get(Relation.CHILD_OF.name());
    return family == null ? Entities.NONE : new Forest(family).parentOf(child);
  }

  private @Nullable LinkTable present(Relation relation) {
    LinkTable table = links.named(relation);
    return table != null && table.relation().equals(relation) ? table : null;
  }

  private LinkTable draft(Relation relation) {
    return drafts.computeIfAbsent(relation.name(), _ -> new LinkTable(relation, budget));
  }

  private static void savePairs(LinkTable table, StateBuffer out) {
    out.putObject(table.relation().name());
    out.putObject(table.relation().cleanup().name());
    out.putBoolean(table.relation().exclusive());
    MemorySegment pairs = out.putBlob(null, table.size() * PAIR_BYTES).memory();
    long[] at = {0};
    table.forEachInLinkingOrder((source, target) -> {
      Segments.setLong(pairs, at[0], source);
      Segments.setLong(pairs, at[0] + Long.BYTES, target);
      at[0] += PAIR_BYTES;
    });
  }

  private void linkPairs(StateBuffer in) {
    String name = in.getObject(String.class);
    String cleanup = in.getObject(String.class);
    in.check(!name.isBlank() && !drafts.containsKey(name));
    in.check(Stream.of(Cleanup.values()).anyMatch(known -> known.name().equals(cleanup)));
    Relation relation = new Relation(name, in.getBoolean(), Cleanup.valueOf(cleanup));
    boolean family = name.equals(Relation.CHILD_OF.name());
    in.check(!family || relation.equals(Relation.CHILD_OF));
    LinkTable table = draft(relation);
    Forest forest = new Forest(table);
    Blob pairs = in.getBlob();
    in.check(pairs.byteSize() % PAIR_BYTES == 0);
    table.reserve(pairs.byteSize() / PAIR_BYTES, 0);
    for (long at = 0; at < pairs.byteSize(); at += PAIR_BYTES) {
      long source = Segments.getLong(pairs.memory(), at);
      long target = Segments.getLong(pairs.memory(), at + Long.BYTES);
      in.check(in.origin().isAlive(source) && in.origin().isAlive(target));
      table.reserveLink(source, target, false);
      int rival =
          relation.exclusive() ? table.first(source, Side.SOURCE) : table.find(source, target);
      in.check(rival == LinkTable.NONE && !(family && forest.isInTree(target, source)));
      table.add(source, target, LinkTable.NONE);
    }
  }
}
