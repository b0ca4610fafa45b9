package dev.gatun.persist.text;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.storage.ShortNames;
import dev.gatun.persist.type.ProgramTypes;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** How text names types: by the short name where that is unique, and else by the qualified one. */
final class TypeLabels {
  private final List<ComponentType<?>> types;
  private final Map<String, List<ComponentType<?>>> byLabel = new HashMap<>();

  TypeLabels(Collection<ComponentType<?>> types) {
    this.types = List.copyOf(types);
  }

  String labelOf(ComponentType<?> type) {
    return candidates(type.shortName()).equals(List.of(type)) ? type.shortName() : type.name();
  }

  List<String> labels() {
    return types.stream().map(this::labelOf).toList();
  }

  /**
   * Returns the type of this name, or those whose names end in it, or those whose former names do.
   * A type that gives way comes after all of these.
   */
  List<ComponentType<?>> candidates(String label) {
    return byLabel.computeIfAbsent(
        label,
        _ -> {
          Predicate<String> ends = name -> name.equals(label) || name.endsWith("." + label);
          return Stream.<Predicate<ComponentType<?>>>of(
                  type -> type.name().equals(label),
                  type -> ends.test(type.name()) && !ShortNames.givesWay(type.name()),
                  type -> ProgramTypes.formerNames(type).stream().anyMatch(ends),
                  type -> ends.test(type.name()))
              .map(test -> types.stream().filter(test).toList())
              .filter(found -> !found.isEmpty())
              .findFirst()
              .orElse(List.of());
        });
  }
}
