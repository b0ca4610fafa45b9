package dev.gatun.internal.change;

import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.CallCache;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A world's {@link ValueWriter} for each type. Only the thread that changes the world uses it. */
public final class ValueWriters {
  private final EntityStore store;
  private final CallCache<ValueWriter> byValue = new CallCache<>();
  private @Nullable ValueWriter[] byId = {};

  public ValueWriters(EntityStore store) {
    this.store = store;
  }

  /** A refused load gives the ids of its types back, so the type is compared. */
  @SuppressWarnings("ReferenceEquality")
  ValueWriter of(StoredType type) {
    ValueWriter known = type.id() < byId.length ? byId[type.id()] : null;
    return known != null && known.type == type ? known : add(type);
  }

  /** Returns that of a value, or of a class or type that names one. */
  ValueWriter ofValue(Object component) {
    ValueWriter known = byValue.getOne(component);
    return known != null
        ? known
        : byValue.put(new Object[] {component}, of(store.types().ofValue(component)));
  }

  private ValueWriter add(StoredType type) {
    if (type.id() >= byId.length) {
      byId = Arrays.copyOf(byId, 2 * type.id() + 1);
    }
    ValueWriter writer = new ValueWriter(store, type);
    byId[type.id()] = writer;
    return writer;
  }
}
