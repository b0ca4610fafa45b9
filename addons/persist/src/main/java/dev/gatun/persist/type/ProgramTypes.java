package dev.gatun.persist.type;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.internal.addon.Engine;
import dev.gatun.internal.state.object.FormerNames;
import dev.gatun.internal.storage.TypeTable;
import dev.gatun.internal.value.StructCursor;
import dev.gatun.internal.value.Values;
import dev.gatun.registry.Registry;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The types that a file may mean: the world's, and the annotated ones. The class path is searched
 * only if the world's do not suffice, and never for a name that a file gives.
 */
public final class ProgramTypes {
  private final Engine engine;
  private @Nullable Registry registry;
  private @Nullable List<ComponentType<?>> all;

  /** A null registry stands for what the context class loader sees. */
  public ProgramTypes(Engine engine, @Nullable Registry registry) {
    this.engine = engine;
    this.registry = registry;
  }

  public List<ComponentType<?>> components() {
    return all().stream().filter(type -> !type.isEvent() && type.archetype() == null).toList();
  }

  /** Returns the archetypes' tags. */
  public List<ComponentType<?>> archetypes() {
    return all().stream().filter(type -> type.archetype() != null).toList();
  }

  /** Returns the components, archetypes' tags and events, with each name once. */
  private List<ComponentType<?>> all() {
    if (all == null) {
      Map<String, ComponentType<?>> byName = new TreeMap<>();
      registry().components().forEach(type -> byName.put(type.name(), type));
      registry().events().forEach(type -> byName.put(type.name(), type));
      registry().archetypes().forEach(type -> byName.put(type.name(), type.tag()));
      inWorld().forEach(type -> byName.put(type.name(), type));
      all = List.copyOf(byName.values());
    }
    return all;
  }

  /**
   * Returns the program's type for each saved one: by name, or else by former name or stable id. A
   * type that the program lacks stands for itself.
   */
  public Map<ComponentType<?>, ComponentType<?>> match(List<ComponentType<?>> saved) {
    Map<ComponentType<?>, ComponentType<?>> matches = new HashMap<>();
    matchBy(inWorld(), saved, matches, type -> List.of(type.name()), ComponentType::name);
    if (matches.size() < saved.size()) {
      matchBy(all(), saved, matches, type -> List.of(type.name()), ComponentType::name);
      matchBy(all(), saved, matches, ProgramTypes::formerNames, ComponentType::name);
      matchBy(all(), saved, matches, type -> List.of(type.stableId()), ComponentType::stableId);
      saved.forEach(type -> matches.putIfAbsent(type, type));
    }
    return matches;
  }

  public @Nullable Class<?> resource(String name) {
    return registry().resources().stream()
        .filter(type -> FormerNames.isOrWas(type, name))
        .findFirst()
        .orElse(null);
  }

  public static List<String> formerNames(ComponentType<?> type) {
    ArchetypeType<?> archetype = type.archetype();
    return FormerNames.ofType(archetype == null ? type.valueClass() : archetype.valueClass());
  }

  /** Returns a new struct with the default value of the type. */
  public static Struct defaultOf(ComponentType<?> type) {
    Struct struct = type.newStruct();
    Object value = type.descriptor() == null ? null : type.newDefault().orElse(null);
    if (value != null) {
      Values.check(type, value);
      try (Arena arena = Arena.ofConfined()) {
        MemorySegment memory = arena.allocate(type.layout().byteSize(), Long.BYTES);
        new StructCursor().write(type, value, memory, 0);
        struct.memory().copyFrom(memory);
      }
    }
    return struct;
  }

  /** Returns the world's types, each as the definition that gives its default. */
  private List<ComponentType<?>> inWorld() {
    TypeTable stored = engine.core().store().types();
    return engine.introspection().types().stream()
        .<ComponentType<?>>map(
            type -> type.isEvent() ? type : requireNonNull(stored.find(type.name())).defaults())
        .toList();
  }

  /** An event matches only an event. */
  private static void matchBy(
      List<ComponentType<?>> candidates,
      List<ComponentType<?>> saved,
      Map<ComponentType<?>, ComponentType<?>> matches,
      Function<ComponentType<?>, List<?>> keys,
      Function<ComponentType<?>, Object> savedKey) {
    Map<List<Object>, ComponentType<?>> byKey = new HashMap<>();
    for (ComponentType<?> type : candidates) {
      keys.apply(type).forEach(key -> byKey.putIfAbsent(List.of(key, type.isEvent()), type));
    }
    Set<ComponentType<?>> taken = new HashSet<>(matches.values());
    for (ComponentType<?> type : saved) {
      ComponentType<?> known = byKey.get(List.of(savedKey.apply(type), type.isEvent()));
      if (known != null && !matches.containsKey(type) && taken.add(known)) {
        matches.put(type, known);
      }
    }
  }

  private Registry registry() {
    if (registry == null) {
      registry = Registry.discover();
    }
    return registry;
  }
}
