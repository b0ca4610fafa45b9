package dev.gatun.codegen.component;

import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.gatun.codegen.field.Property;
import dev.gatun.codegen.field.Shape;
import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.Specs;
import java.util.List;
import java.util.stream.Stream;

/** Reads, writes and checks structs and arrays in terms of the properties directly inside them. */
abstract class CompositeCode {
  /** Returns the expression that reads a property. */
  abstract CodeBlock get(Property property);

  /** Returns the expression that writes a property. */
  abstract CodeBlock set(Property property, CodeBlock value);

  /** Returns statements that return a copy of the property. */
  final CodeBlock read(Property property) {
    CodeBlock.Builder code = CodeBlock.builder();
    if (property.shape() instanceof Shape.Sequence(Shape element, int length)) {
      Property child = property.children().getFirst();
      return code.addStatement("$T[] value = new $T[$L]", element.type(), element.type(), length)
          .add(forEach(child, CodeBlock.of("$L = $L;\n", part(property, child), get(child))))
          .addStatement("return value")
          .build();
    }
    return code.addStatement("return new $T($L)", property.shape().getterType(), members(property))
        .build();
  }

  /** Returns the arguments that construct a struct. */
  final CodeBlock members(Property struct) {
    return Specs.list(struct.children().stream().map(this::get).toList());
  }

  /** Returns statements that store a checked {@code value}. */
  final CodeBlock write(Property property) {
    CodeBlock.Builder code = CodeBlock.builder();
    property.children().forEach(child -> code.addStatement(set(child, part(property, child))));
    return property.shape() instanceof Shape.Sequence
        ? forEach(property.children().getFirst(), code.build())
        : code.build();
  }

  /** Returns whether a value can be refused for what is inside it. */
  static boolean hasReferences(Property property) {
    return property.shape() instanceof Shape.Sequence
        || (property.shape() instanceof Shape.Struct struct && struct.hasReferences());
  }

  static String checkerName(Property property) {
    return property.isRoot() ? "checkAll" : "check" + property.helper() + "Value";
  }

  /**
   * Returns the descriptor's method that refuses a struct or array before any of it is stored. It
   * calls every accessor, as a record may have its own, which may throw.
   */
  static MethodSpec checker(ComponentModel model, Property property) {
    CodeBlock.Builder parts = CodeBlock.builder();
    for (Property child : property.children()) {
      if (!child.isLeaf()) {
        parts.addStatement("$L($L)", checkerName(child), part(property, child));
      } else if (!child.shape().type().isPrimitive()) {
        parts.addStatement(checkLeaf(model, child, part(property, child)));
      } else if (property.shape() instanceof Shape.Struct) {
        parts.addStatement("var _ = $L", part(property, child));
      }
    }
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(checkerName(property))
            .addModifiers(STATIC)
            .addParameter(property.shape().setterType(), "value")
            .addStatement("$T.checkPresent(value, $S)", Api.FIELDS, model.label(property));
    if (!(property.shape() instanceof Shape.Sequence array)) {
      return method.addCode(parts.build()).build();
    }
    method.addStatement(
        "$T.checkLength(value.length, $L, $S)", Api.FIELDS, array.length(), model.label(property));
    if (!parts.isEmpty()) {
      method.addCode(forEach(property.children().getFirst(), parts.build()));
    }
    return method.build();
  }

  /** Returns the check of text, or of anything else that can only be wrong by being null. */
  static CodeBlock checkLeaf(ComponentModel model, Property property, CodeBlock value) {
    return property.shape() instanceof Shape.Text(int capacity)
        ? CodeBlock.of(
            "$T.checkText($L, $L, $S)", Api.FIELDS, value, capacity, model.label(property))
        : CodeBlock.of("$T.checkPresent($L, $S)", Api.FIELDS, value, model.label(property));
  }

  /** Returns the property's indices, between other arguments. */
  static CodeBlock arguments(List<String> before, Property property, CodeBlock... after) {
    Stream<CodeBlock> names =
        Stream.concat(before.stream(), property.indices().stream().map(Property.Index::name))
            .map(name -> CodeBlock.of("$L", name));
    return Stream.concat(names, Stream.of(after)).collect(CodeBlock.joining(", "));
  }

  private static CodeBlock part(Property parent, Property child) {
    return parent.shape() instanceof Shape.Sequence
        ? CodeBlock.of("value[$L]", child.indices().getLast().name())
        : CodeBlock.of("value.$L()", child.path().substring(child.path().lastIndexOf('.') + 1));
  }

  private static CodeBlock forEach(Property element, CodeBlock body) {
    Property.Index index = element.indices().getLast();
    return CodeBlock.builder()
        .beginControlFlow("for (int $1L = 0; $1L < $2L; $1L++)", index.name(), index.length())
        .add(body)
        .endControlFlow()
        .build();
  }
}
