package dev.gatun.internal.command;

import dev.gatun.component.Disabled;
import dev.gatun.component.Prefab;
import dev.gatun.error.WorldError;
import dev.gatun.internal.relation.EntityGraph;
import dev.gatun.internal.relation.TreeEditor;
import dev.gatun.internal.storage.Bundle;
import dev.gatun.internal.storage.Editor;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.Spawner;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.storage.UnsavedState;
import dev.gatun.internal.value.PackedValue;
import dev.gatun.internal.value.Permit;
import dev.gatun.memory.Entities;
import dev.gatun.memory.block.NativeBuffer;
import dev.gatun.relation.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes a world's command buffers, and applies them through the same code as direct calls. */
public final class CommandApplier implements UnsavedState {
  private final EntityStore store;
  private final Spawner spawner;
  private final Editor editor;
  private final EntityGraph graph;
  private final TreeEditor trees;
  private final boolean strict;
  private final Bundle bundle;
  private final List<PackedValue> packed = new ArrayList<>();
  private final Set<CommandBuffer> buffers = ConcurrentHashMap.newKeySet();
  private final AtomicInteger batches = new AtomicInteger();
  private long skipped;
  private boolean applying;

  public CommandApplier(
      EntityStore store,
      Spawner spawner,
      Editor editor,
      EntityGraph graph,
      TreeEditor trees,
      boolean strict) {
    this.store = store;
    this.spawner = spawner;
    this.editor = editor;
    this.graph = graph;
    this.trees = trees;
    this.strict = strict;
    this.bundle = new Bundle(store.types());
  }

  /** Returns a buffer that the world frees, unless its owner does so sooner. Thread-safe. */
  public CommandBuffer newBuffer(Permit permit) {
    CommandBuffer buffer = new CommandBuffer(this, store.budget(), permit);
    buffers.add(buffer);
    return buffer;
  }

  /** Returns how many commands were skipped because their entity was dead. */
  public long skipped() {
    return skipped;
  }

  /** Applies and clears a buffer, with what observers add to it meanwhile. */
  public void flush(CommandBuffer buffer) {
    store.guard().checkStructural();
    if (applying) {
      return;
    }
    applying = true;
    try {
      for (long at = 0; at < buffer.position(); ) {
        at = applyOne(buffer, at);
      }
    } finally {
      applying = false;
      buffer.clear();
    }
  }

  /** Ends a barrier, at which the systems' commands were applied, with the world's own. */
  public void endBarrier(CommandBuffer own) {
    if (own.position() > 0) {
      flush(own);
    }
  }

  /** Applies the commands between two of a buffer's positions. The caller clears the buffer. */
  public void apply(CommandBuffer buffer, long from, long to) {
    store.guard().checkStructural();
    for (long at = from; at < to; ) {
      at = applyOne(buffer, at);
    }
  }

  @Override
  public String name() {
    return "commands";
  }

  @Override
  public void trim() {
    buffers.forEach(CommandBuffer::trim);
  }

  @Override
  public void close() {
    buffers.forEach(CommandBuffer::close);
  }

  int nextBatch() {
    return batches.incrementAndGet() & Entities.LAST_GENERATION;
  }

  void forget(CommandBuffer buffer) {
    buffers.remove(buffer);
  }

  /** Returns the position after the command. */
  private long applyOne(CommandBuffer buffer, long at) {
    NativeBuffer bytes = buffer.bytes();
    Op op = Op.ofCode(bytes.getInt(at));
    long named = bytes.getLong(at + Long.BYTES);
    long operand = readItems(buffer, at + Op.HEADER_BYTES, bytes.getInt(at + Integer.BYTES));
    boolean hasOperand = op.operand != Op.Operand.ABSENT;
    long next = hasOperand ? operand + Op.OPERAND_BYTES : operand;
    long namedOther = hasOperand ? bytes.getLong(operand) : Entities.NONE;
    int object = hasOperand ? bytes.getInt(operand + Long.BYTES) : Op.NO_VALUE;
    long other = buffer.resolve(namedOther);
    long entity = buffer.resolve(named);
    if (op != Op.SPAWN && !store.isAlive(entity)) {
      skip(op, entity);
      return next;
    }
    if (op.operand == Op.Operand.ENTITY && !store.isAlive(other)) {
      skip(op, other);
      return next;
    }
    switch (op) {
      case SPAWN -> buffer.resolved(named, spawner.spawn(bundle));
      case DESPAWN -> editor.despawn(entity);
      case PUT -> editor.put(entity, bundle);
      case SET -> editor.set(entity, bundle.type(0), bundle.resolve(0));
      case REMOVE -> editor.remove(entity, bundle.type(0));
      case SPAWN_CHILD -> buffer.resolved(namedOther, graph.spawnChild(entity, bundle));
      case COPY -> buffer.resolved(namedOther, trees.copy(entity, bundle));
      case INSTANTIATE -> buffer.resolved(namedOther, trees.instantiate(entity, bundle));
      case LINK -> graph.link(entity, (Relation) buffer.object(object), other);
      case UNLINK -> graph.unlink(entity, (Relation) buffer.object(object), other);
      case UNLINK_ALL -> graph.unlinkAll(entity, (Relation) buffer.object(object));
      case INSERT_BEFORE -> graph.insertBefore(entity, other);
      case SET_NAME -> graph.setName(entity, (String) buffer.object(object));
      case REMOVE_NAME -> graph.removeName(entity);
      case DISABLE_TREE -> trees.tag(entity, Disabled.class, true);
      case ENABLE_TREE -> trees.tag(entity, Disabled.class, false);
      case MAKE_PREFAB -> trees.tag(entity, Prefab.class, true);
    }
    return next;
  }

  private long readItems(CommandBuffer buffer, long at, int count) {
    NativeBuffer bytes = buffer.bytes();
    bundle.clear();
    for (int item = 0; item < count; item++) {
      CommandType type = buffer.type(bytes.getInt(at));
      int object = bytes.getInt(at + Integer.BYTES);
      at += Op.ITEM_HEADER_BYTES;
      if (type.stored == null) {
        type.stored = store.types().of(type.type);
      }
      StoredType stored = type.stored;
      if (object == Op.ARCHETYPE_DEFAULTS) {
        bundle.addArchetypeDefaults(stored);
      } else if (object == Op.INLINE) {
        for (int offset : type.entityOffsets) {
          bytes.setLong(at + offset, buffer.resolve(bytes.getLong(at + offset)));
        }
        while (packed.size() <= item) {
          packed.add(new PackedValue());
        }
        bundle.add(stored, packed.get(item).at(bytes.memory(), at));
        at += type.paddedBytes;
      } else {
        bundle.add(stored, object == Op.NO_VALUE ? null : buffer.object(object));
      }
    }
    return at;
  }

  private void skip(Op op, long entity) {
    if (strict) {
      throw WorldError.DEAD_ENTITY.exception(
          "A deferred %s is for entity %s, which is not alive by then. Check it first, or turn off strict commands."
              .formatted(op.call, Entities.format(entity)));
    }
    skipped++;
  }
}
