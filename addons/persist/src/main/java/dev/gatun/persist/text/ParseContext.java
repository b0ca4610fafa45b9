package dev.gatun.persist.text;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.GatunException;
import dev.gatun.error.MemoryError;
import dev.gatun.internal.state.object.Mismatches;
import dev.gatun.internal.state.object.Numbers;
import dev.gatun.memory.Entities;
import dev.gatun.persist.error.FileError;
import dev.gatun.persist.text.JsonInput.JsonObject;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Knows where in a scene the reader is and what its references mean, and gives errors that line.
 */
final class ParseContext implements Mismatches {
  private static final int LONGEST_VALUE = 60;
  private static final int HINTED_REFERENCES = 5;

  private final Path file;

  /**
   * The entities by their ids, and then by their names. Zero stands for a name that several have.
   */
  private final Map<String, Long> byId = new LinkedHashMap<>();

  private final Map<String, Long> byName = new HashMap<>();
  private final Map<String, String> outside = new LinkedHashMap<>();
  private JsonObject object;
  private String key = "";

  ParseContext(Path file, JsonObject root) {
    this.file = file;
    this.object = root;
  }

  GatunException error(String message) {
    return JsonInput.error(file, object.lineOf(key), message);
  }

  /** Runs a step of the engine, and gives its refusal the present line. */
  <T> T at(Supplier<T> step) {
    try {
      return step.get();
    } catch (GatunException e) {
      if (e.code() instanceof FileError || e.code() instanceof MemoryError) {
        throw e;
      }
      GatunException error = error(e.detail());
      error.addSuppressed(e);
      throw error;
    }
  }

  /** Returns an entry of one kind, or null if it is absent. */
  <T> @Nullable T get(JsonObject from, String name, Class<T> kind) {
    entering(from, name);
    Object value = from.get(name);
    return value == null ? null : as(value, name, kind);
  }

  <T> T as(@Nullable Object value, String what, Class<T> kind) {
    if (!kind.isInstance(value)) {
      unfit(
          what,
          value,
          kind == String.class
              ? "text"
              : kind == List.class
                  ? "a list"
                  : kind == Boolean.class ? "true or false" : "an object");
    }
    return requireNonNull(kind.cast(value));
  }

  void checkKeys(JsonObject from, String what, List<String> known) {
    for (String name : from.keySet()) {
      if (!known.contains(name) && !name.equals("$schema")) {
        entering(from, name);
        unknown(what, name, known);
      }
    }
  }

  void declareId(Object id, long entity) {
    String label = labelOf("id", id);
    if (byId.putIfAbsent(label, entity) != null) {
      throw error("Two entities have the id \"%s\". Change one.".formatted(label));
    }
  }

  void declareName(String name, long entity) {
    byName.merge(name, entity, (_, _) -> Entities.NONE);
  }

  Map<String, Long> ids() {
    return byId;
  }

  List<String> warnings() {
    return List.copyOf(outside.values());
  }

  @Override
  public Long nullEntity() {
    return Entities.NONE;
  }

  @Override
  public long entity(String path, @Nullable Object node) {
    if (node == null) {
      return Entities.NONE;
    }
    String label = labelOf(path, node);
    Long entity = byId.getOrDefault(label, byName.get(label));
    if (entity == null) {
      outside.computeIfAbsent(
          label,
          _ ->
              "%s:%s: The scene has no entity \"%s\", so %s is no entity.%s"
                  .formatted(file, object.lineOf(key), label, path, hintForEntity(label)));
      return Entities.NONE;
    } else if (entity == Entities.NONE) {
      throw error(
          "Several entities are named \"%s\". Give the one that is meant an id.".formatted(label));
    }
    return entity;
  }

  @Override
  public void entering(Map<?, ?> node, String name) {
    if (node instanceof JsonObject entered) {
      object = entered;
      key = name;
    }
  }

  /** Rounding is what a number in a scene asks for. */
  @Override
  public void lost(String text) {}

  @Override
  public void unfit(String path, @Nullable Object value, String wanted) {
    String shown =
        switch (value) {
          case null -> "null";
          case Map<?, ?> _ -> "an object";
          case List<?> list -> "a list of " + list.size();
          case String text -> '"' + shorten(text) + '"';
          default -> shorten(value.toString());
        };
    throw error("%s cannot be %s. Give %s.".formatted(path, shown, wanted));
  }

  @Override
  public void unknown(String path, String name, Collection<String> known) {
    throw error(
        "%s has no \"%s\". %s".formatted(path, shorten(name), Suggestions.hint(name, known)));
  }

  /** Only the first few get one, as each looks at every entity. */
  private String hintForEntity(String label) {
    if (outside.size() >= HINTED_REFERENCES) {
      return "";
    }
    List<String> known =
        Stream.concat(byId.keySet().stream(), byName.keySet().stream()).distinct().toList();
    return known.isEmpty() ? "" : " " + Suggestions.hint(label, known);
  }

  private String labelOf(String path, Object node) {
    Object label = node instanceof String ? node : Numbers.whole(node);
    if (label == null) {
      unfit(path, node, "text or a whole number that identifies an entity of the scene");
    }
    return String.valueOf(label);
  }

  private static String shorten(String text) {
    return text.length() <= LONGEST_VALUE ? text : text.substring(0, LONGEST_VALUE) + "...";
  }
}
