package dev.gatun.internal.schedule.argument;

import dev.gatun.component.ComponentType;
import dev.gatun.error.WorldError;
import dev.gatun.event.Events;
import dev.gatun.internal.event.EventQueues;
import dev.gatun.internal.event.Ring;
import dev.gatun.internal.value.Permit;
import dev.gatun.internal.value.StructCursor;
import dev.gatun.memory.Entities;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;

/** One thread's events of one type, which reach their queue when the system ends. */
public final class EventOutbox implements Outbox, Events.Writer<Object> {
  private final ComponentType<?> type;
  private final Ring ring;
  private final Permit permit;
  private final NativeBuffer staged;
  private final StructCursor cursor = new StructCursor();
  private final long bytes;
  private final int[] entityOffsets;
  private long count;

  public EventOutbox(ComponentType<?> type, Ring ring, Budget budget, Permit permit) {
    this.type = type;
    this.ring = ring;
    this.permit = permit;
    this.staged = new NativeBuffer(budget, ring.name());
    this.bytes = type.layout().byteSize();
    this.entityOffsets =
        type.layout().fields().stream()
            .filter(field -> field.type() == FieldType.ENTITY)
            .flatMapToInt(field ->
                IntStream.range(0, field.length()).map(i -> field.offset() + i * Long.BYTES))
            .toArray();
  }

  @Override
  public void send(Object event) {
    permit.check();
    EventQueues.checkEvent(type, event);
    staged.reserve((count + 1) * bytes);
    cursor.write(type, event, staged.memory(), count * bytes);
    for (int offset : entityOffsets) {
      checkReal(staged.getLong(count * bytes + offset));
    }
    count++;
  }

  @Override
  public long position() {
    return count;
  }

  @Override
  public void deliver(long from, long to) {
    for (long event = from; event < to; event++) {
      long offset = ring.append();
      MemorySegment.copy(staged.memory(), event * bytes, ring.memory(), offset, bytes);
    }
  }

  @Override
  public void clear() {
    count = 0;
  }

  @Override
  public void close() {
    staged.close();
  }

  /** A provisional id means nothing to a reader, and its bits depend on threads. */
  private void checkReal(long entity) {
    if (Entities.isProvisional(entity)) {
      throw WorldError.FOREIGN_PROVISIONAL_ID.exception(
          "A %s event holds entity %s, which is not spawned yet. Send it from a later system that filters for added components."
              .formatted(type, Entities.format(entity)));
    }
  }
}
