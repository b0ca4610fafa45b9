package dev.gatun.internal.world;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.Resource;
import dev.gatun.internal.state.Origin;
import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.state.object.FormerNames;
import dev.gatun.internal.state.object.ObjectValues;
import dev.gatun.internal.state.object.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A world's resources: at most one object for each class. A type that is marked {@link Resource}
 * shares its one object with its subtypes.
 *
 * <p>A file names classes but cannot load them. So a saved resource waits, and is saved again,
 * until the program asks for a class of its name. As asking can make an entry or read a saved
 * value, and many threads may ask at once, both happen under this object's monitor.
 */
public final class Resources implements SavedState {
  private final ObjectValues objects;
  private final Map<Class<?>, ResourceEntry<?>> byType = new ConcurrentHashMap<>();

  /** The entries by their present and former names. */
  private final Map<String, ResourceEntry<?>> byName = new HashMap<>();

  /** The entries that hold a value, and so none of a subtype. */
  private final List<ResourceEntry<?>> entries = new ArrayList<>();

  private final ResourceIds ids = new ResourceIds();
  private final Map<String, SavedResource> waiting = new LinkedHashMap<>();
  private final List<SavedResource> draftWaiting = new ArrayList<>();

  Resources(ObjectValues objects) {
    this.objects = objects;
  }

  ResourceIds ids() {
    return ids;
  }

  /** Returns the class under which a world keeps a resource of this class. */
  public static Class<?> keyOf(Class<?> type) {
    return ResourceKeys.of(type);
  }

  /** Makes an object the resource of its own class, or of the marked type that it extends. */
  public void put(Object resource) {
    entry(ResourceKeys.classOf(requireNonNull(resource, "The resource is null")))
        .home()
        .replace(resource);
  }

  /** Returns the lasting place of a resource. It starts with the type's default, if it has one. */
  @SuppressWarnings("unchecked")
  public <T> ResourceEntry<T> entry(Class<T> type) {
    ResourceEntry<?> entry = byType.get(type);
    return (ResourceEntry<T>) (entry != null ? entry : newEntry(type));
  }

  @Override
  public String name() {
    return "resources";
  }

  @Override
  public long hash() {
    List<ResourceEntry<?>> used;
    List<SavedResource> unread;
    synchronized (this) {
      used = List.copyOf(entries);
      unread = List.copyOf(waiting.values());
    }
    return used.stream().mapToLong(ResourceEntry::hash).sum()
        + unread.stream().mapToLong(saved -> saved.hash(objects)).sum();
  }

  @Override
  public synchronized void save(StateBuffer out) {
    for (int i = 0; i < entries.size(); i++) {
      entries.get(i).save(out);
    }
    if (!waiting.isEmpty()) {
      waiting.values().forEach(saved -> saved.save(out));
    }
  }

  @Override
  public void prepare(StateBuffer in) {
    abandon();
    while (in.hasObjects()) {
      Object key = in.getObject();
      Object frozen = in.getObject();
      if (key instanceof Class<?> type) {
        entry(type).home().draft(frozen, in.origin());
      } else if (key instanceof SavedResource saved) {
        prepare(saved, byName.get(saved.name()), null);
      } else {
        in.check(key instanceof String && (frozen == null || frozen instanceof Tree));
        // Format 1 has a hash here, of which the value's own takes the place.
        var _ = in.getLong();
        String name = (String) requireNonNull(key);
        SavedResource saved = new SavedResource(name, (Tree) frozen, in.origin().acceptsLosses());
        prepare(saved, named(name, in.origin()), in.origin());
      }
    }
    for (int i = 0; i < entries.size(); i++) {
      entries.get(i).draftDefaultIfAbsent();
    }
  }

  @Override
  public void restore(StateBuffer in) {
    for (int i = 0; i < entries.size(); i++) {
      entries.get(i).takeDraft();
    }
    waiting.clear();
    for (int i = 0; i < draftWaiting.size(); i++) {
      waiting.put(draftWaiting.get(i).name(), draftWaiting.get(i));
    }
    abandon();
  }

  @Override
  public void abandon() {
    for (int i = 0; i < entries.size(); i++) {
      entries.get(i).dropDraft();
    }
    draftWaiting.clear();
  }

  @Override
  public void close() {
    entries.forEach(entry -> entry.replace(null));
    waiting.clear();
  }

  private synchronized ResourceEntry<?> newEntry(Class<?> type) {
    ResourceEntry<?> entry = byType.get(type);
    if (entry != null) {
      return entry;
    }
    Class<?> key = keyOf(type);
    entry = new ResourceEntry<>(this, objects, type, key == type ? null : entry(key));
    if (key == type) {
      entries.add(entry);
      ids.follow(entry);
    } else {
      objects.addSubtype(type);
    }
    List<String> names = new ArrayList<>(FormerNames.ofType(type));
    names.addFirst(FormerNames.nameOf(type));
    for (String name : names) {
      byName.putIfAbsent(name, entry);
    }
    byName.put(names.getFirst(), entry);
    String saved = names.stream().filter(waiting::containsKey).findFirst().orElse(null);
    if (saved != null) {
      entry.adopt(requireNonNull(waiting.remove(saved)));
    }
    byType.put(type, entry);
    return entry;
  }

  private @Nullable ResourceEntry<?> named(String name, Origin origin) {
    ResourceEntry<?> entry = byName.get(name);
    Class<?> type = entry == null ? origin.resource(name) : null;
    if (entry == null && type == null) {
      type = objects.subtypeNamed(name, Object.class);
      type = type == null || keyOf(type) == type ? null : type;
    }
    return type == null ? entry : entry(type);
  }

  private void prepare(
      SavedResource saved, @Nullable ResourceEntry<?> entry, @Nullable Origin origin) {
    if (entry == null) {
      draftWaiting.add(saved);
    } else {
      entry.draftSaved(saved, origin);
    }
  }
}
