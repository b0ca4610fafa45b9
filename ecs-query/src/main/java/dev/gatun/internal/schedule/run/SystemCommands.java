package dev.gatun.internal.schedule.run;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.command.CommandBuffer;
import dev.gatun.internal.plain.ObjectValues;
import dev.gatun.internal.schedule.argument.CommandOutbox;
import dev.gatun.internal.schedule.model.Access;
import dev.gatun.internal.schedule.model.Use;
import dev.gatun.internal.storage.Failures;
import dev.gatun.internal.value.EntityFields;
import dev.gatun.internal.world.Resources;
import dev.gatun.internal.world.WorldCore;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** The commands of all threads of one system, and where it may have put their provisional ids. */
final class SystemCommands {
  private final Channel channel;
  private final LongUnaryOperator realIds;

  /** Whether an id can leave the commands, as through what a lambda captures. */
  private final boolean mayStoreIds;

  /** The resources with entity fields that it writes. */
  private final List<Resources.Slot<?>> resources;

  private boolean spawned;

  SystemCommands(Channel channel, Access access, WorldCore core) {
    List<Use> writes = access.uses().stream().filter(Use::writes).toList();
    this.channel = channel;
    this.realIds = core.applier()::realId;
    this.mayStoreIds =
        access.isExclusive()
            || access.definition().body.descriptor() == null
            || writes.stream().anyMatch(SystemCommands::mayTakeId);
    this.resources =
        writes.stream()
            .filter(use -> use.kind() == Use.Kind.RESOURCE)
            .map(use -> (Class<?>) use.subject())
            .filter(type -> type.isRecord() && ObjectValues.mayHoldIds(type))
            .<Resources.Slot<?>>map(core.resources()::slot)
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
    Throwable failure = null;
    try {
      channel.deliver();
    } catch (RuntimeException | Error e) {
      failure = e;
    }
    for (int i = 0; spawned && i < resources.size(); i++) {
      try {
        replaceIds(resources.get(i));
      } catch (RuntimeException e) {
        failure = Failures.join(failure, e);
      }
    }
    spawned = false;
    Failures.rethrow(failure);
  }

  @SuppressWarnings("ReferenceEquality")
  private <T> void replaceIds(Resources.Slot<T> slot) {
    // The result of a reduction holds no provisional id, and must stay unread.
    T value = slot.isUnread() ? null : slot.find();
    Object replaced = value == null ? null : ObjectValues.replaceIds(value, realIds);
    if (replaced != value) {
      slot.set(slot.type().cast(replaced));
    }
  }

  /** Whatever is neither a component nor an event may pass an id on to a later system. */
  private static boolean mayTakeId(Use write) {
    if (!(write.subject() instanceof ComponentType<?> type)) {
      return true;
    }
    return !type.isEvent()
        && (EntityFields.offsetsOf(type).length > 0 || EntityFields.mayBeOnHeap(type));
  }
}
