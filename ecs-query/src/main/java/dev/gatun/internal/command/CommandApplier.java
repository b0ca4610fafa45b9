package dev.gatun.internal.command;

import dev.gatun.component.Disabled;
import dev.gatun.component.Prefab;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.error.RelationError;
import dev.gatun.error.WorldError;
import dev.gatun.internal.event.Observers;
import dev.gatun.internal.relation.EntityGraph;
import dev.gatun.internal.relation.TreeEditor;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.state.UnsavedState;
import dev.gatun.internal.storage.Bundle;
import dev.gatun.internal.storage.Editor;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.Failures;
import dev.gatun.internal.storage.Spawner;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.PackedValue;
import dev.gatun.internal.value.Permit;
import dev.gatun.memory.Entities;
import dev.gatun.memory.block.NativeBuffer;
import dev.gatun.relation.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes a world's command buffers, and applies them through the same code as direct calls. A
 * command that is impossible by then is skipped. Any other failure, an observer's too, is thrown
 * once the other commands are applied.
 */
public final class CommandApplier implements UnsavedState {
  /** The refusals that depend on what happened after the command was recorded. */
  private static final Set<ErrorCode> IMPOSSIBLE =
      Set.of(
          WorldError.DEAD_ENTITY,
          WorldError.MISSING_COMPONENT,
          WorldError.PROMISED_COMPONENT,
          RelationError.CYCLE,
          RelationError.DESPAWN_REFUSED,
          RelationError.NAME_TAKEN,
          RelationError.NOT_A_PREFAB,
          RelationError.NO_PARENT);

  private final EntityStore store;
  private final Spawner spawner;
  private final Editor editor;
  private final EntityGraph graph;
  private final TreeEditor trees;
  private final Observers observers;
  private final ProvisionalIds ids;
  private final boolean strict;
  private final Bundle bundle;
  private final List<PackedValue> packed = new ArrayList<>();
  private final Set<CommandBuffer> buffers = ConcurrentHashMap.newKeySet();
  private long skipped;
  private boolean flushing;

  public CommandApplier(
      EntityStore store,
      Spawner spawner,
      Editor editor,
      EntityGraph graph,
      TreeEditor trees,
      Observers observers,
      StoredInResources resources,
      boolean strict) {
    this.store = store;
    this.spawner = spawner;
    this.editor = editor;
    this.graph = graph;
    this.trees = trees;
    this.observers = observers;
    this.ids = new ProvisionalIds(store, resources);
    this.strict = strict;
    this.bundle = new Bundle(store.types());
  }

  /** Returns a buffer that the world frees, unless its owner does so sooner. Thread-safe. */
  public CommandBuffer newBuffer(Permit permit) {
    CommandBuffer buffer =
        new CommandBuffer(
            this, ids, store.budget(), permit, permit.equals(store) ? store.guard() : null);
    buffers.add(buffer);
    return buffer;
  }

  /** Returns how many commands were skipped because they were impossible by then. */
  public long skipped() {
    return skipped;
  }

  /** Says that values of a heap component may have been given a provisional id in place. */
  public void searchForIdsIn(StoredType heapType) {
    ids.stored().includeUnstamped(heapType);
  }

  /** Says so of every heap component and resource. */
  public void searchForIdsEverywhere() {
    ids.stored().includeAllUnstamped();
  }

  /** Applies and clears the world's own buffer, with what observers add to it meanwhile. */
  public void flush(CommandBuffer own) {
    flush(own, false);
  }

  /**
   * Ends a barrier, at which the systems' commands were applied: applies the world's own, and ends
   * all provisional ids.
   */
  public void endBarrier(CommandBuffer own) {
    if (own.position() > 0 || ids.anyOpen()) {
      flush(own, true);
    } else {
      ids.markSettled();
    }
  }

  /**
   * Applies a system's commands between two positions. The caller clears the buffer.
   *
   * @return the earlier failure, joined with new ones, which the caller throws after the rest
   * @throws GatunException if the world is strict and a command is impossible
   */
  public @Nullable Throwable apply(
      CommandBuffer buffer, long from, long to, @Nullable Throwable failure) {
    try (var _ = store.guard().structuralChange()) {
      ids.search(true);
      return applyAll(buffer, from, to, failure);
    }
  }

  @Override
  public String name() {
    return "commands";
  }

  @Override
  public void restore(StateBuffer in) {
    ids.restored();
  }

  @Override
  public void trim() {
    buffers.forEach(CommandBuffer::trim);
  }

  @Override
  public void close() {
    buffers.forEach(CommandBuffer::close);
  }

  void forget(CommandBuffer buffer) {
    buffers.remove(buffer);
  }

  private void flush(CommandBuffer own, boolean atBarrier) {
    store.guard().checkStructural();
    if (flushing) {
      // An observer has flushed or ticked, and the outer flush gets to the rest.
      Failures.rethrow(ids.end(false, atBarrier, null));
      return;
    }
    flushing = true;
    Throwable failure;
    try {
      ids.search(false);
      failure = applyAll(own, 0, Long.MAX_VALUE, null);
    } catch (RuntimeException | Error e) {
      failure = e;
    } finally {
      flushing = false;
      own.clear();
    }
    Failures.rethrow(store.guard().isClosed() ? failure : ids.end(true, atBarrier, failure));
  }

  /**
   * Observers are held back during each command. So its id is resolved before they run, and what
   * they throw is not taken for its refusal.
   */
  private @Nullable Throwable applyAll(
      CommandBuffer buffer, long from, long to, @Nullable Throwable failure) {
    boolean held = observers.hold(true);
    try {
      for (long at = from; at < Math.min(to, buffer.position()); ) {
        long next = buffer.endOf(at);
        try {
          applyOne(buffer, at, next);
        } catch (RuntimeException | Error e) {
          failure = refused(e, failure);
        }
        failure = observers.haveWaitingCalls() ? callObservers(failure) : failure;
        at = next;
      }
      return failure;
    } finally {
      observers.hold(held);
    }
  }

  private @Nullable Throwable callObservers(@Nullable Throwable failure) {
    observers.hold(false);
    try {
      store.settle();
      return failure;
    } catch (RuntimeException | Error e) {
      return Failures.join(failure, e);
    } finally {
      observers.hold(true);
    }
  }

  private void applyOne(CommandBuffer buffer, long at, long end) {
    NativeBuffer bytes = buffer.bytes();
    Op op = Op.ofCode(bytes.getInt(at));
    long named = bytes.getLong(at + Long.BYTES);
    boolean hasOperand = op.operand != Op.Operand.ABSENT;
    long itemsEnd = hasOperand ? end - Op.OPERAND_BYTES : end;
    long namedOther = hasOperand ? bytes.getLong(itemsEnd) : Entities.NONE;
    int object = hasOperand ? bytes.getInt(itemsEnd + Long.BYTES) : Op.NO_VALUE;
    long other = ids.resolve(namedOther, buffer.spawns());
    long entity = ids.resolve(named, buffer.spawns());
    if (op != Op.SPAWN && !store.isAlive(entity)) {
      skipForDead(op, entity);
      made(buffer, op, named, namedOther, Entities.NONE);
      return;
    } else if (op.operand == Op.Operand.ENTITY && !store.isAlive(other)) {
      skipForDead(op, other);
      return;
    }
    readItems(buffer, at + Op.HEADER_BYTES, itemsEnd);
    long made = Entities.NONE;
    try {
      switch (op) {
        case SPAWN -> made = spawner.spawn(bundle);
        case DESPAWN -> editor.despawn(entity);
        case PUT -> editor.put(entity, bundle);
        case SET -> set(entity);
        case REMOVE -> editor.remove(entity, bundle.type(0));
        case SPAWN_CHILD -> made = graph.spawnChild(entity, bundle);
        case COPY -> made = trees.copy(entity, bundle);
        case INSTANTIATE -> made = trees.instantiate(entity, bundle);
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
    } finally {
      made(buffer, op, named, namedOther, made);
    }
  }

  private void made(CommandBuffer buffer, Op op, long named, long namedOther, long entity) {
    if (op == Op.SPAWN || op.operand == Op.Operand.RESULT) {
      ids.applied(buffer.spawns(), op == Op.SPAWN ? named : namedOther, entity);
    }
  }

  /** A component that has gone is common enough to be spared an exception. */
  private void set(long entity) {
    StoredType type = bundle.type(0);
    Editor.checkNotArchetype(type);
    if (strict || store.has(entity, type)) {
      editor.set(entity, type, bundle.resolve(0));
    } else {
      skipped++;
    }
  }

  private void skipForDead(Op op, long entity) {
    if (strict) {
      throw WorldError.DEAD_ENTITY.exception(
          "A deferred %s is for entity %s, which is not alive by then. Check it first, or turn off strict commands."
              .formatted(op.call, Entities.format(entity)));
    }
    skipped++;
  }

  /** Returns the failure to throw later. A strict world stops at an impossible command. */
  private @Nullable Throwable refused(Throwable thrown, @Nullable Throwable failure) {
    if (!(thrown instanceof GatunException refusal && IMPOSSIBLE.contains(refusal.code()))) {
      return Failures.join(failure, thrown);
    } else if (strict) {
      Failures.rethrow(Failures.join(failure, thrown));
    }
    skipped++;
    return failure;
  }

  private void readItems(CommandBuffer buffer, long at, long end) {
    NativeBuffer bytes = buffer.bytes();
    bundle.clear();
    for (int item = 0; at < end; item++) {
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
          bytes.setLong(at + offset, ids.resolve(bytes.getLong(at + offset), buffer.spawns()));
        }
        while (packed.size() <= item) {
          packed.add(new PackedValue());
        }
        bundle.add(stored, packed.get(item).at(bytes.memory(), at));
        at += type.paddedBytes;
      } else if (object == Op.NO_VALUE) {
        bundle.add(stored, null);
      } else {
        Object value = buffer.object(object);
        bundle.add(stored, type.mayHoldIdsOnHeap ? ids.resolveIn(value) : value);
      }
    }
  }
}
