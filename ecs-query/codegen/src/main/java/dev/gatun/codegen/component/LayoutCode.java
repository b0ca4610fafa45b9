package dev.gatun.codegen.component;

import com.palantir.javapoet.CodeBlock;
import dev.gatun.codegen.field.Property;
import dev.gatun.codegen.field.Shape;
import dev.gatun.codegen.source.Specs;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;

/** Expressions that describe a struct to the JDK and to the engine. */
final class LayoutCode {
  private LayoutCode() {}

  /** Handles of aligned layouts check each access, so padding is explicit and none is aligned. */
  static CodeBlock memoryLayout(Property property) {
    return switch (property.shape()) {
      case Shape.Scalar scalar ->
          CodeBlock.of("$T.$L", ValueLayout.class, valueLayout(scalar.stored()));
      case Shape.Text text ->
          sequence(text.byteSize(), CodeBlock.of("$T.JAVA_BYTE", ValueLayout.class));
      case Shape.Sequence array ->
          sequence(array.length(), memoryLayout(property.children().getFirst()));
      case Shape.Struct struct -> structLayout(property, struct);
    };
  }

  static CodeBlock engineLayout(Shape.Struct struct) {
    if (struct.members().isEmpty()) {
      return CodeBlock.of("$T.EMPTY", Layout.class);
    }
    CodeBlock.Builder code = CodeBlock.builder().add("$T.builder()$>$>", Layout.class);
    struct
        .members()
        .forEach(member -> code.add("\n.$L", builderCall(member.name(), member.shape())));
    return code.add("\n.build()$<$<").build();
  }

  private static CodeBlock builderCall(String name, Shape shape) {
    return switch (shape) {
      case Shape.Scalar scalar when scalar.isEnum() ->
          CodeBlock.of("enumeration($S, $L)", name, Specs.strings(scalar.constants()));
      case Shape.Scalar scalar ->
          CodeBlock.of("add($S, $T.$L)", name, FieldType.class, scalar.stored());
      case Shape.Text text -> CodeBlock.of("string($S, $L)", name, text.byteSize());
      case Shape.Struct struct -> CodeBlock.of("nested($S, $L)", name, engineLayout(struct));
      case Shape.Sequence(Shape.Scalar scalar, int length) ->
          scalar.isEnum()
              ? CodeBlock.of(
                  "enumArray($S, $L, $L)", name, Specs.strings(scalar.constants()), length)
              : CodeBlock.of(
                  "array($S, $T.$L, $L)", name, FieldType.class, scalar.stored(), length);
      case Shape.Sequence(Shape element, int length) ->
          CodeBlock.of(
              "nestedArray($S, $L, $L)", name, engineLayout((Shape.Struct) element), length);
    };
  }

  private static CodeBlock structLayout(Property property, Shape.Struct struct) {
    List<CodeBlock> members = new ArrayList<>();
    int end = property.offset();
    for (int i = 0; i < property.children().size(); i++) {
      Property child = property.children().get(i);
      pad(members, child.offset() - end);
      members.add(
          CodeBlock.of("$L.withName($S)", memoryLayout(child), struct.members().get(i).name()));
      end = child.offset() + child.shape().byteSize();
    }
    pad(members, property.offset() + struct.byteSize() - end);
    return CodeBlock.of("$T.structLayout($>$>$L$<$<)", MemoryLayout.class, Specs.list(members));
  }

  private static void pad(List<CodeBlock> members, int bytes) {
    if (bytes > 0) {
      members.add(CodeBlock.of("$T.paddingLayout($L)", MemoryLayout.class, bytes));
    }
  }

  private static CodeBlock sequence(int length, CodeBlock element) {
    return CodeBlock.of("$T.sequenceLayout($L, $L)", MemoryLayout.class, length, element);
  }

  private static String valueLayout(FieldType type) {
    return switch (type) {
      case BOOLEAN, BYTE -> "JAVA_BYTE";
      case ENUM -> "JAVA_INT_UNALIGNED";
      case ENTITY -> "JAVA_LONG_UNALIGNED";
      default -> "JAVA_" + type.name() + "_UNALIGNED";
    };
  }
}
