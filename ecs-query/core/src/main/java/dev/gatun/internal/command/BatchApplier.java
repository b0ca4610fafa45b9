package dev.gatun.internal.command;

import static java.util.Objects.requireNonNull;

import dev.gatun.internal.change.Batch;
import dev.gatun.internal.change.Bundle;
import dev.gatun.internal.change.Editor;
import dev.gatun.internal.change.Spawner;
import dev.gatun.internal.change.Spawner.PackedRow;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.value.PackedValues;
import dev.gatun.memory.Entities;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.NativeBuffer;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Applies the start of a run of like commands together, with the result of applying them one by
 * one. If it throws, the first command has failed, and no other was tried.
 */
final class BatchApplier {
  private final EntityStore store;
  private final Spawner spawner;
  private final Editor editor;
  private final ProvisionalIds ids;
  private final CommandReader reader;
  private final Batch batch;

  BatchApplier(
      EntityStore store, Spawner spawner, Editor editor, ProvisionalIds ids, CommandReader reader) {
    this.store = store;
    this.spawner = spawner;
    this.editor = editor;
    this.batch = new Batch(store, editor);
    this.ids = ids;
    this.reader = reader;
  }

  /** Returns how many commands it has applied, which is none if the first must go alone. */
  int apply(CommandBuffer buffer, CommandLayout layout, long at, long end) {
    if (!layout.isUniform) {
      return 0;
    }
    int most = layout.batchState.lookahead();
    int count = most == 1 ? 1 : countLike(buffer.bytes(), layout, at, end, most);
    int applied = 0;
    if (layout.op == Op.SPAWN) {
      applied =
          count < BatchState.FEWEST
              ? spawnOne(buffer, layout, at)
              : spawn(buffer, layout, at, count);
    } else if (count >= BatchState.FEWEST && layout.payloads.length <= 1) {
      applied = edit(buffer, layout, at, count);
    } else if (layout.op == Op.DESPAWN) {
      applied = editor.despawn(reader.entity(buffer, at)) ? 1 : 0;
    }
    layout.batchState.took(applied);
    return applied;
  }

  /** Despawns the first of some entities, and as many after it as make a batch. */
  int despawn(WaitingDespawns despawns, int first, int most) {
    long[] entities = despawns.entities;
    System.arraycopy(entities, first, batch.resize(most), 0, most);
    batch.suggestRows(despawns.rows, first);
    int applied = most > 1 ? batch.despawn() : 0;
    if (applied == 0) {
      var _ = editor.despawn(entities[first]);
    }
    return Math.max(applied, 1);
  }

  private static int countLike(
      NativeBuffer bytes, CommandLayout layout, long at, long end, int most) {
    MemorySegment memory = bytes.memory();
    long step = layout.bytes;
    int count = 1;
    for (at += step; count < most && at < end; at += step, count++) {
      if (Segments.getInt(memory, at) != layout.number) {
        break;
      }
    }
    return count;
  }

  private int edit(CommandBuffer buffer, CommandLayout layout, long at, int count) {
    if (layout.op != Op.DESPAWN && layout.op != Op.PUT && layout.op != Op.REMOVE) {
      return 0;
    }
    // A command for a dead entity is skipped before anything else about it is looked at.
    if (!store.isAlive(reader.entity(buffer, at))
        || (layout.op != Op.DESPAWN && reader.type(layout, 0).sparse() != null)) {
      return 0;
    }
    reader.entities(buffer, layout, at, batch.resize(count), count);
    if (layout.op == Op.DESPAWN) {
      return batch.despawn();
    } else if (layout.op == Op.REMOVE) {
      return batch.put(reader.type(layout, 0), Bundle.REMOVAL);
    }
    for (int i = 0; layout.entityOffsets.length > 0 && i < count; i++) {
      reader.resolveFields(buffer, layout, at + (long) i * layout.bytes);
    }
    return batch.put(reader.type(layout, 0), reader.value(buffer, layout, at, 0));
  }

  private int spawnOne(CommandBuffer buffer, CommandLayout layout, long at) {
    BatchState batchState = layout.batchState;
    if (batchState.row == null || batchState.revision != store.types().revision()) {
      return spawn(buffer, layout, at, 1);
    }
    long made = Entities.NONE;
    try {
      reader.resolveFields(buffer, layout, at);
      made =
          spawner.spawn(
              requireNonNull(batchState.plan), batchState.row, buffer.bytes().memory(), at);
      return 1;
    } finally {
      ids.applied(buffer.spawns(), buffer.bytes().getLong(at + CommandLayout.ENTITY), made);
    }
  }

  private int spawn(CommandBuffer buffer, CommandLayout layout, long at, int like) {
    long first = buffer.bytes().getLong(at + CommandLayout.ENTITY);
    Bundle plan;
    int count;
    try {
      plan = planOf(buffer, layout, at);
      if (plan == null) {
        return 0;
      }
      count = spawner.spawnBatch(plan, resolveFields(buffer, layout, at, like, first));
    } catch (RuntimeException | Error e) {
      ids.applied(buffer.spawns(), first, Entities.NONE);
      throw e;
    }
    // Consecutive spawns of a buffer have consecutive provisional ids.
    ids.applied(buffer.spawns(), first, count, Spawner.lastChunk(plan));
    return count;
  }

  /** Returns how many it resolved. It stops at a command that names a spawn of this batch. */
  private int resolveFields(
      CommandBuffer buffer, CommandLayout layout, long at, int count, long first) {
    for (int i = 0; layout.entityOffsets.length > 0 && i < count; i++, at += layout.bytes) {
      for (int offset : layout.entityOffsets) {
        long ahead = buffer.bytes().getLong(at + offset) - first;
        if (ahead >= 0 && ahead < i) {
          return i;
        }
      }
      reader.resolveFields(buffer, layout, at);
    }
    return count;
  }

  /** Returns the run's plan, with the values from this spawn on. */
  private @Nullable Bundle planOf(CommandBuffer buffer, CommandLayout layout, long at) {
    BatchState batchState = layout.batchState;
    if (batchState.revision != store.types().revision()) {
      Bundle plan = spawner.plan(reader.payloads(buffer, layout, at, new Bundle(store.types())));
      boolean onHeap = false;
      for (int i = 0; i < plan.size(); i++) {
        onHeap |= plan.type(i).isOnHeap();
      }
      batchState.plan = onHeap ? null : plan.makeDefaults();
      batchState.row = onHeap ? null : PackedRow.of(plan, at);
      batchState.revision = store.types().revision();
    }
    for (int i = 0; i < layout.payloads.length; i++) {
      var _ = reader.structs(buffer, layout, at, i);
    }
    return batchState.plan;
  }

  /** What applying the commands of one {@link CommandLayout} keeps from one batch to the next. */
  static final class BatchState {
    /** A shorter batch costs more than its commands do alone. */
    static final int FEWEST = 8;

    /** After one that was too short, so many commands go alone. */
    private static final int REST = 16;

    /** Shows each payload's values, from some command on. */
    final PackedValues[] values;

    private int lookahead = FEWEST;

    private int resting;

    /** For spawns, with those same values. Null if they need something on the heap. */
    @Nullable Bundle plan;

    @Nullable PackedRow row;

    /** That of the types, when the plan got their defaults and requirements. */
    int revision = -1;

    BatchState(int payloads, int commandBytes) {
      values = new PackedValues[payloads];
      Arrays.setAll(values, _ -> new PackedValues(commandBytes));
    }

    /** Returns how many commands are worth reading ahead, going by how many the last batch took. */
    int lookahead() {
      return resting > 0 ? 1 : lookahead;
    }

    void took(int commands) {
      resting = resting > 0 ? resting - 1 : commands < FEWEST ? REST : 0;
      lookahead = Math.clamp(2L * commands, FEWEST, Batch.CAPACITY);
    }
  }
}
