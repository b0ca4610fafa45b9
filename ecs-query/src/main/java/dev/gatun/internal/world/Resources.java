package dev.gatun.internal.world;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.Resource;
import dev.gatun.error.WorldError;
import dev.gatun.internal.plain.FormerNames;
import dev.gatun.internal.plain.ObjectValues;
import dev.gatun.internal.plain.Tree;
import dev.gatun.internal.state.Origin;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.storage.SavedState;
import dev.gatun.internal.type.DescriptorLoader;
import dev.gatun.internal.value.ObjectHash;
import dev.gatun.memory.bits.Hashes;
import dev.gatun.spi.ResourceDescriptor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A world's resources: at most one object for each class.
 *
 * <p>A file names classes but cannot load them. So a saved resource waits, and is saved again,
 * until the program asks for a class of its name.
 */
public final class Resources implements SavedState {
  private final ObjectValues objects;
  private final Map<Class<?>, Slot<?>> byType = new HashMap<>();
  private final List<Slot<?>> slots = new ArrayList<>();
  private final List<Waiting> waiting = new ArrayList<>();
  private final List<Waiting> draftWaiting = new ArrayList<>();

  /** A null value stands for a resource that was removed. */
  private record Waiting(String name, long hash, @Nullable Tree value) {}

  Resources(ObjectValues objects) {
    this.objects = objects;
  }

  /** Returns the lasting place of a resource. It starts with the type's default, if it has one. */
  @SuppressWarnings("unchecked")
  public <T> Slot<T> slot(Class<T> type) {
    Slot<T> slot = (Slot<T>) byType.get(type);
    if (slot == null) {
      slot = new Slot<>(type);
      claim(slot);
      byType.put(type, slot);
      slots.add(slot);
    }
    return slot;
  }

  public Collection<Slot<?>> slots() {
    return slots;
  }

  @Override
  public String name() {
    return "resources";
  }

  /** Covers records. Other objects may change in ways that the world cannot see. */
  @Override
  public long hash() {
    return slots.stream().mapToLong(Slot::hash).sum()
        + waiting.stream().mapToLong(Waiting::hash).sum();
  }

  @Override
  public void save(StateBuffer out) {
    for (int i = 0; i < slots.size(); i++) {
      Slot<?> slot = slots.get(i);
      Object value = slot.value;
      if (slot.isTransient()) {
        continue;
      }
      if (out.isPortable()) {
        out.putObject(FormerNames.nameOf(slot.type));
        out.putObject(value == null ? null : objects.toTree(value, slot.type));
        out.putLong(slot.hash());
      } else {
        out.putObject(slot.type);
        out.putObject(value == null ? null : objects.freeze(value, slot.type));
      }
    }
    for (int i = 0; i < waiting.size(); i++) {
      out.putObject(waiting.get(i).name());
      out.putObject(waiting.get(i).value());
      out.putLong(waiting.get(i).hash());
    }
  }

  @Override
  public void prepare(StateBuffer in) {
    abandon();
    while (in.hasObjects()) {
      Object key = in.getObject();
      Object frozen = in.getObject();
      Slot<?> slot;
      if (key instanceof Class<?> type) {
        slot = slot(type);
      } else {
        in.check(key instanceof String && (frozen == null || frozen instanceof Tree));
        Waiting saved = new Waiting((String) requireNonNull(key), in.getLong(), (Tree) frozen);
        slot = named(saved.name(), in.origin());
        if (slot == null) {
          draftWaiting.add(saved);
          continue;
        }
      }
      slot.draft = frozen == null ? null : objects.thaw(frozen, slot.type, in.origin());
      slot.drafted = !ObjectValues.isTransient(slot.type);
    }
    for (int i = 0; i < slots.size(); i++) {
      Slot<?> slot = slots.get(i);
      if (!slot.drafted && !slot.isTransient()) {
        slot.draft = slot.newDefault();
        slot.drafted = true;
      }
    }
  }

  @Override
  public void restore(StateBuffer in) {
    for (int i = 0; i < slots.size(); i++) {
      slots.get(i).takeDraft();
    }
    waiting.clear();
    for (int i = 0; i < draftWaiting.size(); i++) {
      waiting.add(draftWaiting.get(i));
    }
    abandon();
  }

  @Override
  public void abandon() {
    for (int i = 0; i < slots.size(); i++) {
      slots.get(i).draft = null;
      slots.get(i).drafted = false;
    }
    draftWaiting.clear();
  }

  @Override
  public void close() {
    slots.forEach(slot -> slot.set(null));
  }

  private @Nullable Slot<?> named(String name, Origin origin) {
    for (Slot<?> slot : slots) {
      if (FormerNames.isOrWas(slot.type, name)) {
        return slot;
      }
    }
    Class<?> type = origin.resource(name);
    return type == null ? null : slot(type);
  }

  private <T> void claim(Slot<T> slot) {
    for (int i = 0; i < waiting.size(); i++) {
      if (FormerNames.isOrWas(slot.type, waiting.get(i).name())) {
        Tree saved = waiting.get(i).value();
        if (!slot.isTransient()) {
          slot.set(
              saved == null ? null : slot.type.cast(objects.thaw(saved, slot.type, Origin.MEMORY)));
        }
        waiting.remove(i);
        return;
      }
    }
  }

  /** Holds one resource, or nothing. */
  public static final class Slot<T> {
    private final Class<T> type;
    private final @Nullable ResourceDescriptor<?> descriptor;
    private final long defaultHash;
    private @Nullable T value;

    /** What the restore in progress will put here. */
    private @Nullable Object draft;

    private boolean drafted;

    private Slot(Class<T> type) {
      this.type = type;
      this.descriptor =
          type.isAnnotationPresent(Resource.class)
              ? DescriptorLoader.find(type, ResourceDescriptor.class)
              : null;
      this.value = newDefault();
      this.defaultHash = valueHash();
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
            "%s needs the resource %s, and the world has none. Call world.setResource first, or give it a @Default."
                .formatted(asker, type.getName()));
      }
      return value;
    }

    public void set(@Nullable T replacement) {
      value = replacement;
    }

    private @Nullable T newDefault() {
      return descriptor == null ? null : type.cast(descriptor.newDefault());
    }

    private boolean isTransient() {
      return ObjectValues.isTransient(type)
          || (value != null && ObjectValues.isTransient(value.getClass()));
    }

    /** The default counts as nothing, as every world has it, whether or not anyone has asked. */
    private long hash() {
      return valueHash() - defaultHash;
    }

    private long valueHash() {
      return (value instanceof Record || value instanceof Enum) && !isTransient()
          ? ObjectHash.mix(Hashes.mix(0, type.getName()), value)
          : 0;
    }

    private void takeDraft() {
      if (drafted) {
        value = type.cast(draft);
      }
    }
  }
}
