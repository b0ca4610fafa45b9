package dev.gatun.codegen.field;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.CompileError;
import dev.gatun.codegen.source.Mirrors;
import dev.gatun.codegen.source.TypeContext;
import dev.gatun.error.GatunException;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Reads the fields of a record, and reports those that memory cannot hold. */
public final class ShapeReader {
  private final TypeContext context;
  private final Deque<RecordComponentElement> path = new ArrayDeque<>();
  private final Map<TypeElement, Optional<Shape.Struct>> known = new HashMap<>();

  private ShapeReader(TypeContext context) {
    this.context = context;
  }

  /** Returns the shape of the context's record, or nothing after a mistake or a missing type. */
  public static Optional<Shape.Struct> read(TypeContext context) {
    return new ShapeReader(context).struct(context.source());
  }

  private Optional<Shape.Struct> struct(TypeElement record) {
    List<Shape.Member> members = new ArrayList<>();
    for (RecordComponentElement field : record.getRecordComponents()) {
      path.addLast(field);
      field(field)
          .ifPresent(
              shape -> members.add(new Shape.Member(field.getSimpleName().toString(), shape)));
      path.removeLast();
    }
    if (members.size() < record.getRecordComponents().size()) {
      return Optional.empty();
    }
    ClassName name = ClassName.get(record);
    try {
      return Optional.of(Shape.Struct.of(name, name, name, members));
    } catch (GatunException e) {
      return refuse(CompileError.TOO_LARGE, "is too large. " + e.detail());
    }
  }

  private Optional<Shape> field(RecordComponentElement field) {
    TypeMirror type = field.asType();
    if (!context.isResolved(type)) {
      return Optional.empty();
    }
    boolean isArray = type.getKind() == TypeKind.ARRAY;
    TypeMirror element = isArray ? ((ArrayType) type).getComponentType() : type;
    boolean isText = Mirrors.is(element, ClassName.get(String.class));
    checkPlace(field, Api.LENGTH, isArray, "an array");
    checkPlace(field, Api.CAPACITY, isText, "a String");
    checkPlace(field, Api.ENTITY_ID, element.getKind() == TypeKind.LONG, "a long or long[]");
    if (!isArray) {
      return isText ? size(field, Api.CAPACITY).map(Shape.Text::new) : value(field, type);
    }
    if (isText || element.getKind() == TypeKind.ARRAY) {
      return refuse(
          CompileError.UNSUPPORTED_FIELD,
          "is an array of %s. Wrap the element in a record, which can state its size."
              .formatted(isText ? "strings" : "arrays"));
    }
    Optional<Integer> length = size(field, Api.LENGTH);
    return value(field, element).flatMap(shape -> length.map(n -> new Shape.Sequence(shape, n)));
  }

  private Optional<Shape> value(RecordComponentElement field, TypeMirror type) {
    if (type.getKind().isPrimitive()) {
      FieldType stored =
          type.getKind() == TypeKind.LONG && Mirrors.has(field, Api.ENTITY_ID)
              ? FieldType.ENTITY
              : FieldType.valueOf(type.getKind().name());
      return Optional.of(new Shape.Scalar(TypeName.get(type), stored, List.of()));
    }
    TypeElement element = Mirrors.element(type).orElseThrow();
    context.checkAccessible(type, culprit());
    return switch (element.getKind()) {
      case ENUM -> enumeration(element);
      case RECORD -> nested(element).map(struct -> struct);
      default -> Joml.shapeOf(element).or(() -> unsupported(element));
    };
  }

  private Optional<Shape> unsupported(TypeElement type) {
    ClassName name = ClassName.get(type);
    return refuse(
        CompileError.UNSUPPORTED_FIELD,
        name.isBoxedPrimitive()
            ? "is a boxed %s. Use %s.".formatted(name.simpleName(), name.unbox())
            : ("has the type %s, which has no fixed layout. Use primitives, enums, records, arrays,"
                    + " strings or JOML types, or a component with storage = Storage.HEAP.")
                .formatted(name.simpleName()));
  }

  private Optional<Shape> enumeration(TypeElement type) {
    List<String> constants =
        type.getEnclosedElements().stream()
            .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
            .map(member -> member.getSimpleName().toString())
            .toList();
    return constants.isEmpty()
        ? refuse(CompileError.UNSUPPORTED_FIELD, "is an enum with no constants. Give it one.")
        : Optional.of(new Shape.Scalar(ClassName.get(type), FieldType.ENUM, constants));
  }

  private Optional<Shape.Struct> nested(TypeElement record) {
    if (!record.getTypeParameters().isEmpty()) {
      return refuse(
          CompileError.GENERIC,
          "has the generic type %s. Use a record without type parameters."
              .formatted(record.getSimpleName()));
    }
    if (record.getRecordComponents().isEmpty()) {
      return refuse(
          CompileError.UNSUPPORTED_FIELD,
          "is a record with no fields. Remove it, or add it to the entity as a tag.");
    }
    if (path.stream().anyMatch(field -> Mirrors.owner(field).equals(record))) {
      return refuse(
          CompileError.RECURSIVE,
          "makes %s contain itself. Refer to another entity with an @EntityId long instead."
              .formatted(record.getSimpleName()));
    }
    if (path.size() >= Limits.NESTING) {
      return tooDeep();
    }
    // Each record is read once, or records that share records would take exponential time.
    Optional<Shape.Struct> struct = known.get(record);
    if (struct == null) {
      struct = struct(record);
      known.put(record, struct);
    }
    return struct.flatMap(
        s -> path.size() + s.depth() > Limits.NESTING ? tooDeep() : Optional.of(s));
  }

  private Optional<Shape.Struct> tooDeep() {
    return refuse(
        CompileError.TOO_LARGE,
        "nests records more than %s deep. Flatten them.".formatted(Limits.NESTING));
  }

  private Optional<Integer> size(RecordComponentElement field, ClassName annotation) {
    Optional<Integer> size = Mirrors.value(field, annotation, "value", Integer.class);
    if (size.isEmpty() && Mirrors.has(field, annotation)) {
      context.waitForLaterRound();
    } else if (size.isEmpty()) {
      return refuse(
          CompileError.MISSING_SIZE,
          annotation.equals(Api.LENGTH)
              ? "is an array, which has no fixed size. Give its elements with @Length(n)."
              : "is a String, which has no fixed size. Give its bytes of UTF-8 with @Capacity(n).");
    } else if (size.get() < 1) {
      return refuse(
          CompileError.MISSING_SIZE,
          "has @%s(%s). Make it at least 1.".formatted(annotation.simpleName(), size.get()));
    }
    return size;
  }

  private void checkPlace(Element field, ClassName annotation, boolean fits, String wanted) {
    if (!fits && Mirrors.has(field, annotation)) {
      report(
          CompileError.MISPLACED_ANNOTATION,
          "has @%s but is not %s. Remove the annotation, or change the type."
              .formatted(annotation.simpleName(), wanted));
    }
  }

  private <T> Optional<T> refuse(CompileError code, String predicate) {
    report(code, predicate);
    return Optional.empty();
  }

  private void report(CompileError code, String predicate) {
    StringBuilder subject = new StringBuilder(context.source().getSimpleName());
    path.forEach(field -> subject.append('.').append(field.getSimpleName()));
    context.report(code, culprit(), subject + " " + predicate);
  }

  /** Returns the innermost field that has a line, since a nested record may come from a jar. */
  private Element culprit() {
    for (RecordComponentElement field : path.reversed()) {
      if (context.isInSource(Mirrors.owner(field))) {
        return field;
      }
    }
    return context.source();
  }
}
