package dev.gatun.internal.world;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.Resource;
import dev.gatun.error.GatunException;
import dev.gatun.error.StateError;
import dev.gatun.error.WorldError;
import dev.gatun.internal.plain.FormerNames;
import dev.gatun.internal.plain.Mismatches;
import dev.gatun.internal.plain.ObjectHash;
import dev.gatun.internal.plain.ObjectValues;
import dev.gatun.internal.plain.Tree;
import dev.gatun.internal.state.Origin;
import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.type.DescriptorLoader;
import dev.gatun.memory.bits.Hashes;
import dev.gatun.spi.ResourceDescriptor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A world's resources: at most one object for each class. A type that is marked {@link Resource}
 * shares its one object with its subtypes.
 *
 * <p>A file names classes but cannot load them. So a saved resource waits, and is saved again,
 * until the program asks for a class of its name. As asking can make a slot or read a saved value,
 * and many threads may ask at once, both happen under this object's monitor.
 */
public final class Resources implements SavedState {
  private final ObjectValues objects;
  private final Map<Class<?>, Slot<?>> byType = new ConcurrentHashMap<>();

  /** The slots by their present and former names. */
  private final Map<String, Slot<?>> byName = new HashMap<>();

  /** The slots that hold a value, and so none of a subtype. */
  private final List<Slot<?>> slots = new ArrayList<>();

  private final ResourceIds ids = new ResourceIds();
  private final Map<String, Saved> waiting = new LinkedHashMap<>();
  private final List<Saved> draftWaiting = new ArrayList<>();

  /** A resource as a file had it. A null value stands for one that was removed. */
  record Saved(String name, @Nullable Tree value, boolean lossesAccepted) {}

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
    slot(ResourceKeys.classOf(requireNonNull(resource, "The resource is null")))
        .home
        .replace(resource);
  }

  /** Returns the lasting place of a resource. It starts with the type's default, if it has one. */
  @SuppressWarnings("unchecked")
  public <T> Slot<T> slot(Class<T> type) {
    Slot<?> slot = byType.get(type);
    return (Slot<T>) (slot != null ? slot : newSlot(type));
  }

  @Override
  public String name() {
    return "resources";
  }

  @Override
  public long hash() {
    List<Slot<?>> used;
    List<Saved> unread;
    synchronized (this) {
      used = List.copyOf(slots);
      unread = List.copyOf(waiting.values());
    }
    return used.stream().mapToLong(Slot::hash).sum()
        + unread.stream().mapToLong(this::hashOf).sum();
  }

  @Override
  public synchronized void save(StateBuffer out) {
    for (int i = 0; i < slots.size(); i++) {
      slots.get(i).save(out);
    }
    if (!waiting.isEmpty()) {
      waiting.values().forEach(saved -> save(saved, out));
    }
  }

  @Override
  public void prepare(StateBuffer in) {
    abandon();
    while (in.hasObjects()) {
      Object key = in.getObject();
      Object frozen = in.getObject();
      if (key instanceof Class<?> type) {
        slot(type).home.draft(frozen, in.origin());
      } else if (key instanceof Saved saved) {
        prepare(saved, byName.get(saved.name()), null);
      } else {
        in.check(key instanceof String && (frozen == null || frozen instanceof Tree));
        // Format 1 has a hash here, of which the value's own takes the place.
        var _ = in.getLong();
        String name = (String) requireNonNull(key);
        Saved saved = new Saved(name, (Tree) frozen, in.origin().acceptsLosses());
        prepare(saved, named(name, in.origin()), in.origin());
      }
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
      waiting.put(draftWaiting.get(i).name(), draftWaiting.get(i));
    }
    abandon();
  }

  @Override
  public void abandon() {
    for (int i = 0; i < slots.size(); i++) {
      Slot<?> slot = slots.get(i);
      slot.draft = null;
      slot.drafted = false;
      slot.draftedAs = null;
    }
    draftWaiting.clear();
  }

  @Override
  public void close() {
    slots.forEach(slot -> slot.replace(null));
    waiting.clear();
  }

  private synchronized Slot<?> newSlot(Class<?> type) {
    Slot<?> slot = byType.get(type);
    if (slot != null) {
      return slot;
    }
    Class<?> key = keyOf(type);
    slot = new Slot<>(this, type, key == type ? null : slot(key));
    if (key == type) {
      slots.add(slot);
      ids.follow(slot);
    } else {
      objects.addSubtype(type);
    }
    List<String> names = new ArrayList<>(FormerNames.ofType(type));
    names.addFirst(FormerNames.nameOf(type));
    for (String name : names) {
      byName.putIfAbsent(name, slot);
    }
    byName.put(names.getFirst(), slot);
    String saved = names.stream().filter(waiting::containsKey).findFirst().orElse(null);
    if (saved != null) {
      slot.adopt(requireNonNull(waiting.remove(saved)));
    }
    byType.put(type, slot);
    return slot;
  }

  private @Nullable Slot<?> named(String name, Origin origin) {
    Slot<?> slot = byName.get(name);
    Class<?> type = slot == null ? origin.resource(name) : null;
    if (slot == null && type == null) {
      type = objects.subtypeNamed(name, Object.class);
      type = type == null || keyOf(type) == type ? null : type;
    }
    return type == null ? slot : slot(type);
  }

  /** With no origin, the value stays unread. */
  private void prepare(Saved saved, @Nullable Slot<?> slot, @Nullable Origin origin) {
    if (slot == null) {
      draftWaiting.add(saved);
      return;
    }
    Slot<?> home = slot.home;
    Class<?> rival = home.draftedAs;
    if (slot.isSubtype() ? saved.value() == null : rival != null) {
      return;
    } else if (rival != null && origin != null) {
      origin.lost(
          "%s and %s are now one resource, %s, so the first is dropped. Mark each of them @Resource."
              .formatted(rival.getName(), slot.type.getName(), home.type.getName()));
    }
    Saved whole = slot.forHome(saved);
    Tree tree = whole.value();
    if (origin == null || (tree != null && objects.unknownSubtype(tree, home.type) != null)) {
      home.draft = whole;
      home.drafted = !ObjectValues.isTransient(home.type);
    } else {
      home.draft(tree, origin);
    }
    home.draftedAs = slot.isSubtype() ? slot.type : null;
  }

  private static void save(Saved saved, StateBuffer out) {
    if (out.isPortable()) {
      out.putObject(saved.name());
      out.putObject(saved.value());
      out.putLong(0);
    } else {
      out.putObject(saved);
      out.putObject(null);
    }
  }

  private long hashOf(Saved saved) {
    Tree tree = saved.value();
    return tree == null ? 0 : Hashes.mix(ObjectHash.of(objects, tree, Tree.class), saved.name());
  }

  /** Returns the saved value, or throws if that would lose some of it. */
  private @Nullable Object read(Tree tree, Class<?> type, boolean lossesAccepted) {
    String subtype = objects.unknownSubtype(tree, type);
    if (subtype != null) {
      throw StateError.NO_CODEC.exception(
          "The resource %s was saved as a %s, which this world has not met. Set its codec or ask for that class first, or replace it with setResource."
              .formatted(type.getName(), subtype));
    }
    Set<String> losses = new LinkedHashSet<>();
    Object value = objects.thaw(tree, type, losses::add);
    if (!losses.isEmpty() && !lossesAccepted) {
      throw StateError.LOSSY_RESOURCE.exception(
          "The saved resource %s cannot be read whole, and stays as it was saved:\n  %s\nMend these, or load with acceptLosses(), or replace it with setResource."
              .formatted(type.getName(), String.join("\n  ", losses)));
    }
    losses.forEach(Mismatches.LOGGED::lost);
    return value;
  }

  /**
   * Holds one resource, or nothing. The slot of a subtype shows its marked type's, if that fits.
   */
  public static final class Slot<T> {
    private final Resources owner;
    private final Class<T> type;
    private final Slot<?> home;
    private final @Nullable ResourceDescriptor<?> descriptor;
    private @Nullable Object value;

    /** What stands for the value until the program asks for it. */
    private volatile @Nullable Saved saved;

    /** A default that the program has never had, and so has not changed. */
    private @Nullable Object pristine;

    private final boolean hasDefault;
    private boolean unread;

    /** Whether it may have been given a provisional id since the last search for those. */
    boolean written;

    /** Whether the program has set it since the last restore. */
    private boolean replaced;

    /** What the restore in progress will put here, and the subtype that it was saved under. */
    private @Nullable Object draft;

    private @Nullable Class<?> draftedAs;
    private boolean drafted;

    private Slot(Resources owner, Class<T> type, @Nullable Slot<?> home) {
      this.owner = owner;
      this.type = type;
      this.home = home == null ? this : home;
      this.descriptor =
          type.isAnnotationPresent(Resource.class)
              ? DescriptorLoader.find(type, ResourceDescriptor.class)
              : null;
      Object first = newDefault();
      this.value = first;
      this.hasDefault = first != null;
      this.pristine = first != null && ObjectValues.isImmutable(first.getClass()) ? first : null;
    }

    public Class<T> type() {
      return type;
    }

    /** Returns the resource or null. It throws if a saved value cannot be read whole. */
    public @Nullable T find() {
      Slot<?> holder = home;
      if (holder.saved != null) {
        holder.readSaved();
      }
      if (holder.unread) {
        holder.unread = false;
      }
      Object found = holder.value;
      return type.isInstance(found) ? type.cast(found) : null;
    }

    /** Returns the resource, or throws an error that starts with {@code asker}. */
    public T get(String asker) {
      T found = find();
      if (found == null) {
        throw missing(asker);
      }
      return found;
    }

    /** Replaces the resource. Null removes it, unless it is of another subtype. */
    public void set(@Nullable T replacement) {
      if (replacement != null || !isSubtype() || find() != null) {
        home.replace(replacement);
      }
    }

    /** Sets the result of a reduction, which is unread until the program next asks for it. */
    public void publish(T result) {
      set(result);
      home.unread = true;
    }

    public boolean isUnread() {
      return home.unread;
    }

    /** Notes that its value may have been changed in place. */
    public void markWritten() {
      home.written = true;
    }

    /** Returns the value without counting as a read, or null while a saved one stands for it. */
    @Nullable Object peek() {
      return saved == null ? value : null;
    }

    /** Replaces the value without counting as a read or a write. */
    void swap(Object equivalent) {
      value = equivalent;
    }

    private void replace(@Nullable Object replacement) {
      value = replacement;
      unread = false;
      replaced = true;
      written = true;
      if (saved != null) {
        saved = null;
      }
    }

    private boolean isSubtype() {
      return home.type != type;
    }

    /** Format 1 holds an object of a subtype under that type's name. */
    private Saved forHome(Saved entry) {
      Tree tree = entry.value();
      return !isSubtype() || tree == null
          ? entry
          : new Saved(
              FormerNames.nameOf(home.type), tree.named(entry.name()), entry.lossesAccepted());
    }

    private void adopt(Saved entry) {
      if (!home.isTransient() && !home.replaced && !(isSubtype() && entry.value() == null)) {
        home.saved = forHome(entry);
      }
    }

    private void readSaved() {
      synchronized (owner) {
        Saved entry = saved;
        if (entry != null) {
          Tree tree = entry.value();
          value = tree == null ? null : owner.read(tree, type, entry.lossesAccepted());
          saved = null;
        }
      }
    }

    private GatunException missing(String asker) {
      Object held = home.value;
      return WorldError.MISSING_RESOURCE.exception(
          held != null
              ? "%s needs the resource %s, and the world's %s is a %s. Ask for that, or call world.setResource first."
                  .formatted(
                      asker, type.getName(), home.type.getSimpleName(), held.getClass().getName())
              : "%s needs the resource %s, and the world has none. Call world.setResource first, or give it a @Default."
                  .formatted(asker, type.getName()));
    }

    private @Nullable Object newDefault() {
      Object made = descriptor == null ? null : descriptor.newDefault();
      return made == null ? null : ObjectValues.copyOfDefault(made);
    }

    private boolean isTransient() {
      return ObjectValues.isTransient(type)
          || (value != null && ObjectValues.isTransient(value.getClass()));
    }

    /** The default counts as nothing, as every world has it, whether or not anyone has asked. */
    private long hash() {
      Saved entry = saved;
      Object held = value;
      if (entry != null) {
        return owner.hashOf(entry);
      } else if (isTransient() || (held == null && !hasDefault)) {
        return 0;
      }
      long hash = held == null ? 0 : ObjectHash.of(owner.objects, held, type);
      return held != null && isDefault(hash) ? 0 : Hashes.mix(hash, FormerNames.nameOf(type));
    }

    private boolean isDefault(long hash) {
      Object unchanged;
      synchronized (owner) {
        unchanged = pristine == null && hasDefault ? newDefault() : pristine;
        pristine = unchanged;
      }
      try {
        return unchanged != null && ObjectHash.of(owner.objects, unchanged, type) == hash;
      } catch (GatunException unreadable) {
        // The value could be read, so it is not this.
        return false;
      }
    }

    private void save(StateBuffer out) {
      Saved entry = saved;
      Object held = value;
      if (entry != null) {
        Resources.save(entry, out);
        return;
      } else if (isTransient()) {
        return;
      }
      Class<?> actual = held == null ? type : ObjectValues.classOf(held);
      // Asking for a subtype is what lets a world save it, and read it.
      Class<?> asked = actual != type && keyOf(actual) == type ? owner.slot(actual).type : type;
      if (out.isPortable()) {
        out.putObject(FormerNames.nameOf(type));
        out.putObject(held == null ? null : owner.objects.toTree(held, type));
        out.putLong(0);
      } else {
        out.putObject(asked);
        out.putObject(
            held == null ? null : owner.objects.freeze(held, type, out.origin().sharing()));
      }
    }

    private void draft(@Nullable Object frozen, Origin origin) {
      draft = frozen == null ? null : owner.objects.thaw(frozen, type, origin, origin.sharing());
      drafted = !ObjectValues.isTransient(type);
    }

    private void takeDraft() {
      if (drafted) {
        replace(draft instanceof Saved ? null : draft);
        if (draft instanceof Saved entry) {
          saved = entry;
        }
      }
      replaced = false;
    }
  }
}
