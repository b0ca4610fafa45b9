package dev.gatun.internal.storage;

import dev.gatun.component.ComponentType;
import dev.gatun.error.ComponentError;
import dev.gatun.internal.state.object.ObjectValues;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.Storage;
import dev.gatun.memory.table.ColumnGroup;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.SparseSets;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A component type as one world knows it. Compared by identity. */
public final class StoredType {
  static final StoredType[] NONE = {};

  /** An order that is the same in every program, whichever type it uses first. */
  public static final Comparator<StoredType> BY_STABLE_ID =
      Comparator.comparingLong(type -> type.type().stableId());

  static {
    // The JIT inlines no method whose signature names a class that is not loaded, and a world
    // without sparse components would never load this one.
    var _ = SparseSet.class.getName();
  }

  private final ComponentType<?> type;
  private final Guard guard;
  private final ColumnGroup group;
  private final @Nullable SparseSet sparse;

  /** The definitions that give the default and the requirements. See {@link Redefinition}. */
  private ComponentType<?> defaults;

  private ComponentType<?> requiring;
  private StoredType[] required = NONE;
  private StoredType[] parts = NONE;
  private @Nullable Object sharedDefault;
  private boolean standsAlone;
  private boolean watched;

  /** How many listeners follow it for now. */
  int followers;

  private boolean writtenInPlace;
  private boolean archetypePart;

  /** Made on first use, by the thread that changes the world. */
  @Nullable ValueWriter writer;

  StoredType(ComponentType<?> type, int id, SparseSets sets, Guard guard) {
    this.type = type;
    this.guard = guard;
    this.defaults = type;
    this.requiring = type;
    this.group =
        new ColumnGroup(id, type.layout(), type.storage() == Storage.SPLIT, type.isTracked());
    this.sparse =
        type.storage().isInTables()
            ? null
            : new SparseSet(sets, type.name(), group, type.storage() == Storage.HEAP);
  }

  public ComponentType<?> type() {
    return type;
  }

  /** Returns a small number, unique in the world. It depends on the order of first use. */
  public int id() {
    return group.id();
  }

  public ColumnGroup group() {
    return group;
  }

  /** Returns the values of a sparse or heap component, or null for one in the tables. */
  public @Nullable SparseSet sparse() {
    return sparse;
  }

  public boolean isOnHeap() {
    return type.storage() == Storage.HEAP;
  }

  /** Returns an archetype's components, if this is its tag. Never change the array. */
  public StoredType[] parts() {
    return parts;
  }

  /** Asks for {@link StructureListener} calls about this type. */
  public void watch() {
    watched = true;
  }

  public boolean isWatched() {
    return watched || followers > 0;
  }

  /** Returns whether its columns may have been written with no word to the listeners. */
  public boolean isWrittenInPlace() {
    return writtenInPlace;
  }

  public void forgetWritesInPlace() {
    writtenInPlace = false;
  }

  void noteWriteInPlace() {
    if (!writtenInPlace) {
      writtenInPlace = true;
    }
  }

  public boolean isArchetypeTag() {
    return type.archetype() != null;
  }

  /** Returns whether adding it brings no other type along. */
  public boolean standsAlone() {
    return standsAlone;
  }

  /** Returns whether an archetype of this world may promise it. */
  public boolean isArchetypePart() {
    return archetypePart;
  }

  /** Returns all that this type requires, directly or not. */
  public StoredType[] required() {
    return required;
  }

  /** Returns what it directly requires. */
  public List<ComponentType<?>> requirements() {
    return requiring.requirements();
  }

  /** Returns the definition whose default it takes. */
  public ComponentType<?> defaults() {
    return defaults;
  }

  void takeRequirementsOf(ComponentType<?> definition) {
    requiring = definition;
  }

  void takeDefaultsOf(ComponentType<?> definition) {
    defaults = definition;
    sharedDefault = null;
  }

  void link(StoredType[] requiredTypes, StoredType[] archetypeParts) {
    required = requiredTypes;
    parts = archetypeParts;
    standsAlone = required.length == 0 && !isArchetypeTag();
    for (StoredType part : parts) {
      part.archetypePart = true;
    }
  }

  /** Returns a checked default value, which only heap components do not share. */
  public Object defaultValue() {
    if (sharedDefault != null) {
      return sharedDefault;
    }
    guard.beginIteration(); // The change that asks has been planned, so the factory may make none.
    try {
      return newDefault();
    } finally {
      guard.endIteration();
    }
  }

  /** Throws if the value could not be written whole, or if its accessors change the structure. */
  public void check(Object value) {
    guard.beginIteration();
    try {
      Values.check(type, value);
    } finally {
      guard.endIteration();
    }
  }

  private Object newDefault() {
    Object value = defaults.newDefault().orElse(null);
    if (!isOnHeap()) {
      value = value == null ? type.newStruct() : value;
      Values.check(type, value);
      sharedDefault = value;
    } else if (value == null) {
      throw ComponentError.NO_DEFAULT.exception(
          "The heap component %s has no default. Give it a @Default method, or pass a value."
              .formatted(type));
    } else {
      // The default method may return a constant.
      value = ObjectValues.copyOfDefault(value);
    }
    return value;
  }

  @Override
  public String toString() {
    return type.toString();
  }
}
