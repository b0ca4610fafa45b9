package dev.gatun.codegen.component;

import com.palantir.javapoet.CodeBlock;
import dev.gatun.codegen.field.Property;
import dev.gatun.codegen.field.Shape;
import dev.gatun.codegen.source.Api;
import java.util.Objects;

/** Loads and stores leaves. The code expects {@code cursor} and the property's indices in scope. */
final class LeafCode {
  private final ComponentModel model;
  private final CodeBlock memory;
  private final boolean inView;

  private LeafCode(ComponentModel model, String memory, boolean inView) {
    this.model = model;
    this.memory = CodeBlock.of(memory);
    this.inView = inView;
  }

  /** For a view, whose callers choose the indices. */
  static LeafCode inView(ComponentModel model) {
    return new LeafCode(model, "cursor.memory()", true);
  }

  /** For the descriptor, which has {@code memory} in scope and makes its own indices. */
  static LeafCode inDescriptor(ComponentModel model) {
    return new LeafCode(model, "memory", false);
  }

  static String constantsOf(Property enumeration) {
    return "constantsOf" + enumeration.helper();
  }

  CodeBlock load(Property leaf) {
    return load(leaf, place(leaf));
  }

  /** {@code place} is the code of a segment and an offset. */
  CodeBlock load(Property leaf, CodeBlock place) {
    if (!(leaf.shape() instanceof Shape.Scalar scalar)) {
      return CodeBlock.of("$T.readText($L, $L)", Api.FIELDS, place, leaf.shape().byteSize());
    }
    CodeBlock get = CodeBlock.of("$L.get($L)", member(leaf.constant()), place);
    return switch (scalar.stored()) {
      case BOOLEAN -> CodeBlock.of("(byte) $L != 0", get);
      case ENUM ->
          CodeBlock.of(
              "$T.constant($L, (int) $L, $S)",
              Api.FIELDS,
              member(constantsOf(leaf)),
              get,
              model.label(leaf));
      default -> CodeBlock.of("($T) $L", scalar.type(), get);
    };
  }

  /** Text must have been checked. */
  CodeBlock store(Property leaf, CodeBlock value) {
    if (!(leaf.shape() instanceof Shape.Scalar scalar)) {
      return CodeBlock.of(
          "$T.writeText($L, $L, $L)", Api.FIELDS, place(leaf), leaf.shape().byteSize(), value);
    }
    CodeBlock stored =
        switch (scalar.stored()) {
          case BOOLEAN -> CodeBlock.of("(byte) ($L ? 1 : 0)", value);
          case ENUM -> CodeBlock.of("$T.ordinal($L, $S)", Api.FIELDS, value, model.label(leaf));
          default -> value;
        };
    return CodeBlock.of("$L.set($L, $L)", member(leaf.constant()), place(leaf), stored);
  }

  /** Returns the index of a split leaf's column. */
  CodeBlock column(Property leaf) {
    CodeBlock.Builder column = CodeBlock.builder().add("$L", leaf.column());
    for (Property.Index index : leaf.indices()) {
      if (index.columnStep() > 0) {
        column.add(" + $L * $L", index.columnStep(), checked(index));
      }
    }
    return column.build();
  }

  private CodeBlock place(Property leaf) {
    CodeBlock.Builder place = CodeBlock.builder().add("$L, ", memory);
    if (model.isSplit()) {
      int stride = model.struct().layout().fields().get(leaf.column()).byteSize();
      place.add("cursor.offset($L, $L)", column(leaf), stride);
    } else {
      place.add("cursor.offset(0, $L)", model.struct().byteSize());
      if (leaf.offset() > 0) {
        place.add(" + $L", leaf.offset());
      }
    }
    for (Property.Index index : leaf.indices()) {
      if (!model.isSplit() || index.columnStep() == 0) {
        place.add(" + $LL * $L", index.byteStep(), checked(index));
      }
    }
    return place.build();
  }

  private CodeBlock checked(Property.Index index) {
    return inView
        ? CodeBlock.of("$T.checkIndex($L, $L)", Objects.class, index.name(), index.length())
        : CodeBlock.of("$L", index.name());
  }

  private CodeBlock member(String name) {
    return inView ? CodeBlock.of("$T.$L", model.descriptor(), name) : CodeBlock.of("$L", name);
  }
}
