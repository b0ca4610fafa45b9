package dev.gatun.spatial.grid;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.query.QueryPlan;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.memory.bits.Hashes;
import dev.gatun.memory.table.TableChunk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether the columns that a grid was built from are still as they were. A grid of what never
 * moves, such as walls, then outlasts a restore.
 */
final class SourceVersions {
  private final EntityStore store;
  private final List<ComponentType<?>> components;
  private @Nullable QueryPlan source;
  private long digest;

  SourceVersions(EntityStore store, GridSpec spec) {
    this.store = store;
    this.components = List.copyOf(spec.components());
  }

  void remember(QueryPlan plan) {
    source = plan;
    digest = digestOf(plan);
  }

  void forget() {
    source = null;
  }

  boolean isUnchanged() {
    return source != null && digest == digestOf(source);
  }

  /** A restore raises the versions of what it writes, and a load makes chunks with new ids. */
  private long digestOf(QueryPlan plan) {
    long hash = 0;
    List<EntityTable> tables = plan.tables();
    for (int c = 0; c < components.size(); c++) {
      int id = store.types().of(components.get(c)).id();
      for (int t = 0; t < tables.size(); t++) {
        EntityTable table = tables.get(t);
        for (int i = 0; i < table.chunkCount(); i++) {
          TableChunk chunk = table.chunk(i);
          hash = Hashes.mix(Hashes.mix(hash, chunk.id()), chunk.version(table.placeOf(id)));
        }
      }
    }
    return hash;
  }
}
