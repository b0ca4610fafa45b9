package dev.gatun.persist.type;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.error.GatunException;
import dev.gatun.internal.state.object.FormerNames;
import dev.gatun.internal.state.object.Mismatches;
import dev.gatun.internal.state.object.Numbers;
import dev.gatun.internal.state.object.Tree;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Limits;
import java.lang.reflect.RecordComponent;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A layout's leaves as the nested records that declared them, so that {@code corners[2].x} is three
 * steps from the root. It turns structs into the nodes of a {@link Tree}, and back.
 */
public final class FieldTree {
  private static final Pattern STEP =
      Pattern.compile("(\\w+)(\\[\\d+\\])?", Pattern.UNICODE_CHARACTER_CLASS);

  /** Keyed by name, or for the elements of an array by {@code [0]}, {@code [1]} and so on. */
  private final Map<String, FieldTree> parts = new LinkedHashMap<>();

  private final String path;
  private final List<String> formerNames;

  /** The declared class, or its elements'. It is {@code Object} where none is known. */
  private final Class<?> declared;

  private @Nullable Field leaf;

  private FieldTree(String path, List<String> formerNames, Class<?> declared) {
    this.path = path;
    this.formerNames = formerNames;
    this.declared = declared;
  }

  public static FieldTree of(ComponentType<?> type) {
    FieldTree root = new FieldTree(type.shortName(), List.of(), type.valueClass());
    if (type.layout().fields().stream().allMatch(field -> root.add(field, stepsOf(field.name())))) {
      return root;
    }
    // Names given at run time need not nest.
    root.parts.clear();
    type.layout().fields().forEach(field -> root.add(field, List.of(field.name())));
    return root;
  }

  /** Returns a struct's fields as nested maps and lists. */
  public @Nullable Object write(Struct struct, LongFunction<@Nullable Object> entities) {
    if (leaf != null) {
      Field field = leaf;
      Object value = struct.get(field.name());
      return value instanceof List<?> list
          ? list.stream().map(element -> node(field, element, entities)).toList()
          : node(field, value, entities);
    }
    Map<String, @Nullable Object> nodes = new LinkedHashMap<>();
    parts.forEach((name, part) -> nodes.put(name, part.write(struct, entities)));
    return isArray() ? new ArrayList<>(nodes.values()) : nodes;
  }

  /** Sets the fields that the node gives: by name in a map, or all in order in a list. */
  public void read(@Nullable Object node, Struct struct, Mismatches mismatches) {
    if (leaf != null) {
      readLeaf(leaf, node, struct, mismatches);
    } else if (node instanceof Map<?, ?> map && !isArray()) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        String name = entry.getKey().toString();
        mismatches.entering(map, name);
        FieldTree part = partThatIsOrWas(name, map.keySet());
        if (part == null) {
          mismatches.unknown(path, name, parts.keySet());
        } else {
          part.read(entry.getValue(), struct, mismatches);
        }
      }
    } else if (node instanceof List<?> list && list.size() == parts.size()) {
      Iterator<?> elements = list.iterator();
      parts.values().forEach(part -> part.read(elements.next(), struct, mismatches));
    } else {
      mismatches.unfit(
          path,
          node,
          isArray() ? "a list of " + parts.size() : "an object with the fields " + parts.keySet());
    }
  }

  /** A leaf of the program with the saved leaf that it comes from, and its declared class. */
  record Pair(Field saved, Field present, Class<?> declared) {}

  /** Pairs the leaves with those of a saved layout, by their present or former names. */
  void pairWith(FieldTree saved, Consumer<Pair> pairs) {
    if (leaf != null && saved.leaf != null) {
      pairs.accept(new Pair(saved.leaf, leaf, declared));
    }
    parts.forEach((name, part) ->
        Stream.concat(Stream.of(name), part.formerNames.stream())
            .flatMap(known -> Stream.ofNullable(saved.parts.get(known)))
            .findFirst()
            .ifPresent(savedPart -> part.pairWith(savedPart, pairs)));
  }

  private @Nullable FieldTree partThatIsOrWas(String name, Set<?> given) {
    FieldTree exact = parts.get(name);
    return exact != null
        ? exact
        : parts.entrySet().stream()
            .filter(part ->
                part.getValue().formerNames.contains(name) && !given.contains(part.getKey()))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse(null);
  }

  private boolean isArray() {
    return parts.containsKey("[0]");
  }

  private static List<String> stepsOf(String name) {
    List<String> steps = new ArrayList<>();
    for (String step : name.split("\\.", -1)) {
      Matcher matcher = STEP.matcher(step);
      if (!matcher.matches() || steps.size() > 2 * Limits.NESTING + 2) {
        return List.of(name);
      }
      steps.add(matcher.group(1));
      Optional.ofNullable(matcher.group(2)).ifPresent(steps::add);
    }
    return steps;
  }

  /** Returns false if the leaf's place is taken, or is inside another leaf. */
  private boolean add(Field field, List<String> steps) {
    FieldTree node = this;
    for (String step : steps) {
      if (node.leaf != null) {
        return false;
      }
      FieldTree parent = node;
      node = node.parts.computeIfAbsent(step, parent::newPart);
    }
    boolean free = node.leaf == null && node.parts.isEmpty();
    node.leaf = field;
    return free;
  }

  private FieldTree newPart(String step) {
    if (step.startsWith("[")) {
      return new FieldTree(path + step, List.of(), declared);
    }
    for (RecordComponent component :
        declared.isRecord() ? declared.getRecordComponents() : new RecordComponent[0]) {
      if (component.getName().equals(step)) {
        Class<?> type = component.getType();
        return new FieldTree(
            path + "." + step,
            FormerNames.of(component),
            type.isArray() ? type.getComponentType() : type);
      }
    }
    return new FieldTree(path + "." + step, List.of(), Object.class);
  }

  private static @Nullable Object node(
      Field field, Object value, LongFunction<@Nullable Object> entities) {
    if (field.type() == FieldType.ENTITY) {
      return entities.apply((Long) value);
    }
    return field.type() == FieldType.UNSIGNED_LONG && (Long) value < 0
        ? new BigInteger(Long.toUnsignedString((Long) value))
        : value;
  }

  private void readLeaf(Field field, @Nullable Object node, Struct struct, Mismatches mismatches) {
    int length = field.type() == FieldType.STRING ? 1 : field.length();
    List<?> nodes =
        Objects.requireNonNullElse(Tree.elementsOf(node), Collections.singletonList(node));
    if (nodes.size() != length) {
      mismatches.unfit(path, node, length == 1 ? Scalars.describe(field) : "a list of " + length);
      return;
    }
    List<Object> values = new ArrayList<>();
    for (Object each : nodes) {
      Object value = element(field, each, mismatches);
      if (value == null) {
        mismatches.unfit(path, each, Scalars.describe(field));
        return;
      }
      values.add(value);
    }
    try {
      struct.set(field.name(), length == 1 ? values.getFirst() : values);
    } catch (GatunException refused) {
      mismatches.unfit(path, node, Scalars.describe(field));
    }
  }

  /** Returns what {@link Struct#set} takes for one element, or null if the node cannot be one. */
  private @Nullable Object element(Field field, @Nullable Object node, Mismatches mismatches) {
    return switch (field.type()) {
      case BOOLEAN, STRING -> node;
      case ENTITY -> Long.valueOf(mismatches.entity(path, node));
      case FLOAT, DOUBLE -> {
        Number real = Numbers.real(node, field.type() == FieldType.FLOAT);
        if (real != null && isRounded(node, real.doubleValue())) {
          mismatches.lost(
              "%s is now a %s, which rounds a saved value. Give it a type that holds the value."
                  .formatted(path, Scalars.nameOf(field.type())));
        }
        yield real;
      }
      case ENUM -> {
        String name = node instanceof String text ? constant(field, declared, text) : null;
        if (name == null && node instanceof String text) {
          mismatches.unknown(path, text, field.constants());
        }
        yield name;
      }
      case UNSIGNED_LONG -> {
        BigInteger whole = Numbers.whole(node);
        yield whole != null && whole.signum() >= 0 && whole.bitLength() <= Long.SIZE
            ? Long.valueOf(whole.longValue())
            : null;
      }
      default -> Numbers.whole(node);
    };
  }

  private static boolean isRounded(@Nullable Object saved, double kept) {
    return saved instanceof Double wide
        ? Double.compare(wide, kept) != 0
        : saved instanceof Long && !Objects.equals(Numbers.whole(saved), Numbers.whole(kept));
  }

  /** Returns the present name of a constant, or null. */
  static @Nullable String constant(Field field, Class<?> declared, String saved) {
    return field.constants().contains(saved) ? saved : FormerNames.constant(declared, saved);
  }
}
