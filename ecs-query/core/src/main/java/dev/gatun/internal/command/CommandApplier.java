package dev.gatun.internal.command;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.Disabled;
import dev.gatun.component.Prefab;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.error.RelationError;
import dev.gatun.error.WorldError;
import dev.gatun.internal.change.Batch;
import dev.gatun.internal.change.Bundle;
import dev.gatun.internal.change.Editor;
import dev.gatun.internal.change.Spawner;
import dev.gatun.internal.command.ProvisionalIds.StoredInResources;
import dev.gatun.internal.event.Observers;
import dev.gatun.internal.relation.EntityGraph;
import dev.gatun.internal.relation.TreeEditor;
import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.Failures;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.memory.Entities;
import dev.gatun.relation.Relation;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes a world's command buffers, and applies them through the same code as direct calls, in
 * batches where it can. A command that is impossible by then is skipped. Any other failure, an
 * observer's too, is thrown once the other commands are applied.
 */
public final class CommandApplier implements SavedState.Unsaved {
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
  private final CommandReader reader;
  private final BatchApplier batches;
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
    this.reader = new CommandReader(store.types(), ids);
    this.batches = new BatchApplier(store, spawner, editor, ids, reader);
  }

  /** Returns a buffer that the world frees, unless its owner does so sooner. Thread-safe. */
  public CommandBuffer newBuffer(AccessScope scope) {
    CommandBuffer buffer =
        new CommandBuffer(
            this, ids, store.budget(), scope, scope.equals(store) ? store.guard() : null);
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

  /** Says that only this entity can have been given one, or with none that any can. */
  public void searchForIdsOnlyIn(long entity) {
    ids.stored().searchOnly(entity);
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

  /**
   * Runs the observers that wait, and then makes despawns that have waited. Returns what failed,
   * which costs no other entity its despawn.
   */
  public @Nullable Throwable apply(WaitingDespawns despawns) {
    int count = despawns.take();
    long[] entities = despawns.entities;
    boolean held = observers.hold(true);
    try (var _ = store.guard().structuralChange()) {
      Throwable failure = observers.haveWaitingCalls() ? callObservers(null) : null;
      for (int done = 0, applied = Batch.CAPACITY; done < count; done += applied) {
        // As with commands, it reads only about as far ahead as the last batch got.
        int most = Math.min(count - done, Math.min(2 * applied, Batch.CAPACITY));
        applied = 1;
        try {
          if (store.isAlive(entities[done])) {
            applied = batches.despawn(despawns, done, most);
          } else {
            skipForDead(Op.DESPAWN, entities[done]);
          }
        } catch (RuntimeException | Error e) {
          failure = refused(e, failure);
        }
        failure = observers.haveWaitingCalls() ? callObservers(failure) : failure;
      }
      for (long entity : despawns.dead) {
        try {
          skipForDead(Op.DESPAWN, entity);
        } catch (RuntimeException | Error e) {
          failure = refused(e, failure);
        }
      }
      return failure;
    } finally {
      despawns.dead.clear();
      observers.hold(held);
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
      for (long at = from, end; at < (end = Math.min(to, buffer.position())); ) {
        CommandLayout layout = buffer.layoutAt(at);
        int applied = 0;
        try {
          applied = batches.apply(buffer, layout, at, end);
          if (applied == 0) {
            applyOne(buffer, layout, at);
          }
        } catch (RuntimeException | Error e) {
          failure = refused(e, failure);
        }
        failure = observers.haveWaitingCalls() ? callObservers(failure) : failure;
        at += (long) Math.max(applied, 1) * layout.bytes;
      }
      return failure;
    } finally {
      observers.hold(held);
    }
  }

  private @Nullable Throwable callObservers(@Nullable Throwable failure) {
    observers.hold(false);
    try {
      store.runDeferred();
      return failure;
    } catch (RuntimeException | Error e) {
      return Failures.join(failure, e);
    } finally {
      observers.hold(true);
    }
  }

  private void applyOne(CommandBuffer buffer, CommandLayout layout, long at) {
    Op op = layout.op;
    long entity = reader.entity(buffer, at);
    long operand =
        op.operand == Op.Operand.ABSENT
            ? Entities.NONE
            : buffer.bytes().getLong(at + layout.operand);
    long made = Entities.NONE;
    try {
      long other = ids.resolve(operand, buffer.spawns());
      if (op != Op.SPAWN && !store.isAlive(entity)) {
        skipForDead(op, entity);
      } else if (op.operand == Op.Operand.ENTITY && !store.isAlive(other)) {
        skipForDead(op, other);
      } else {
        reader.resolveFields(buffer, layout, at);
        made = call(buffer, layout, at, entity, other);
      }
    } finally {
      if (op == Op.SPAWN || op.operand == Op.Operand.RESULT) {
        long provisional =
            op == Op.SPAWN ? buffer.bytes().getLong(at + CommandLayout.ENTITY) : operand;
        ids.applied(buffer.spawns(), provisional, made);
      }
    }
  }

  /** Makes the call that a command stands for, and returns the entity that it made, or none. */
  private long call(CommandBuffer buffer, CommandLayout layout, long at, long entity, long other) {
    long made = Entities.NONE;
    if (layout.op == Op.COPY || layout.op == Op.INSTANTIATE) {
      ids.copying();
    }
    switch (layout.op) {
      case SPAWN -> made = spawner.spawn(reader.payloads(buffer, layout, at, bundle));
      case DESPAWN -> editor.despawn(entity);
      case PUT -> put(buffer, layout, at, entity);
      case SET -> set(buffer, layout, at, entity);
      case REMOVE -> editor.remove(entity, reader.type(layout, 0));
      case SPAWN_CHILD ->
          made = graph.spawnChild(entity, reader.payloads(buffer, layout, at, bundle));
      case COPY -> made = trees.copy(entity, reader.payloads(buffer, layout, at, bundle));
      case INSTANTIATE ->
          made = trees.instantiate(entity, reader.payloads(buffer, layout, at, bundle));
      case LINK -> graph.link(entity, (Relation) reader.object(buffer, layout, at), other);
      case UNLINK -> graph.unlink(entity, (Relation) reader.object(buffer, layout, at), other);
      case UNLINK_ALL -> graph.unlinkAll(entity, (Relation) reader.object(buffer, layout, at));
      case INSERT_BEFORE -> graph.insertBefore(entity, other);
      case SET_NAME -> graph.setName(entity, (String) reader.object(buffer, layout, at));
      case REMOVE_NAME -> graph.removeName(entity);
      case DISABLE_TREE -> trees.tag(entity, Disabled.class, true);
      case ENABLE_TREE -> trees.tag(entity, Disabled.class, false);
      case MAKE_PREFAB -> trees.tag(entity, Prefab.class, true);
    }
    return made;
  }

  private void put(CommandBuffer buffer, CommandLayout layout, long at, long entity) {
    StoredType type = reader.type(layout, 0);
    if (type.isArchetypeTag()) {
      editor.put(entity, reader.payloads(buffer, layout, at, bundle));
    } else {
      editor.put(entity, type, reader.value(buffer, layout, at, 0));
    }
  }

  /** A component that has gone is common enough to be spared an exception. */
  private void set(CommandBuffer buffer, CommandLayout layout, long at, long entity) {
    StoredType type = reader.type(layout, 0);
    Editor.checkNotArchetype(type);
    if (strict || store.has(entity, type)) {
      editor.set(entity, type, requireNonNull(reader.value(buffer, layout, at, 0)));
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
}
