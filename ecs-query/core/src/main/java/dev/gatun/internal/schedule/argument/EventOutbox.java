package dev.gatun.internal.schedule.argument;

import dev.gatun.component.ComponentType;
import dev.gatun.event.Events;
import dev.gatun.internal.event.EventEncoder;
import dev.gatun.internal.event.Ring;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** One thread's events of one type, which reach their queue when the system ends. */
public final class EventOutbox implements Outbox, Events.Writer<Object> {
  private final Ring ring;
  private final AccessScope scope;
  private final NativeBuffer pending;
  private final EventEncoder encoder;
  private final long bytes;
  private long count;

  public EventOutbox(ComponentType<?> type, Ring ring, Budget budget, AccessScope scope) {
    this.ring = ring;
    this.scope = scope;
    this.pending = new NativeBuffer(budget, ring.name());
    this.encoder = new EventEncoder(type);
    this.bytes = type.layout().byteSize();
  }

  @Override
  public void send(Object event) {
    scope.checkConfined();
    encoder.check(event);
    pending.reserve((count + 1) * bytes);
    encoder.write(event, pending.memory(), count * bytes);
    count++;
  }

  @Override
  public void reserve(long records) {
    ring.reserve(records);
  }

  @Override
  public long position() {
    return count;
  }

  @Override
  public @Nullable Throwable deliver(long from, long to, @Nullable Throwable failure) {
    for (long event = from; event < to; event++) {
      long offset = ring.append();
      MemorySegment.copy(pending.memory(), event * bytes, ring.memory(), offset, bytes);
    }
    return failure;
  }

  @Override
  public void clear() {
    count = 0;
  }

  @Override
  public void close() {
    pending.close();
  }
}
