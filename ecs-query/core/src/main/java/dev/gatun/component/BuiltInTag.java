package dev.gatun.component;

import dev.gatun.memory.Layout;
import dev.gatun.memory.Storage;
import dev.gatun.spi.ComponentDescriptor;
import dev.gatun.spi.Cursor;
import dev.gatun.spi.Locator;
import dev.gatun.spi.ViewKind;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** The descriptor of a tag that the engine declares itself, and that has no views. */
final class BuiltInTag<T> extends ComponentDescriptor<T> {
  private final T value;

  private BuiltInTag(Class<T> type, T value) {
    super(CONTRACT, MethodHandles.publicLookup(), type, Layout.EMPTY, Storage.SPLIT);
    this.value = value;
  }

  static @Nullable ComponentDescriptor<?> of(Class<?> type) {
    if (type == Disabled.class) {
      return new BuiltInTag<>(Disabled.class, new Disabled());
    }
    return type == Prefab.class ? new BuiltInTag<>(Prefab.class, new Prefab()) : null;
  }

  @Override
  public long fingerprint() {
    return Layout.EMPTY.fingerprint();
  }

  @Override
  public T read(Cursor cursor) {
    return value;
  }

  @Override
  public void write(Cursor cursor, T value) {}

  @Override
  public Object newView(ViewKind kind, Cursor cursor) {
    throw new AssertionError("No view class names a built-in tag");
  }

  @Override
  public Object newLookup(boolean mutable, Locator locator) {
    throw new AssertionError("No view class names a built-in tag");
  }
}
