package dev.gatun.internal.command;

import static java.util.Objects.requireNonNull;

import dev.gatun.internal.change.Batch;
import dev.gatun.internal.change.Bundle;
import dev.gatun.internal.change.Editor;
import dev.gatun.internal.change.PackedRow;
import dev.gatun.internal.change.Spawner;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.memory.Entities;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.NativeBuffer;
import java.lang.foreign.MemorySegment;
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
  int apply(CommandBuffer buffer, CommandLayout shape, long at, long end) {
    if (!shape.isUniform) {
      return 0;
    }
    int most = shape.run.lookahead();
    int count = most == 1 ? 1 : countLike(buffer.bytes(), shape, at, end, most);
    int applied = 0;
    if (shape.op == Op.SPAWN) {
      applied = count < Run.FEWEST ? spawnOne(buffer, shape, at) : spawn(buffer, shape, at, count);
    } else if (count >= Run.FEWEST && shape.items.length <= 1) {
      applied = edit(buffer, shape, at, count);
    } else if (shape.op == Op.DESPAWN) {
      applied = editor.despawn(reader.entity(buffer, at)) ? 1 : 0;
    }
    shape.run.took(applied);
    return applied;
  }

  private static int countLike(
      NativeBuffer bytes, CommandLayout shape, long at, long end, int most) {
    MemorySegment memory = bytes.memory();
    long step = shape.bytes;
    int count = 1;
    for (at += step; count < most && at < end; at += step, count++) {
      if (Segments.getInt(memory, at) != shape.number) {
        break;
      }
    }
    return count;
  }

  private int edit(CommandBuffer buffer, CommandLayout shape, long at, int count) {
    if (shape.op != Op.DESPAWN && shape.op != Op.PUT && shape.op != Op.REMOVE) {
      return 0;
    }
    // A command for a dead entity is skipped before anything else about it is looked at.
    if (!store.isAlive(reader.entity(buffer, at))
        || (shape.op != Op.DESPAWN && reader.type(shape, 0).sparse() != null)) {
      return 0;
    }
    reader.entities(buffer, shape, at, batch.resize(count), count);
    if (shape.op == Op.DESPAWN) {
      return batch.despawn();
    } else if (shape.op == Op.REMOVE) {
      return batch.put(reader.type(shape, 0), Bundle.REMOVAL);
    }
    for (int i = 0; shape.entityOffsets.length > 0 && i < count; i++) {
      reader.resolveFields(buffer, shape, at + (long) i * shape.bytes);
    }
    return batch.put(reader.type(shape, 0), reader.value(buffer, shape, at, 0));
  }

  private int spawnOne(CommandBuffer buffer, CommandLayout shape, long at) {
    Run run = shape.run;
    if (run.row == null || run.revision != store.types().revision()) {
      return spawn(buffer, shape, at, 1);
    }
    long made = Entities.NONE;
    try {
      reader.resolveFields(buffer, shape, at);
      made = spawner.spawn(requireNonNull(run.plan), run.row, buffer.bytes().memory(), at);
      return 1;
    } finally {
      ids.applied(buffer.spawns(), buffer.bytes().getLong(at + CommandLayout.ENTITY), made);
    }
  }

  private int spawn(CommandBuffer buffer, CommandLayout shape, long at, int like) {
    long first = buffer.bytes().getLong(at + CommandLayout.ENTITY);
    Bundle plan;
    int count;
    try {
      plan = planOf(buffer, shape, at);
      if (plan == null) {
        return 0;
      }
      count = spawner.spawnBatch(plan, resolveFields(buffer, shape, at, like, first));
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
      CommandBuffer buffer, CommandLayout shape, long at, int count, long first) {
    for (int i = 0; shape.entityOffsets.length > 0 && i < count; i++, at += shape.bytes) {
      for (int offset : shape.entityOffsets) {
        long ahead = buffer.bytes().getLong(at + offset) - first;
        if (ahead >= 0 && ahead < i) {
          return i;
        }
      }
      reader.resolveFields(buffer, shape, at);
    }
    return count;
  }

  /** Returns the run's plan, with the values from this spawn on. */
  private @Nullable Bundle planOf(CommandBuffer buffer, CommandLayout shape, long at) {
    Run run = shape.run;
    if (run.revision != store.types().revision()) {
      Bundle plan = spawner.plan(reader.items(buffer, shape, at, new Bundle(store.types())));
      boolean onHeap = false;
      for (int i = 0; i < plan.size(); i++) {
        onHeap |= plan.type(i).isOnHeap();
      }
      run.plan = onHeap ? null : plan.makeDefaults();
      run.row = onHeap ? null : PackedRow.of(plan, at);
      run.revision = store.types().revision();
    }
    for (int i = 0; i < shape.items.length; i++) {
      var _ = reader.structs(buffer, shape, at, i);
    }
    return run.plan;
  }
}
