package dev.gatun.codegen.component;

import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.gatun.codegen.field.Shape;
import dev.gatun.codegen.field.Slot;
import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.Specs;
import java.util.List;
import java.util.stream.Stream;

/** Reads, writes and checks structs and arrays in terms of the slots directly inside them. */
abstract class CompositeCode {
  /** Returns the expression that reads a slot. */
  abstract CodeBlock get(Slot slot);

  /** Returns the expression that writes a slot. */
  abstract CodeBlock set(Slot slot, CodeBlock value);

  /** Returns statements that return a copy of the slot. */
  final CodeBlock read(Slot slot) {
    CodeBlock.Builder code = CodeBlock.builder();
    if (slot.shape() instanceof Shape.Sequence(Shape element, int length)) {
      Slot child = slot.children().getFirst();
      return code.addStatement("$T[] value = new $T[$L]", element.type(), element.type(), length)
          .add(forEach(child, CodeBlock.of("$L = $L;\n", part(slot, child), get(child))))
          .addStatement("return value")
          .build();
    }
    return code.addStatement("return new $T($L)", slot.shape().getterType(), members(slot)).build();
  }

  /** Returns the arguments that construct a struct. */
  final CodeBlock members(Slot struct) {
    return Specs.list(struct.children().stream().map(this::get).toList());
  }

  /** Returns statements that store a checked {@code value}. */
  final CodeBlock write(Slot slot) {
    CodeBlock.Builder code = CodeBlock.builder();
    slot.children().forEach(child -> code.addStatement(set(child, part(slot, child))));
    return slot.shape() instanceof Shape.Sequence
        ? forEach(slot.children().getFirst(), code.build())
        : code.build();
  }

  /** Returns whether a value can be refused for what is inside it. */
  static boolean hasReferences(Slot slot) {
    return slot.shape() instanceof Shape.Sequence
        || (slot.shape() instanceof Shape.Struct struct && struct.hasReferences());
  }

  static String checkerName(Slot slot) {
    return slot.isRoot() ? "checkAll" : "check" + slot.helper() + "Value";
  }

  /**
   * Returns the descriptor's method that refuses a struct or array before any of it is stored. It
   * calls every accessor, as a record may have its own, which may throw.
   */
  static MethodSpec checker(ComponentModel model, Slot slot) {
    CodeBlock.Builder parts = CodeBlock.builder();
    for (Slot child : slot.children()) {
      if (!child.isLeaf()) {
        parts.addStatement("$L($L)", checkerName(child), part(slot, child));
      } else if (!child.shape().type().isPrimitive()) {
        parts.addStatement(checkLeaf(model, child, part(slot, child)));
      } else if (slot.shape() instanceof Shape.Struct) {
        parts.addStatement("var _ = $L", part(slot, child));
      }
    }
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(checkerName(slot))
            .addModifiers(STATIC)
            .addParameter(slot.shape().setterType(), "value")
            .addStatement("$T.checkPresent(value, $S)", Api.FIELDS, model.label(slot));
    if (!(slot.shape() instanceof Shape.Sequence array)) {
      return method.addCode(parts.build()).build();
    }
    method.addStatement(
        "$T.checkLength(value.length, $L, $S)", Api.FIELDS, array.length(), model.label(slot));
    if (!parts.isEmpty()) {
      method.addCode(forEach(slot.children().getFirst(), parts.build()));
    }
    return method.build();
  }

  /** Returns the check of text, or of anything else that can only be wrong by being null. */
  static CodeBlock checkLeaf(ComponentModel model, Slot slot, CodeBlock value) {
    return slot.shape() instanceof Shape.Text(int capacity)
        ? CodeBlock.of("$T.checkText($L, $L, $S)", Api.FIELDS, value, capacity, model.label(slot))
        : CodeBlock.of("$T.checkPresent($L, $S)", Api.FIELDS, value, model.label(slot));
  }

  /** Returns the slot's indices, between other arguments. */
  static CodeBlock arguments(List<String> before, Slot slot, CodeBlock... after) {
    Stream<CodeBlock> names =
        Stream.concat(before.stream(), slot.indices().stream().map(Slot.Index::name))
            .map(name -> CodeBlock.of("$L", name));
    return Stream.concat(names, Stream.of(after)).collect(CodeBlock.joining(", "));
  }

  private static CodeBlock part(Slot parent, Slot child) {
    return parent.shape() instanceof Shape.Sequence
        ? CodeBlock.of("value[$L]", child.indices().getLast().name())
        : CodeBlock.of("value.$L()", child.path().substring(child.path().lastIndexOf('.') + 1));
  }

  private static CodeBlock forEach(Slot element, CodeBlock body) {
    Slot.Index index = element.indices().getLast();
    return CodeBlock.builder()
        .beginControlFlow("for (int $1L = 0; $1L < $2L; $1L++)", index.name(), index.length())
        .add(body)
        .endControlFlow()
        .build();
  }
}
