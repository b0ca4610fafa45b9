package dev.gatun.internal.storage;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.Archetype;
import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.error.ComponentError;
import dev.gatun.error.MemoryError;
import dev.gatun.internal.value.OpenTable;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.Limits;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.SparseSets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The component types of one world, each registered on first use. A read may be that first use, so
 * any number of threads may call it at once. Known types are found without a lock.
 */
public final class TypeTable {
  private final Guard guard;
  private final SparseSets sets;
  private final Map<Long, StoredType> byStableId = new HashMap<>();
  private final Map<String, StoredType> byName = new HashMap<>();
  private final Map<String, List<StoredType>> byShortName = new HashMap<>();
  private final Map<ComponentType<?>, StoredType> byDefinition = new HashMap<>();

  /**
   * Keyed by types, and by the classes of values. It gets only types that are complete. Each direct
   * call reads it, where a {@code ConcurrentHashMap} would make virtual calls.
   */
  private final OpenTable<Known> cache = new OpenTable<>();

  private StoredType[] byId = new StoredType[8];
  private int count;
  private int revision;

  /** A view of the start of that array, which later types leave alone. */
  private volatile List<StoredType> all = List.of();

  private SparseTypes sparse = new SparseTypes(List.of(), List.of());

  /** The sets in use, and their types. */
  private record SparseTypes(List<SparseSet> sets, List<StoredType> types) {}

  private record Known(Object key, StoredType type) {}

  TypeTable(Budget budget, Guard guard) {
    this.guard = guard;
    this.sets = new SparseSets(budget, guard::endViews);
  }

  /** Returns the types in the order of their ids. The list is immutable, and is not copied. */
  public List<StoredType> all() {
    return all;
  }

  /**
   * Returns the sparse and heap types that have had values since the last trim, in the order in
   * which they got their first. The list is immutable.
   */
  @SuppressWarnings("ReferenceEquality")
  public List<StoredType> sparse() {
    SparseTypes known = sparse;
    List<SparseSet> inUse = sets.inUse();
    if (known.sets != inUse) {
      known = new SparseTypes(inUse, inUse.stream().map(this::of).toList());
      sparse = known;
    }
    return known.types;
  }

  /** Returns how often a known type was defined again, perhaps with defaults or requirements. */
  public int revision() {
    return revision;
  }

  /** Returns the sparse and heap types of a living entity, by stable id. */
  public List<StoredType> sparseOf(long entity) {
    List<StoredType> types = new ArrayList<>();
    sets.forEachOf(entity, set -> types.add(of(set)));
    types.sort(StoredType.BY_STABLE_ID);
    return types;
  }

  public StoredType of(ComponentType<?> type) {
    StoredType known = cached(type);
    return known != null ? known : learn(type, type);
  }

  /** Returns the type of a component's class, or the tag of an archetype's. */
  public StoredType of(Class<?> type) {
    StoredType known = cached(type);
    return known != null ? known : learn(type, definitionOf(type));
  }

  /**
   * Returns the type of a value, of an archetype's record, or of a class or type that names one.
   */
  public StoredType ofValue(Object value) {
    StoredType known = cached(requireNonNull(value, "A component is null").getClass());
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
  public synchronized StoredType named(String name) {
    StoredType exact = byName.get(name);
    if (exact != null) {
      return exact;
    }
    List<StoredType> matches =
        ShortNames.preferred(withShortName(name), type -> type.type().name());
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

  /** Returns the registered types whose names have this after their last dot. */
  public synchronized List<StoredType> withShortName(String name) {
    return List.copyOf(byShortName.getOrDefault(name, List.of()));
  }

  /** Returns the registered type with exactly this name, or null. */
  public synchronized @Nullable StoredType find(String name) {
    return byName.get(name);
  }

  /** Forgets the types after the first {@code kept}, which no entity may have. */
  public synchronized void truncate(int kept) {
    if (count > kept) {
      cache.clear();
      byDefinition.values().removeIf(type -> type.id() >= kept);
    }
    for (; count > kept; count--) {
      StoredType undone = byId[count - 1];
      if (undone.sparse() != null) {
        undone.sparse().close();
      }
      byName.remove(undone.type().name());
      requireNonNull(byShortName.get(undone.type().shortName())).remove(undone);
      byStableId.remove(undone.type().stableId());
    }
    publish();
  }

  public SparseSets sets() {
    return sets;
  }

  public StoredType of(SparseSet set) {
    return all.get(set.groupId());
  }

  @SuppressWarnings("ReferenceEquality")
  private @Nullable StoredType cached(Object key) {
    for (int probe = System.identityHashCode(key); ; probe++) {
      Known known = cache.at(probe);
      if (known == null) {
        return null;
      } else if (known.key == key) {
        return known.type;
      }
    }
  }

  private void publish() {
    all = Collections.unmodifiableList(Arrays.asList(byId).subList(0, count));
  }

  private static ComponentType<?> definitionOf(Class<?> type) {
    return type.isAnnotationPresent(Archetype.class)
        ? ArchetypeType.of(type).tag()
        : ComponentType.of(type);
  }

  private StoredType learn(Object key, ComponentType<?> type) {
    // This may initialize the program's classes, which must not wait for one another under the
    // lock.
    Set<ComponentType<?>> reached = closure(type, TypeTable::typesNamedBy);
    synchronized (this) {
      StoredType known = cached(key);
      if (known == null) {
        register(reached);
        known = requireNonNull(byDefinition.get(type));
        cache.add(System.identityHashCode(key), new Known(key, known));
      }
      return known;
    }
  }

  /** Registers all of the types, or none. */
  private void register(Set<ComponentType<?>> reached) {
    reached.removeIf(byDefinition::containsKey);
    int before = count;
    List<Redefinition> redefinitions = new ArrayList<>();
    try {
      reached.forEach(type -> admit(type, redefinitions));
    } catch (RuntimeException e) {
      reached.forEach(byDefinition::remove);
      truncate(before);
      throw e;
    }
    redefinitions.forEach(this::apply);
    for (int id = before; id < count; id++) {
      link(byId[id]);
    }
    publish();
  }

  @SuppressWarnings("ReferenceEquality")
  private void apply(Redefinition redefinition) {
    revision++;
    StoredType known = redefinition.known();
    if (redefinition.givesDefaults()) {
      known.takeDefaultsOf(redefinition.other());
    }
    if (redefinition.givesRequirements()) {
      known.takeRequirementsOf(redefinition.other());
      for (int id = 0; id < count; id++) {
        StoredType type = byId[id];
        if (type == known || Arrays.asList(type.required()).contains(known)) {
          link(type);
        }
      }
    }
  }

  private void link(StoredType stored) {
    if (stored.requirements().isEmpty() && !stored.isArchetypeTag()) {
      stored.link(StoredType.NONE, StoredType.NONE);
      return;
    }
    Set<StoredType> required = closure(stored, type -> resolve(type.requirements()));
    required.remove(stored);
    stored.link(
        required.toArray(StoredType[]::new),
        resolve(partsOf(stored.type())).toArray(StoredType[]::new));
  }

  private void admit(ComponentType<?> type, List<Redefinition> redefinitions) {
    if (type.isEvent()) {
      throw ComponentError.NOT_REGISTERED.exception(
          "%s is an event, not a component. Send it with a writer.".formatted(type.name()));
    }
    StoredType namesake = byName.get(type.name());
    if (namesake != null) {
      redefinitions.add(Redefinition.of(namesake, type));
      byDefinition.put(type, namesake);
      return;
    }
    StoredType rival = byStableId.get(type.stableId());
    if (rival != null) {
      throw ComponentError.TYPE_COLLISION.exception(
          "%s and %s both have the stable id %s. Pin another id on one of them."
              .formatted(rival.type().name(), type.name(), type.stableId()));
    }
    if (count == Limits.COMPONENT_TYPES) {
      throw MemoryError.LIMIT_EXCEEDED.exception(
          "%s is past the limit of %s component types in a world. Use fewer."
              .formatted(type.name(), Limits.COMPONENT_TYPES));
    }
    StoredType stored = new StoredType(type, count, sets, guard);
    if (count == byId.length) {
      byId = Arrays.copyOf(byId, 2 * count);
    }
    byId[count++] = stored;
    byName.put(type.name(), stored);
    byShortName.computeIfAbsent(type.shortName(), _ -> new ArrayList<>(1)).add(stored);
    byStableId.put(type.stableId(), stored);
    byDefinition.put(type, stored);
  }

  private List<StoredType> resolve(List<ComponentType<?>> types) {
    return types.stream().map(type -> requireNonNull(byDefinition.get(type))).toList();
  }

  private static <T> Set<T> closure(T root, Function<T, List<T>> next) {
    Set<T> reached = new LinkedHashSet<>();
    Deque<T> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      T type = pending.remove();
      if (reached.add(type)) {
        pending.addAll(next.apply(type));
      }
    }
    return reached;
  }

  private static List<ComponentType<?>> typesNamedBy(ComponentType<?> type) {
    List<ComponentType<?>> named = new ArrayList<>(type.requirements());
    named.addAll(partsOf(type));
    return named;
  }

  private static List<ComponentType<?>> partsOf(ComponentType<?> type) {
    ArchetypeType<?> archetype = type.archetype();
    return archetype == null ? List.of() : archetype.components();
  }
}
