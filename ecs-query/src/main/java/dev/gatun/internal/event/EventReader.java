package dev.gatun.internal.event;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Ref;
import dev.gatun.error.WorldError;
import dev.gatun.event.Events;
import dev.gatun.internal.value.Permit;
import dev.gatun.internal.value.StructCursor;
import dev.gatun.internal.value.Values;
import dev.gatun.internal.value.ViewType;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import dev.gatun.spi.ViewKind;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Reads events of one type. */
public final class EventReader<T> extends RingReader implements Events.Reader<T> {
  private final ComponentType<T> type;
  private final StructCursor struct = new StructCursor();

  /** The current event, which a later send may overwrite in the ring. */
  private final NativeBuffer copy;

  private @Nullable Object view;

  EventReader(ComponentType<T> type, Ring ring, Permit permit, Budget budget) {
    super(ring, permit, ring.oldestUnread());
    this.type = type;
    this.copy = new NativeBuffer(budget, ring.name());
    copy.reserve(type.layout().byteSize());
  }

  @Override
  public T get() {
    checkCurrent();
    return Values.read(type, struct.cursor());
  }

  @Override
  public <V extends Ref<T>> V view(Class<V> viewClass) {
    if (!viewClass.isInstance(view)) {
      ViewType viewType = ViewType.of(viewClass);
      if (viewType.kind() != ViewKind.REF) {
        throw WorldError.UNDECLARED_ACCESS.exception(
            "A reader cannot change events. Use %sRef.".formatted(type));
      }
      view = viewType.newView(struct.cursor());
    }
    return requireNonNull(viewClass.cast(view));
  }

  @Override
  void moved(long offset) {
    if (offset < 0) {
      struct.cursor().pointer().release();
    } else {
      MemorySegment.copy(ring().memory(), offset, copy.memory(), 0, type.layout().byteSize());
      var _ = struct.at(type, copy.memory(), 0);
    }
  }

  @Override
  void free() {
    copy.close();
  }
}
