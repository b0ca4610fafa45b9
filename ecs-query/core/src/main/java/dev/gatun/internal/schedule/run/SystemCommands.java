package dev.gatun.internal.schedule.run;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.command.CommandApplier;
import dev.gatun.internal.command.CommandBuffer;
import dev.gatun.internal.schedule.argument.Outbox;
import dev.gatun.internal.schedule.model.Access;
import dev.gatun.internal.schedule.model.Use;
import dev.gatun.internal.state.object.ObjectValues;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.EntityFields;
import dev.gatun.internal.world.ResourceEntry;
import dev.gatun.internal.world.WorldCore;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands of all threads of one system, and where it may have put their provisional ids. */
final class SystemCommands {
  private final Channel channel;
  private final CommandApplier applier;
  private final boolean exclusive;

  /** Whether an id can leave the commands, as through what a lambda captures. */
  private final boolean mayStoreIds;

  /** The resources with entity fields that it writes. */
  private final List<ResourceEntry<?>> resources;

  /** The heap components with entity fields that it writes, perhaps through a reading view. */
  private final List<StoredType> heapTypes;

  private boolean spawned;

  SystemCommands(Channel channel, Access access, WorldCore core) {
    List<Use> writes = access.uses().stream().filter(Use::writes).toList();
    this.channel = channel;
    this.applier = core.applier();
    this.exclusive = access.definition().body.takesWorld();
    this.heapTypes =
        writes.stream()
            .filter(use -> use.kind() == Use.Kind.COMPONENT)
            .<ComponentType<?>>map(use -> (ComponentType<?>) use.subject())
            .filter(EntityFields::mayBeOnHeap)
            .map(type -> core.store().types().of(type))
            .toList();
    this.mayStoreIds =
        exclusive
            || access.definition().body.descriptor() == null
            || writes.stream().anyMatch(SystemCommands::mayTakeId);
    this.resources =
        writes.stream()
            .filter(use -> use.kind() == Use.Kind.RESOURCE)
            .map(use -> (Class<?>) use.subject())
            .filter(type -> type.isRecord() && ObjectValues.mayHoldIds(type))
            .<ResourceEntry<?>>map(core.resources()::entry)
            .toList();
  }

  /** Comes after each run, also one that failed. */
  void endRun() {
    for (int i = 0; i < channel.outboxes().size(); i++) {
      CommandBuffer buffer = ((CommandOutbox) channel.outboxes().get(i)).buffer();
      spawned |= buffer.hasSpawns();
      if (!mayStoreIds) {
        buffer.skipSearchForIds();
      }
    }
  }

  boolean isEmpty() {
    return !spawned && channel.isEmpty();
  }

  /** Applies the commands, and then throws the first failure. */
  void apply() {
    if (spawned) {
      spawned = false;
      noteWritesInPlace();
    }
    channel.deliver();
  }

  /** Does so in the middle of a run on one thread, and ends its provisional ids. */
  void applyNow(CommandBuffer worlds) {
    channel.begin(1);
    channel.record(0, channel.outboxes().getFirst(), 0);
    endRun();
    try {
      apply();
    } finally {
      applier.endBarrier(worlds);
    }
  }

  /** Returns the buffer of a system that has one thread. */
  CommandBuffer buffer() {
    return ((CommandOutbox) channel.outboxes().getFirst()).buffer();
  }

  private void noteWritesInPlace() {
    if (exclusive) {
      applier.searchForIdsEverywhere();
    }
    for (int i = 0; i < heapTypes.size(); i++) {
      applier.searchForIdsIn(heapTypes.get(i));
    }
    for (int i = 0; i < resources.size(); i++) {
      resources.get(i).markWritten();
    }
  }

  /** Whatever is neither a component nor an event may pass an id on to a later system. */
  private static boolean mayTakeId(Use write) {
    if (!(write.subject() instanceof ComponentType<?> type)) {
      return write.kind() != Use.Kind.CLAIMS;
    }
    return !type.isEvent()
        && (EntityFields.offsetsOf(type).length > 0 || EntityFields.mayBeOnHeap(type));
  }

  /** One thread's commands. */
  public record CommandOutbox(CommandApplier applier, CommandBuffer buffer) implements Outbox {
    @Override
    public long position() {
      return buffer.position();
    }

    @Override
    public @Nullable Throwable deliver(long from, long to, @Nullable Throwable failure) {
      return applier.apply(buffer, from, to, failure);
    }

    @Override
    public void clear() {
      buffer.clear();
    }

    @Override
    public void close() {
      buffer.close();
    }
  }
}
