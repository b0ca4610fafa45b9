package dev.gatun.internal.type;

import dev.gatun.error.ComponentError;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Limits;
import dev.gatun.memory.Storage;
import dev.gatun.spi.ArchetypeDescriptor;
import dev.gatun.spi.ComponentDescriptor;
import dev.gatun.spi.Descriptor;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a descriptor that is older than its record. That happens when a nested record, an enum or
 * a nested archetype is compiled again alone, or comes from a newer jar.
 */
final class StaleCodeCheck {
  private static final Pattern JOML =
      Pattern.compile(
          "org\\.joml\\.(?<kind>Vector|Quaternion|Matrix)(?<size>\\d)?(?:x(?<rows>\\d))?(?<number>[fdi])c?");

  private final Class<?> root;
  private final Deque<Field> remaining = new ArrayDeque<>();
  private final List<Field> current = new ArrayList<>();

  StaleCodeCheck(Class<?> root) {
    this.root = root;
  }

  /** Throws if the descriptor does not match its type as that is now. */
  void check(Descriptor descriptor) {
    switch (descriptor) {
      case ComponentDescriptor<?> component -> checkComponent(component);
      case ArchetypeDescriptor<?> archetype -> checkArchetype(archetype);
      default -> {}
    }
  }

  /**
   * Returns the layout with each enum's constants in their real order. Eclipse's compiler shows a
   * processor those of a class file sorted by name, and views go by the enum itself.
   */
  Layout layoutOf(ComponentDescriptor<?> descriptor) {
    Layout generated = descriptor.layout();
    if (generated.fields().stream().noneMatch(field -> field.type() == FieldType.ENUM)) {
      return generated;
    }
    checkComponent(descriptor);
    return Layout.of(generated.byteSize(), generated.alignment(), current);
  }

  private void checkComponent(ComponentDescriptor<?> descriptor) {
    if (option(root, "Component", "storage") instanceof Storage storage
        && option(root, "Component", "tracked") instanceof Boolean tracked
        && (storage != descriptor.storage() || tracked != descriptor.isTracked())) {
      throw stale("its storage or tracking");
    }
    if (descriptor.storage() != Storage.HEAP) {
      remaining.addAll(descriptor.layout().fields());
      expectRecord(root, "");
      if (!remaining.isEmpty()) {
        throw stale("the field " + remaining.getFirst().name());
      }
    }
  }

  private void checkArchetype(ArchetypeDescriptor<?> descriptor) {
    Deque<ArchetypeDescriptor.Part> parts = new ArrayDeque<>(descriptor.parts());
    if (!takeParts(root, parts, 1) || !parts.isEmpty()) {
      throw stale("its list of components");
    }
  }

  private static boolean takeParts(
      Class<?> archetype, Deque<ArchetypeDescriptor.Part> remaining, int depth) {
    if (!archetype.isRecord() || depth > Limits.NESTING) {
      return false;
    }
    for (RecordComponent field : archetype.getRecordComponents()) {
      if (annotation(field.getType(), "Archetype").isPresent()) {
        if (!takeParts(field.getType(), remaining, depth + 1)) {
          return false;
        }
      } else {
        ArchetypeDescriptor.Part part = remaining.poll();
        Type declared =
            field.getGenericType() instanceof ParameterizedType optional
                ? optional.getActualTypeArguments()[0]
                : field.getType();
        if (part == null
            || !part.component().equals(declared)
            || part.optional() != (field.getType() == Optional.class)) {
          return false;
        }
      }
    }
    return true;
  }

  private void expectRecord(Class<?> record, String prefix) {
    if (!record.isRecord() || !nextStartsWith(prefix)) {
      throw stale("the type " + record.getName());
    }
    for (RecordComponent field : record.getRecordComponents()) {
      String name = prefix + field.getName();
      Class<?> type = field.getType();
      if (option(field, "Capacity", "value") instanceof Integer capacity) {
        expect(name, FieldType.STRING, capacity, List.of());
      } else if (!(type.isArray() && option(field, "Length", "value") instanceof Integer length)) {
        expectValue(field, type, name, 1);
      } else if (type.componentType().isPrimitive() || type.componentType().isEnum()) {
        expectValue(field, type.componentType(), name, length);
      } else {
        for (int i = 0; i < length; i++) {
          expectValue(field, type.componentType(), name + "[" + i + "]", 1);
        }
      }
    }
  }

  private boolean nextStartsWith(String prefix) {
    return prefix.isEmpty()
        || (!remaining.isEmpty() && remaining.getFirst().name().startsWith(prefix));
  }

  private void expectValue(RecordComponent field, Class<?> type, String name, int length) {
    Matcher joml = JOML.matcher(type.getName());
    if (annotation(field, "EntityId").isPresent()) {
      expect(name, FieldType.ENTITY, length, List.of());
    } else if (type.isPrimitive()) {
      expect(name, FieldType.valueOf(type.getName().toUpperCase(Locale.ROOT)), length, List.of());
    } else if (type.isEnum()) {
      expect(
          name,
          FieldType.ENUM,
          length,
          Stream.of(type.getEnumConstants()).map(c -> ((Enum<?>) c).name()).toList());
    } else if (joml.matches()) {
      expectJoml(joml, name);
    } else {
      expectRecord(type, name + ".");
    }
  }

  private void expectJoml(Matcher type, String name) {
    FieldType number =
        switch (type.group("number")) {
          case "f" -> FieldType.FLOAT;
          case "d" -> FieldType.DOUBLE;
          default -> FieldType.INT;
        };
    int size = Integer.parseInt(Objects.requireNonNullElse(type.group("size"), "4"));
    int rows = type.group("rows") == null ? size : Integer.parseInt(type.group("rows"));
    boolean isMatrix = type.group("kind").equals("Matrix");
    for (int i = 0; i < (isMatrix ? size * rows : size); i++) {
      String member = isMatrix ? "m" + (i / rows) + (i % rows) : "xyzw".substring(i, i + 1);
      expect(name + "." + member, number, 1, List.of());
    }
  }

  private void expect(String name, FieldType type, int length, List<String> constants) {
    Field generated = remaining.poll();
    if (generated == null
        || !generated.name().equals(name)
        || generated.type() != type
        || generated.length() != length
        || !Set.copyOf(generated.constants()).equals(Set.copyOf(constants))) {
      throw stale("the field " + name);
    }
    current.add(new Field(name, type, length, generated.offset(), constants));
  }

  private GatunException stale(String what) {
    return ComponentError.STALE_GENERATED_CODE.exception(
        "The code generated for %s is out of date: %s has changed. Compile %s again with the processor."
            .formatted(root.getName(), what, root.getSimpleName()));
  }

  /** Goes by name, since the package of the annotations depends on this one. */
  private static Optional<Annotation> annotation(AnnotatedElement element, String name) {
    return Stream.of(element.getAnnotations())
        .filter(found -> found.annotationType().getName().equals("dev.gatun.component." + name))
        .findFirst();
  }

  private static @Nullable Object option(AnnotatedElement element, String annotation, String name) {
    Annotation found = annotation(element, annotation).orElse(null);
    try {
      return found == null ? null : found.annotationType().getMethod(name).invoke(found);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("@" + annotation + " has no " + name, e);
    }
  }
}
