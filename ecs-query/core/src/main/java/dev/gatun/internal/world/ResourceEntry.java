package dev.gatun.internal.world;

import dev.gatun.component.Resource;
import dev.gatun.error.GatunException;
import dev.gatun.error.StateError;
import dev.gatun.error.WorldError;
import dev.gatun.internal.state.Origin;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.state.object.FormerNames;
import dev.gatun.internal.state.object.Mismatches;
import dev.gatun.internal.state.object.ObjectHash;
import dev.gatun.internal.state.object.ObjectValues;
import dev.gatun.internal.state.object.Tree;
import dev.gatun.internal.type.DescriptorLoader;
import dev.gatun.memory.bits.Hashes;
import dev.gatun.spi.ResourceDescriptor;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds one resource, or nothing. The entry of a subtype shows its marked type's, if that fits. */
public final class ResourceEntry<T> {
  private final Resources owner;
  private final ObjectValues objects;
  private final Class<T> type;
  private final ResourceEntry<?> home;
  private final @Nullable ResourceDescriptor<?> descriptor;
  private @Nullable Object value;

  /** What stands for the value until the program asks for it. */
  private volatile @Nullable SavedResource saved;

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

  ResourceEntry(
      Resources owner, ObjectValues objects, Class<T> type, @Nullable ResourceEntry<?> home) {
    this.owner = owner;
    this.objects = objects;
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
    ResourceEntry<?> holder = home;
    if (holder.saved != null) {
      holder.readSaved();
    }
    if (holder.unread) {
      holder.unread = false;
    }
    Object found = holder.value;
    return type.isInstance(found) ? type.cast(found) : null;
  }

  /** Returns the resource, or throws an error that names the system, if one asks. */
  public T get(@Nullable String system) {
    T found = find();
    if (found == null) {
      throw system == null ? missing("The caller") : missing("The system " + system).blame(system);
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

  /** Returns the entry that holds the value: that of the marked type, or else this one. */
  ResourceEntry<?> home() {
    return home;
  }

  /** Returns the value without counting as a read, or null while a saved one stands for it. */
  @Nullable Object peek() {
    return saved == null ? value : null;
  }

  /** Replaces the value without counting as a read or a write. */
  void swap(Object equivalent) {
    value = equivalent;
  }

  void replace(@Nullable Object replacement) {
    value = replacement;
    unread = false;
    replaced = true;
    written = true;
    if (saved != null) {
      saved = null;
    }
  }

  void adopt(SavedResource entry) {
    if (!home.isTransient() && !home.replaced && !(isSubtype() && entry.value() == null)) {
      home.saved = forHome(entry);
    }
  }

  /** The default counts as nothing, as every world has it, whether or not anyone has asked. */
  long hash() {
    SavedResource entry = saved;
    Object held = value;
    if (entry != null) {
      return entry.hash(objects);
    } else if (isTransient() || (held == null && !hasDefault)) {
      return 0;
    }
    long hash = held == null ? 0 : ObjectHash.of(objects, held, type);
    return held != null && isDefault(hash) ? 0 : Hashes.mix(hash, FormerNames.nameOf(type));
  }

  void save(StateBuffer out) {
    SavedResource entry = saved;
    Object held = value;
    if (entry != null) {
      entry.save(out);
      return;
    } else if (isTransient()) {
      return;
    }
    Class<?> actual = held == null ? type : ObjectValues.classOf(held);
    // Asking for a subtype is what lets a world save it, and read it.
    Class<?> asked =
        actual != type && ResourceKeys.of(actual) == type ? owner.entry(actual).type : type;
    if (out.isPortable()) {
      out.putObject(FormerNames.nameOf(type));
      out.putObject(held == null ? null : objects.toTree(held, type));
      out.putLong(0);
    } else {
      out.putObject(asked);
      out.putObject(held == null ? null : objects.freeze(held, type, out.origin().sharing()));
    }
  }

  void draft(@Nullable Object frozen, Origin origin) {
    draft = frozen == null ? null : objects.thaw(frozen, type, origin, origin.sharing());
    drafted = !ObjectValues.isTransient(type);
  }

  /** Drafts what a file held under this type's name. With no origin, the value stays unread. */
  void draftSaved(SavedResource entry, @Nullable Origin origin) {
    Class<?> rival = home.draftedAs;
    if (isSubtype() ? entry.value() == null : rival != null) {
      return;
    } else if (rival != null && origin != null) {
      origin.lost(
          "%s and %s are now one resource, %s, so the first is dropped. Mark each of them @Resource."
              .formatted(rival.getName(), type.getName(), home.type.getName()));
    }
    SavedResource whole = forHome(entry);
    Tree tree = whole.value();
    if (origin == null || (tree != null && objects.unknownSubtype(tree, home.type) != null)) {
      home.draft = whole;
      home.drafted = !ObjectValues.isTransient(home.type);
    } else {
      home.draft(tree, origin);
    }
    home.draftedAs = isSubtype() ? type : null;
  }

  /** A resource that the restored state lacks goes back to its default. */
  void draftDefaultIfAbsent() {
    if (!drafted && !isTransient()) {
      draft = newDefault();
      drafted = true;
    }
  }

  void dropDraft() {
    draft = null;
    drafted = false;
    draftedAs = null;
  }

  void takeDraft() {
    if (drafted) {
      replace(draft instanceof SavedResource ? null : draft);
      if (draft instanceof SavedResource entry) {
        saved = entry;
      }
    }
    replaced = false;
  }

  private boolean isSubtype() {
    return home.type != type;
  }

  /** Format 1 holds an object of a subtype under that type's name. */
  private SavedResource forHome(SavedResource entry) {
    Tree tree = entry.value();
    return !isSubtype() || tree == null
        ? entry
        : new SavedResource(
            FormerNames.nameOf(home.type), tree.named(entry.name()), entry.lossesAccepted());
  }

  private void readSaved() {
    synchronized (owner) {
      SavedResource entry = saved;
      if (entry != null) {
        value = entry.read(objects, type);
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

  private boolean isDefault(long hash) {
    Object unchanged;
    synchronized (owner) {
      unchanged = pristine == null && hasDefault ? newDefault() : pristine;
      pristine = unchanged;
    }
    try {
      return unchanged != null && ObjectHash.of(objects, unchanged, type) == hash;
    } catch (GatunException unreadable) {
      // The value could be read, so it is not this.
      return false;
    }
  }

  /** A resource as a file had it. A null value stands for one that was removed. */
  record SavedResource(String name, @Nullable Tree value, boolean lossesAccepted) {
    void save(StateBuffer out) {
      if (out.isPortable()) {
        out.putObject(name);
        out.putObject(value);
        out.putLong(0);
      } else {
        out.putObject(this);
        out.putObject(null);
      }
    }

    long hash(ObjectValues objects) {
      return value == null ? 0 : Hashes.mix(ObjectHash.of(objects, value, Tree.class), name);
    }

    /** Returns the value as an object of the type, or throws if that would lose some of it. */
    @Nullable Object read(ObjectValues objects, Class<?> type) {
      if (value == null) {
        return null;
      }
      String subtype = objects.unknownSubtype(value, type);
      if (subtype != null) {
        throw StateError.NO_CODEC.exception(
            "The resource %s was saved as a %s, which this world has not met. Set its codec or ask for that class first, or replace it with setResource."
                .formatted(type.getName(), subtype));
      }
      Set<String> losses = new LinkedHashSet<>();
      Object read = objects.thaw(value, type, losses::add);
      if (!losses.isEmpty() && !lossesAccepted) {
        throw StateError.LOSSY_RESOURCE.exception(
            "The saved resource %s cannot be read whole, and stays as it was saved:\n  %s\nMend these, or load with acceptLosses(), or replace it with setResource."
                .formatted(type.getName(), String.join("\n  ", losses)));
      }
      losses.forEach(Mismatches.LOGGED::lost);
      return read;
    }
  }
}
