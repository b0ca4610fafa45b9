package dev.gatun.internal.storage;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.Archetype;
import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.error.ComponentError;
import dev.gatun.error.MemoryError;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.Limits;
import dev.gatun.memory.block.Budget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The component types of one world, each registered on first use. */
public final class TypeTable {
  private final Budget budget;
  private final List<StoredType> all = new ArrayList<>();
  private final List<StoredType> sparse = new ArrayList<>();
  private final Map<Long, StoredType> byStableId = new HashMap<>();
  private final Map<String, StoredType> byName = new HashMap<>();

  /** Keyed by types, and by the classes of values. */
  private final IdentityHashMap<Object, StoredType> byKey = new IdentityHashMap<>();

  TypeTable(Budget budget) {
    this.budget = budget;
  }

  /** Returns the types in the order of their ids. Never change the list. */
  public List<StoredType> all() {
    return all;
  }

  /** Returns the sparse and heap types. Never change the list. */
  public List<StoredType> sparse() {
    return sparse;
  }

  /** Returns the sparse and heap types of a living entity, by stable id. */
  public List<StoredType> sparseOf(long entity) {
    return sparse.stream()
        .filter(type -> requireNonNull(type.sparse()).rowOf(entity) >= 0)
        .sorted(Comparator.comparingLong(type -> type.type().stableId()))
        .toList();
  }

  public StoredType of(ComponentType<?> type) {
    StoredType known = byKey.get(type);
    return known != null ? known : register(type);
  }

  /** Returns the type of a component's class, or the tag of an archetype's. */
  public StoredType of(Class<?> type) {
    StoredType known = byKey.get(type);
    if (known == null) {
      boolean archetype = type.isAnnotationPresent(Archetype.class);
      known = of(archetype ? ArchetypeType.of(type).tag() : ComponentType.of(type));
      byKey.put(type, known);
    }
    return known;
  }

  /**
   * Returns the type of a value, of an archetype's record, or of a class or type that names one.
   */
  public StoredType ofValue(Object value) {
    StoredType known = byKey.get(requireNonNull(value, "A component is null").getClass());
    if (known != null) {
      return known;
    }
    if (value instanceof Class<?> type) {
      return of(type);
    }
    if (value instanceof Record) {
      return of(value.getClass());
    }
    return of(Values.typeOf(value));
  }

  /**
   * Returns the registered type with this qualified name, or with this short name if only one has
   * it.
   */
  public StoredType named(String name) {
    StoredType exact = byName.get(name);
    if (exact != null) {
      return exact;
    }
    List<StoredType> matches =
        all.stream().filter(type -> type.type().shortName().equals(name)).toList();
    if (matches.size() == 1) {
      return matches.getFirst();
    }
    throw ComponentError.UNKNOWN_NAME.exception(
        matches.isEmpty()
            ? "This world has no component named %s. Register it first, or check the spelling."
                .formatted(name)
            : "Several components are named %s. Use one of %s."
                .formatted(name, matches.stream().map(type -> type.type().name()).toList()));
  }

  /** Returns the registered type with exactly this name, or null. */
  public @Nullable StoredType find(String name) {
    return byName.get(name);
  }

  /** Forgets the types after the first {@code count}, which nothing may have used. */
  public void truncate(int count) {
    byKey.values().removeIf(type -> type.id() >= count);
    while (all.size() > count) {
      StoredType undone = all.removeLast();
      sparse.remove(undone);
      byName.remove(undone.type().name());
      byStableId.remove(undone.type().stableId());
    }
  }

  /** Registers all that the type leads to, or nothing. */
  private StoredType register(ComponentType<?> root) {
    Set<ComponentType<?>> reached = closure(root, true);
    reached.removeIf(byKey::containsKey);
    int before = all.size();
    try {
      reached.forEach(this::admit);
    } catch (RuntimeException e) {
      reached.forEach(byKey::remove);
      truncate(before);
      throw e;
    }
    for (StoredType stored : all.subList(before, all.size())) {
      Set<ComponentType<?>> required = closure(stored.type(), false);
      required.remove(stored.type());
      stored.link(resolve(required), resolve(partsOf(stored.type())));
    }
    return requireNonNull(byKey.get(root));
  }

  private void admit(ComponentType<?> type) {
    if (type.isEvent()) {
      throw ComponentError.NOT_REGISTERED.exception(
          "%s is an event, not a component. Send it with a writer.".formatted(type.name()));
    }
    StoredType namesake = byName.get(type.name());
    if (namesake != null) {
      checkSameDefinition(namesake.type(), type);
      byKey.put(type, namesake);
      return;
    }
    StoredType rival = byStableId.get(type.stableId());
    if (rival != null) {
      throw ComponentError.TYPE_COLLISION.exception(
          "%s and %s both have the stable id %s. Pin another id on one of them."
              .formatted(rival.type().name(), type.name(), type.stableId()));
    }
    if (all.size() == Limits.COMPONENT_TYPES) {
      throw MemoryError.LIMIT_EXCEEDED.exception(
          "%s is past the limit of %s component types in a world. Use fewer."
              .formatted(type.name(), Limits.COMPONENT_TYPES));
    }
    StoredType stored = new StoredType(type, all.size(), budget);
    all.add(stored);
    if (stored.sparse() != null) {
      sparse.add(stored);
    }
    byName.put(type.name(), stored);
    byStableId.put(type.stableId(), stored);
    byKey.put(type, stored);
  }

  private static void checkSameDefinition(ComponentType<?> known, ComponentType<?> other) {
    boolean same =
        known.descriptor() == null
            && other.descriptor() == null
            && Objects.equals(known.archetype(), other.archetype())
            && known.layout().equals(other.layout())
            && known.storage() == other.storage()
            && known.isTracked() == other.isTracked()
            && known.stableId() == other.stableId();
    if (!same) {
      throw ComponentError.TYPE_COLLISION.exception(
          "%s is defined twice: as %s %s, and as %s %s. Use the first definition, or rename one."
              .formatted(
                  known.name(), known.storage(), known.layout(), other.storage(), other.layout()));
    }
  }

  private StoredType[] resolve(Collection<ComponentType<?>> types) {
    return types.stream().map(byKey::get).toArray(StoredType[]::new);
  }

  private static Set<ComponentType<?>> closure(ComponentType<?> root, boolean withParts) {
    Set<ComponentType<?>> reached = new LinkedHashSet<>();
    Deque<ComponentType<?>> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      ComponentType<?> type = pending.remove();
      if (reached.add(type)) {
        pending.addAll(type.requirements());
        pending.addAll(withParts ? partsOf(type) : List.of());
      }
    }
    return reached;
  }

  private static List<ComponentType<?>> partsOf(ComponentType<?> type) {
    ArchetypeType<?> archetype = type.archetype();
    return archetype == null ? List.of() : archetype.components();
  }
}
