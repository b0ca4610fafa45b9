package dev.gatun.internal.event;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.StructCursor;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.Storage;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;

/**
 * The changes that observers have yet to hear of, oldest first and off the heap. Each is an entity,
 * the number of its observers, its place in a chain, and the value as a C struct.
 *
 * <p>They are outside the world's budget, since a despawn is how a full world gets memory back.
 */
final class WaitingChanges implements AutoCloseable {
  private static final int AUDIENCE = 8;
  private static final int CHAIN = 12;
  private static final int VALUE = 16;

  /** The room that stays for the next time, once all are heard. */
  private static final long KEPT_BYTES = 4 << 20;

  private final NativeBuffer bytes;
  private final StructCursor cursor = new StructCursor();

  /** The values of heap components. */
  private ArrayDeque<Object> objects = new ArrayDeque<>();

  private long head;
  private long tail;
  private long added;
  private long removed;

  WaitingChanges(Budget budget) {
    this.bytes = new NativeBuffer(budget.unlimited(), "observer calls");
  }

  /** Returns how many there ever were, which is the number of the next. */
  long added() {
    return added;
  }

  /** Returns the number of the oldest. */
  long removed() {
    return removed;
  }

  long size() {
    return added - removed;
  }

  void add(long entity, int audience, int chain, ComponentType<?> type, ComponentCursor value) {
    long size = sizeOf(type);
    if (tail + size > bytes.byteSize() && head > 0 && head >= tail - head) {
      MemorySegment.copy(bytes.memory(), head, bytes.memory(), 0, tail - head);
      tail -= head;
      head = 0;
    }
    bytes.reserve(tail + size);
    bytes.setLong(tail, entity);
    bytes.setInt(tail + AUDIENCE, audience);
    bytes.setInt(tail + CHAIN, chain);
    if (type.storage() == Storage.HEAP) {
      objects.add(value.object());
    } else {
      Values.readInto(type, value, bytes.memory(), tail + VALUE);
    }
    tail += size;
    added++;
  }

  long entity() {
    return bytes.getLong(head);
  }

  int audience() {
    return bytes.getInt(head + AUDIENCE);
  }

  int chain() {
    return bytes.getInt(head + CHAIN);
  }

  /** Makes the oldest one's value. A record's constructor may refuse it. */
  <T> T value(ComponentType<T> type) {
    return type.storage() == Storage.HEAP
        ? type.valueClass().cast(objects.getFirst())
        : Values.read(type, cursor.at(type, bytes.memory(), head + VALUE));
  }

  /** Removes the oldest, which is of this type. */
  void remove(ComponentType<?> type) {
    if (type.storage() == Storage.HEAP) {
      objects.removeFirst();
    }
    head += sizeOf(type);
    if (++removed < added) {
      return;
    }
    head = 0;
    tail = 0;
    if (bytes.byteSize() > KEPT_BYTES) {
      close();
    }
  }

  /** Drops all, and frees the memory. It can be used again. */
  @Override
  public void close() {
    removed = added;
    head = 0;
    tail = 0;
    objects = new ArrayDeque<>();
    bytes.close();
  }

  private static long sizeOf(ComponentType<?> type) {
    return VALUE + ((type.layout().byteSize() + 7L) & -8);
  }
}
