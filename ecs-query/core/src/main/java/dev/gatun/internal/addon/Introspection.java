package dev.gatun.internal.addon;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.query.CachedQuery;
import dev.gatun.internal.query.QueryPlan;
import dev.gatun.internal.schedule.run.SystemRun;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.memory.Entities;
import dev.gatun.memory.bits.Hashes;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemAccess;
import dev.gatun.schedule.SystemInfo;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes a world's types, tables, queries and systems, and can change none. Its calls are reads
 * of the world that use up no change and end no view, and its lists are copies.
 */
public final class Introspection {
  private final WorldCore core;
  private final EntityStore store;
  private final @Nullable Schedule schedule;

  /** A table's components and archetype tag by stable id, and how much it holds. */
  public record TableInfo(List<ComponentType<?>> types, int entities, int chunks, long bytes) {}

  /** A query's terms, and the tables that meet them. Sparse terms and filters then pick rows. */
  public record QueryInfo(QuerySpec spec, List<TableInfo> tables) {}

  /** A system with what it touches, and its queries. */
  public record SystemEntry(SystemInfo info, SystemAccess access, List<QueryInfo> queries) {}

  Introspection(WorldCore core, @Nullable Schedule schedule) {
    this.core = core;
    this.store = core.store();
    this.schedule = schedule;
  }

  /** Returns the events, components and archetype tags that the world has met. */
  public List<ComponentType<?>> types() {
    return store
        .guard()
        .read(() ->
            Stream.<ComponentType<?>>concat(
                    core.events().types().stream(),
                    store.types().all().stream().map(StoredType::type))
                .toList());
  }

  /** Returns the living entities by slot. Use the stream before the world changes. */
  public LongStream entities() {
    store.check();
    return IntStream.range(0, store.index().slotCount())
        .mapToLong(store.index()::entityAt)
        .filter(entity -> entity != Entities.NONE);
  }

  /** Returns the tables that have had an entity, in the order of iteration. */
  public List<TableInfo> tables() {
    return store.guard().read(() -> describe(store.tables().inUse()));
  }

  /** Describes one of the world's queries, and refuses any other. */
  public QueryInfo query(Query<?> query) {
    return store.guard().read(() -> describe(CachedQuery.of(query, store).plan()));
  }

  /**
   * Returns the schedule's systems in the order of a serial run, or none for a world alone. It
   * throws during a tick.
   */
  public List<SystemEntry> systems() {
    return schedule == null
        ? List.of()
        : store
            .guard()
            .read(() -> schedule.ticker().graph().inOrder().stream().map(this::describe).toList());
  }

  /**
   * Returns a hash that changes when a query's rows, or these of their components, may have. Each
   * component is one that all its tables have. It allocates nothing and asks no guard, so a system
   * may call it for its own query, and a state during a restore.
   */
  public long version(Query<?> query, List<ComponentType<?>> components) {
    List<EntityTable> tables = CachedQuery.of(query, store).plan().tables();
    long hash = 0;
    for (int c = 0; c < components.size(); c++) {
      int id = store.types().of(components.get(c)).id();
      for (int t = 0; t < tables.size(); t++) {
        EntityTable table = tables.get(t);
        for (int i = 0; i < table.chunkCount(); i++) {
          // A restore raises the versions of what it writes, and a load makes chunks with new ids.
          TableChunk chunk = table.chunk(i);
          hash = Hashes.mix(Hashes.mix(hash, chunk.id()), chunk.version(table.placeOf(id)));
        }
      }
    }
    return hash;
  }

  private SystemEntry describe(SystemRun system) {
    return new SystemEntry(
        SystemInfo.of(system),
        SystemAccess.of(system.access()),
        system.state().plans.stream().map(Introspection::describe).toList());
  }

  private static QueryInfo describe(QueryPlan plan) {
    return new QueryInfo(plan.spec(), describe(plan.tables()));
  }

  private static List<TableInfo> describe(List<EntityTable> tables) {
    return tables.stream()
        .map(table ->
            new TableInfo(
                table.types().stream().<ComponentType<?>>map(StoredType::type).toList(),
                table.size(),
                table.chunkCount(),
                IntStream.range(0, table.chunkCount())
                    .mapToLong(i -> table.chunk(i).memory().byteSize())
                    .sum()))
        .toList();
  }
}
