package dev.gatun.internal.change;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.WorldError;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.storage.TypeTable;
import dev.gatun.internal.value.ArchetypeRecords;
import dev.gatun.internal.value.Values;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The checked components that one call gives an entity. Reused, so that a call allocates nothing.
 */
public final class Bundle {
  /** So many types are searched one by one. */
  private static final int FEW = 16;

  private final TypeTable typeTable;

  /** The ids of the types after those. */
  private final BitSet laterIds = new BitSet(0);

  private StoredType[] types = new StoredType[8];
  private @Nullable Object[] values = new Object[8];
  private @Nullable Object[] flattened = new Object[8];
  private @Nullable StoredType archetypeTag;
  private boolean keepsOptionalParts;
  private int size;

  public Bundle(TypeTable typeTable) {
    this.typeTable = typeTable;
  }

  public Bundle clear() {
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
    if (contains(type) || (archetypeTag != null && type.isArchetypeTag())) {
      throw WorldError.DUPLICATE_COMPONENT.exception(
          "One entity is given %s after %s. Give each component once, and at most one archetype."
              .formatted(type, Arrays.asList(types).subList(0, size)));
    }
    if (value != null) {
      Values.check(type.type(), value);
    }
    if (type.isArchetypeTag()) {
      archetypeTag = type;
    }
    if (size == types.length) {
      types = Arrays.copyOf(types, 2 * size);
      values = Arrays.copyOf(values, 2 * size);
    }
    if (size >= FEW) {
      laterIds.set(type.id());
    }
    types[size] = type;
    values[size++] = value;
    return this;
  }

  public Bundle addArchetype(StoredType tag, Object record) {
    StoredType[] parts = tag.parts();
    if (flattened.length < parts.length) {
      flattened = new Object[parts.length];
    }
    ArchetypeRecords.flatten(requireNonNull(tag.type().archetype()), record, flattened);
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

  @SuppressWarnings("ReferenceEquality")
  public boolean contains(StoredType type) {
    for (int i = 0; i < Math.min(size, FEW); i++) {
      if (types[i] == type) {
        return true;
      }
    }
    return size > FEW && laterIds.get(type.id());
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

  List<StoredType> types() {
    return List.of(Arrays.copyOf(types, size));
  }

  /** Returns a hash of the types in their order. */
  int hashOfTypes() {
    int hash = 0;
    for (int i = 0; i < size; i++) {
      hash = 31 * hash + System.identityHashCode(types[i]);
    }
    return hash;
  }

  boolean hasTypes(StoredType[] inOrder) {
    return Arrays.equals(types, 0, size, inOrder, 0, inOrder.length);
  }

  @Nullable StoredType archetypeTag() {
    return archetypeTag;
  }

  boolean hasValue(StoredType type) {
    for (int i = 0; i < size; i++) {
      if (types[i].equals(type)) {
        return !isDefault(i);
      }
    }
    return false;
  }

  boolean isDefault(int index) {
    return values[index] == null;
  }

  /** Calls the default factory if need be, so it comes before anything changes. */
  public Object resolve(int index) {
    Object value = values[index];
    if (value == null) {
      value = types[index].defaultValue();
      values[index] = value;
    }
    return value;
  }

  /** Adds the defaults of all that the components require. */
  public void addRequirements() {
    for (int i = 0, given = size; i < given; i++) {
      addRequirementsOf(i);
    }
  }

  void addRequirementsOf(int index) {
    for (StoredType required : types[index].required()) {
      if (!contains(required)) {
        add(required, null);
      }
    }
  }
}
