package dev.gatun.registry;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.ComponentError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Things of one kind, found by qualified name or by a unique ending of one. */
final class NameIndex<T> {
  private final String kind;
  private final Map<String, T> byName = new LinkedHashMap<>();

  /** The qualified names, by what follows their last dot. */
  private final Map<String, List<String>> bySimpleName = new HashMap<>();

  NameIndex(String kind) {
    this.kind = kind;
  }

  void add(String name, T value) {
    if (byName.putIfAbsent(name, value) != null) {
      throw ComponentError.TYPE_COLLISION.exception(
          "Two class loaders define the %s %s. Load it once, or make a registry for each."
              .formatted(kind, name));
    }
    bySimpleName.computeIfAbsent(simple(name), _ -> new ArrayList<>(1)).add(name);
  }

  List<T> all() {
    return List.copyOf(byName.values());
  }

  T get(String name) {
    T exact = byName.get(name);
    if (exact != null) {
      return exact;
    }
    List<String> matches =
        bySimpleName.getOrDefault(simple(name), List.of()).stream()
            .filter(qualified -> qualified.endsWith("." + name))
            .toList();
    if (matches.size() == 1) {
      return requireNonNull(byName.get(matches.getFirst()));
    }
    if (!matches.isEmpty()) {
      throw ComponentError.UNKNOWN_NAME.exception(
          "The %s name %s fits %s. Use the qualified name."
              .formatted(kind, name, String.join(" and ", matches)));
    }
    List<String> near =
        byName.keySet().stream()
            .filter(each -> simple(each).equalsIgnoreCase(simple(name)))
            .toList();
    throw ComponentError.UNKNOWN_NAME.exception(
        "No %s is named %s. %s"
            .formatted(
                kind,
                name,
                near.isEmpty()
                    ? "Check that it is annotated, and was compiled with the processor."
                    : "Use " + String.join(" or ", near) + "."));
  }

  private static String simple(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }
}
