package dev.gatun.internal.event;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Ref;
import dev.gatun.error.WorldError;
import dev.gatun.event.Events;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.StructCursor;
import dev.gatun.internal.value.Values;
import dev.gatun.internal.value.ViewType;
import dev.gatun.spi.ViewKind;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Reads events of one type. */
public final class EventReader<T> extends RingReader implements Events.Reader<T> {
  private final ComponentType<T> type;
  private final StructCursor struct = new StructCursor();

  /** The current event, which a later send may overwrite in the ring. It goes with the reader. */
  private @Nullable MemorySegment copy;

  private @Nullable Object view;

  EventReader(ComponentType<T> type, Ring ring, AccessScope scope) {
    super(ring, scope);
    this.type = type;
  }

  @Override
  public ComponentType<T> type() {
    return type;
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
      return;
    }
    if (copy == null) {
      copy = Arena.ofAuto().allocate(type.layout().byteSize(), Long.BYTES);
    }
    MemorySegment.copy(ring().memory(), offset, copy, 0, copy.byteSize());
    var _ = struct.at(type, copy, 0);
  }
}
