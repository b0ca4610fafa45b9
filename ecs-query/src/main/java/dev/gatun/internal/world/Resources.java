package dev.gatun.internal.world;

import dev.gatun.component.Resource;
import dev.gatun.component.Transient;
import dev.gatun.entity.WorldError;
import dev.gatun.internal.storage.SavedState;
import dev.gatun.internal.type.DescriptorLoader;
import dev.gatun.internal.value.ObjectHash;
import dev.gatun.memory.bits.Hashes;
import dev.gatun.spi.ResourceDescriptor;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A world's resources: at most one object for each class. */
public final class Resources implements SavedState {
  private final Map<Class<?>, Slot<?>> slots = new LinkedHashMap<>();

  /** Returns the lasting place of a resource. It starts with the type's default, if it has one. */
  @SuppressWarnings("unchecked")
  public <T> Slot<T> slot(Class<T> type) {
    Slot<T> slot = (Slot<T>) slots.get(type);
    if (slot == null) {
      slot = new Slot<>(type);
      if (type.isAnnotationPresent(Resource.class)) {
        ResourceDescriptor<?> descriptor = DescriptorLoader.find(type, ResourceDescriptor.class);
        slot.set(descriptor == null ? null : type.cast(descriptor.newDefault()));
      }
      slots.put(type, slot);
    }
    return slot;
  }

  public Collection<Slot<?>> slots() {
    return slots.values();
  }

  @Override
  public String name() {
    return "resources";
  }

  /** Covers records. Other objects may change in ways that the world cannot see. */
  @Override
  public long hash() {
    long sum = 0;
    for (Slot<?> slot : slots.values()) {
      if (slot.find() instanceof Record value
          && !value.getClass().isAnnotationPresent(Transient.class)) {
        sum += ObjectHash.mix(Hashes.mix(0, slot.type().getName()), value);
      }
    }
    return sum;
  }

  @Override
  public void close() {
    slots.values().forEach(slot -> slot.set(null));
  }

  /** Holds one resource, or nothing. */
  public static final class Slot<T> {
    private final Class<T> type;
    private @Nullable T value;

    private Slot(Class<T> type) {
      this.type = type;
    }

    public Class<T> type() {
      return type;
    }

    public @Nullable T find() {
      return value;
    }

    /** Returns the resource, or throws an error that starts with {@code asker}. */
    public T get(String asker) {
      if (value == null) {
        throw WorldError.MISSING_RESOURCE.exception(
            "%s needs the resource %s, and the world has none. Call world.putResource first, or give it a @Default."
                .formatted(asker, type.getName()));
      }
      return value;
    }

    public void set(@Nullable T replacement) {
      value = replacement;
    }
  }
}
