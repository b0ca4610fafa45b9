package dev.gatun.persist.type;

import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.internal.state.object.FormerNames;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.registry.Registry;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The types that a file may mean: the world's, and the annotated ones. The class path is searched
 * only if the world's do not suffice, and never for a name that a file gives.
 */
public final class ProgramTypes {
  private final WorldCore core;
  private @Nullable Registry registry;
  private @Nullable List<ComponentType<?>> all;

  /** A null registry stands for what the context class loader sees. */
  public ProgramTypes(WorldCore core, @Nullable Registry registry) {
    this.core = core;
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
      core.events().types().forEach(type -> byName.put(type.name(), type));
      core.store().types().all().forEach(type -> byName.put(type.type().name(), type.defaults()));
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
    for (ComponentType<?> type : saved) {
      StoredType stored = core.store().types().find(type.name());
      Stream.concat(
              Stream.ofNullable(stored).map(StoredType::defaults), core.events().types().stream())
          .filter(known -> known.name().equals(type.name()) && known.isEvent() == type.isEvent())
          .forEach(known -> matches.put(type, known));
    }
    if (matches.size() < saved.size()) {
      matchBy(saved, matches, type -> List.of(type.name()), ComponentType::name);
      matchBy(saved, matches, ProgramTypes::formerNames, ComponentType::name);
      matchBy(saved, matches, type -> List.of(type.stableId()), ComponentType::stableId);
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

  private void matchBy(
      List<ComponentType<?>> saved,
      Map<ComponentType<?>, ComponentType<?>> matches,
      Function<ComponentType<?>, List<?>> keys,
      Function<ComponentType<?>, Object> savedKey) {
    Map<Object, ComponentType<?>> byKey = new HashMap<>();
    all().forEach(type -> keys.apply(type).forEach(key -> byKey.putIfAbsent(key, type)));
    Set<ComponentType<?>> taken = new HashSet<>(matches.values());
    for (ComponentType<?> type : saved) {
      ComponentType<?> known = byKey.get(savedKey.apply(type));
      if (known != null
          && known.isEvent() == type.isEvent()
          && !matches.containsKey(type)
          && taken.add(known)) {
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
