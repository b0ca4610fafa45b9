package dev.gatun.internal.change;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ArchetypeType;
import dev.gatun.error.WorldError;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.storage.TypeTable;
import dev.gatun.internal.value.ArchetypeRecords;
import dev.gatun.internal.value.Values;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The checked components that one call gives an entity. Once {@linkplain Editor#plan planned}, it
 * also says what the entity gains and loses, and by which transition. It is then cleared for the
 * next call, so that a call allocates nothing.
 */
public final class Bundle {
  /** In place of a value, it takes the component away. */
  public static final Object REMOVAL = new Object();

  /** So many types are searched one by one. */
  private static final int FEW = 16;

  private final TypeTable typeTable;

  /** The ids of the types after those. */
  private final BitSet laterIds = new BitSet(0);

  /** For each type, whether the entity has it already. */
  boolean[] had = new boolean[8];

  @Nullable Transition transition;
  @Nullable StoredType archetypeTag;
  private StoredType[] types = new StoredType[8];
  private @Nullable Object[] values = new Object[8];
  private @Nullable Object[] flattened = new Object[8];
  private boolean keepsOptionalParts;
  private boolean reading;
  private int size;

  public Bundle(TypeTable typeTable) {
    this.typeTable = typeTable;
  }

  /** Returns it empty, or another if the call comes from the accessor of a record that it reads. */
  public Bundle clear() {
    if (reading) {
      return new Bundle(typeTable);
    }
    Arrays.fill(values, 0, size, null);
    if (size > FEW) {
      laterIds.clear();
    }
    size = 0;
    archetypeTag = null;
    keepsOptionalParts = false;
    return this;
  }

  /** Adds a value, an archetype's record, or a class or type that stands for its default. */
  public Bundle add(Object value) {
    StoredType type = typeTable.ofValue(value);
    if (Values.standsForDefault(value)) {
      return addDefault(type);
    }
    return type.isArchetypeTag() ? addArchetype(type, value) : add(type, value);
  }

  Bundle addDefault(StoredType type) {
    return type.isArchetypeTag() ? addArchetypeDefaults(type) : add(type, null);
  }

  public Bundle addAll(Object[] components) {
    for (Object component : components) {
      add(component);
    }
    return this;
  }

  /** Adds one component, or a bare archetype tag. A null value stands for the default. */
  public Bundle add(StoredType type, @Nullable Object value) {
    boolean isTag = type.isArchetypeTag() && value != REMOVAL;
    if (contains(type) || (isTag && archetypeTag != null)) {
      throw WorldError.DUPLICATE_COMPONENT.exception(
          "One entity is given %s after %s. Give each component once, and at most one archetype."
              .formatted(type, Arrays.asList(types).subList(0, size)));
    }
    if (value != null && value != REMOVAL) {
      read(type, value);
    }
    if (isTag) {
      archetypeTag = type;
    }
    if (size == types.length) {
      types = Arrays.copyOf(types, 2 * size);
      values = Arrays.copyOf(values, 2 * size);
      had = Arrays.copyOf(had, 2 * size);
    }
    if (size >= FEW) {
      laterIds.set(type.id());
    }
    types[size] = type;
    had[size] = false;
    values[size++] = value;
    return this;
  }

  public Bundle addArchetype(StoredType tag, Object record) {
    StoredType[] parts = tag.parts();
    if (flattened.length < parts.length) {
      flattened = new Object[parts.length];
    }
    read(tag, record);
    add(tag, null);
    for (int i = 0; i < parts.length; i++) {
      if (flattened[i] != null) {
        add(parts[i], flattened[i]);
      }
    }
    Arrays.fill(flattened, 0, parts.length, null);
    return this;
  }

  /** Adds an archetype with the defaults of the components that it promises. */
  public Bundle addArchetypeDefaults(StoredType tag) {
    add(tag, null);
    keepsOptionalParts = true;
    for (StoredType part : tag.parts()) {
      if (requireNonNull(tag.type().archetype()).promises(part.type())) {
        add(part, null);
      }
    }
    return this;
  }

  public int size() {
    return size;
  }

  public StoredType type(int index) {
    return types[index];
  }

  public boolean contains(StoredType type) {
    return (size > FEW && laterIds.get(type.id())) || placeOf(type, Math.min(size, FEW)) >= 0;
  }

  /** Returns the place of a type among the first {@code count}, or -1. */
  @SuppressWarnings("ReferenceEquality")
  int placeOf(StoredType type, int count) {
    int place = count - 1;
    while (place >= 0 && types[place] != type) {
      place--;
    }
    return place;
  }

  /**
   * Returns whether an entity that takes on the archetype keeps this part. A record says which of
   * its optional parts are absent, and a class says nothing about them.
   */
  boolean keeps(StoredType part) {
    return contains(part)
        || (keepsOptionalParts
            && Arrays.asList(requireNonNull(archetypeTag).parts()).contains(part));
  }

  /** Returns null for a default that is not made yet. */
  @Nullable Object value(int place) {
    return values[place];
  }

  Transition transition() {
    return requireNonNull(transition);
  }

  boolean gains(int place) {
    return values[place] != REMOVAL && !had[place];
  }

  boolean loses(int place) {
    return values[place] == REMOVAL && had[place];
  }

  /** Returns whether the type takes the entity to another table. */
  boolean toggles(int place) {
    return types[place].sparse() == null && (gains(place) || loses(place));
  }

  boolean replaces(int place) {
    return had[place] && values[place] != null && values[place] != REMOVAL;
  }

  /** Calls the default factories of what is gained, so it comes before anything changes. */
  public Bundle makeDefaults() {
    for (int i = 0; i < size; i++) {
      if (values[i] == null && gains(i)) {
        values[i] = types[i].defaultValue();
      }
    }
    return this;
  }

  /** Adds the defaults of all that the components require. */
  public Bundle addRequirements() {
    for (int i = 0, given = size; i < given; i++) {
      addRequirementsOf(i);
    }
    return this;
  }

  void addRequirementsOf(int place) {
    for (StoredType required : types[place].required()) {
      if (!contains(required)) {
        add(required, null);
      }
    }
  }

  /** Runs a record's accessors: to check a component, or to take an archetype apart. */
  private void read(StoredType type, Object value) {
    ArchetypeType<?> archetype = type.type().archetype();
    reading = true;
    try {
      if (archetype != null && value instanceof Record) {
        ArchetypeRecords.flatten(archetype, value, flattened);
      } else {
        type.check(value);
      }
    } finally {
      reading = false;
    }
  }
}
