package dev.gatun.internal.state.object;

import java.lang.reflect.Type;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What one capture has made of each object, or one restore of each node. With it, a mutable object
 * that several places share under one declared type comes back as one object.
 */
public final class SharedObjects {
  private @Nullable IdentityHashMap<Object, Made> made;

  private record Made(Type type, Object result, @Nullable Made asOtherType) {}

  /** Ends the capture or the restore. */
  public void clear() {
    made = null;
  }

  @Nullable Object find(Object source, Type type) {
    Made known = made == null ? null : made.get(source);
    while (known != null && !known.type().equals(type)) {
      known = known.asOtherType();
    }
    return known == null ? null : known.result();
  }

  void put(Object source, Type type, Object result) {
    if (made == null) {
      made = new IdentityHashMap<>();
    }
    made.put(source, new Made(type, result, made.get(source)));
  }
}
