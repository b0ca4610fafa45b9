package dev.gatun.codegen.component;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.gatun.codegen.field.Property;
import dev.gatun.codegen.field.Shape;
import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.CompileError;
import dev.gatun.codegen.source.Names;
import dev.gatun.codegen.source.Specs;
import dev.gatun.codegen.source.TypeContext;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.LatticeMemory;
import java.util.List;

/** Writes the views of a lattice: of all its cells, of those around one, and for deposits. */
record LatticeWriter(ComponentModel model) {
  private static final List<String> AXES = List.of("x", "y", "z");

  /** Reports what a cell cannot hold. */
  void check(TypeContext context) {
    String fault = null;
    if (!model.isSplit() || model.tracked() || !model.hasMut()) {
      fault = "must have fields, split storage and no tracking";
    }
    for (Property property : model.root().all().toList()) {
      Shape shape = property.shape();
      if (shape instanceof Shape.Sequence
          || shape instanceof Shape.Text
          || (shape instanceof Shape.Scalar scalar && scalar.stored() == FieldType.ENTITY)) {
        fault =
            "holds only numbers, booleans, enums and records of those, unlike "
                + model.label(property);
      }
    }
    if (fault != null) {
      context.report(
          CompileError.BAD_OPTION,
          model.source(),
          "The record of a lattice %s. Change %s, or drop lattice = true."
              .formatted(fault, model.source().getSimpleName()));
    }
  }

  TypeSpec write() {
    TypeSpec.Builder type =
        Specs.classFor(model.source(), model.lattice())
            .addJavadoc("Reads any cell of the lattice of {@link $T}.\n", model.type())
            .addAnnotation(viewOf("READ"))
            .addSuperinterface(ParameterizedTypeName.get(Api.LATTICE, model.type()))
            .addField(Api.CELLS, "cells", FINAL)
            .addMethod(constructor(Api.CELLS, "cells", "this.cells = cells"))
            .addMethod(
                Specs.override("space", Api.SPACE)
                    .addModifiers(FINAL)
                    .addStatement("return $T.spaceOf(cells)", Api.CELLS)
                    .build())
            .addMethod(
                Specs.override("get", model.type())
                    .addModifiers(FINAL)
                    .addParameter(int.class, "cell")
                    .addStatement("return $L", valueOf(model.root()))
                    .build())
            .addMethod(
                Specs.override("memory", ClassName.get(LatticeMemory.class))
                    .addModifiers(FINAL)
                    .addStatement("return cells.memory()")
                    .build());
    for (Property leaf : model.root().leaves()) {
      type.addMethod(
          method(leaf.accessor(), "Returns {@code $L} of a cell.", leaf)
              .addParameter(int.class, "cell")
              .returns(leaf.shape().type())
              .addStatement("return $L", load(leaf))
              .build());
      if (storedOf(leaf) == FieldType.FLOAT || storedOf(leaf) == FieldType.DOUBLE) {
        type.addMethod(sampler(leaf, 2)).addMethod(sampler(leaf, 3));
      }
    }
    return type.addType(mut()).addType(around()).addType(deposits()).build();
  }

  /** Returns the descriptor's method that makes the views. */
  MethodSpec factory() {
    ClassName view = model.lattice();
    return Specs.override("newLatticeView", ClassName.OBJECT)
        .addParameter(Api.LATTICE_VIEW_OF.nestedClass("Kind"), "kind")
        .addParameter(Object.class, "source")
        .addCode("return switch (kind) {\n$>")
        .addStatement("case READ -> new $T(($T) source)", view, Api.CELLS)
        .addStatement("case WRITE -> new $T(($T) source)", view.nestedClass("Mut"), Api.CELLS)
        .addStatement("case AROUND -> new $T(($T) source)", view.nestedClass("Around"), Api.WINDOW)
        .addStatement(
            "case DEPOSITS -> new $T(($T) source)", view.nestedClass("Deposits"), Api.DEPOSITOR)
        .addCode("$<};\n")
        .build();
  }

  private TypeSpec mut() {
    MethodSpec.Builder set =
        Specs.override("set", TypeName.VOID)
            .addParameter(int.class, "cell")
            .addParameter(model.type(), "value");
    if (model.struct().hasReferences()) {
      set.addStatement("$T.$L(value)", model.descriptor(), CompositeCode.checkerName(model.root()));
    }
    storeAll(set, model.root(), CodeBlock.of("value"));
    TypeSpec.Builder type =
        nested("Mut", "WRITE", "Reads and writes any cell. A system that takes it is not split.")
            .superclass(model.lattice())
            .addSuperinterface(
                ParameterizedTypeName.get(Api.LATTICE.nestedClass("Mut"), model.type()))
            .addMethod(constructor(Api.CELLS, "cells", "super(cells)"))
            .addMethod(set.build());
    for (Property leaf : model.root().leaves()) {
      type.addMethod(
          method(leaf.accessor(), "Sets {@code $L} of a cell.", leaf)
              .addParameter(int.class, "cell")
              .addParameter(leaf.shape().type(), "value")
              .addStatement(store(leaf))
              .build());
    }
    return type.build();
  }

  private TypeSpec around() {
    TypeSpec.Builder type =
        nested("Around", "AROUND", "Reads around the current cell, as before the system started.")
            .addField(Api.WINDOW, "window", FINAL)
            .addMethod(constructor(Api.WINDOW, "window", "this.window = window"));
    for (Property leaf : model.root().leaves()) {
      for (String dz : List.of("0", "dz")) {
        MethodSpec.Builder getter =
            method(
                    leaf.accessor(),
                    "Returns {@code $L} of the cell so many steps away. A flat space ignores dz.",
                    leaf)
                .returns(leaf.shape().type());
        AXES.stream()
            .limit(dz.equals("0") ? 2 : 3)
            .forEach(a -> getter.addParameter(int.class, "d" + a));
        CodeBlock place =
            CodeBlock.of(
                "window.memory(), window.offset($L, $L, dx, dy, $L)",
                leaf.column(),
                leaf.shape().byteSize(),
                dz);
        getter.addStatement("return $L", LeafCode.inView(model).load(leaf, place));
        type.addMethod(getter.build());
      }
    }
    return type.build();
  }

  private TypeSpec deposits() {
    TypeSpec.Builder type =
        nested(
                "Deposits",
                "DEPOSITS",
                "Adds to any cell when the system ends, in the order of rows.")
            .addField(Api.DEPOSITOR, "depositor", FINAL)
            .addMethod(constructor(Api.DEPOSITOR, "depositor", "this.depositor = depositor"));
    for (Property leaf : model.root().leaves()) {
      String add =
          switch (storedOf(leaf)) {
            case INT -> "addNarrow($L, cell, amount)";
            case LONG -> "addWide($L, cell, amount)";
            case FLOAT -> "addNarrow($L, cell, java.lang.Float.floatToRawIntBits(amount))";
            case DOUBLE -> "addWide($L, cell, java.lang.Double.doubleToRawLongBits(amount))";
            default -> null;
          };
      if (add != null) {
        type.addMethod(
            method(
                    prefixed("add", leaf),
                    "Adds to {@code $L} of a cell, unless that is none.",
                    leaf)
                .addParameter(int.class, "cell")
                .addParameter(leaf.shape().type(), "amount")
                .addStatement("depositor." + add, leaf.column())
                .build());
      }
      if (add != null && leaf.shape().byteSize() == Integer.BYTES) {
        type.addMethod(
            MethodSpec.methodBuilder(prefixed("add", leaf))
                .addJavadoc("For lanes, which make a block's deposits in one call.\n")
                .addParameter(int.class, "from")
                .addParameter(int.class, "to")
                .addParameter(int[].class, "when")
                .addParameter(int[].class, "cells")
                .addParameter(ArrayTypeName.of(leaf.shape().type()), "amounts")
                .addStatement("depositor.addAll($L, from, to, when, cells, amounts)", leaf.column())
                .build());
      }
    }
    return type.build();
  }

  private MethodSpec sampler(Property leaf, int dimensions) {
    List<String> axes = AXES.subList(0, dimensions);
    MethodSpec.Builder sampler =
        method(prefixed("sample", leaf), "Interpolates {@code $L} between cells' centres.", leaf)
            .returns(leaf.shape().type());
    axes.forEach(axis -> sampler.addParameter(leaf.shape().type(), axis));
    return sampler
        .addStatement(
            "return $T.$L(cells, $L, $L)",
            Api.INTERPOLATION,
            storedOf(leaf) == FieldType.FLOAT ? "ofFloats" : "ofDoubles",
            leaf.column(),
            String.join(", ", axes))
        .build();
  }

  private CodeBlock load(Property leaf) {
    CodeBlock bits =
        CodeBlock.of(
            "$T.getInt(cells, $L, $L, cell)", Api.CELLS, leaf.column(), leaf.shape().byteSize());
    return switch (storedOf(leaf)) {
      case LONG, FLOAT, DOUBLE ->
          CodeBlock.of("$T.get$L(cells, $L, cell)", Api.CELLS, typeName(leaf), leaf.column());
      case BOOLEAN -> CodeBlock.of("$L != 0", bits);
      case ENUM ->
          CodeBlock.of(
              "$T.getConstant(cells, $L, $T.$L, cell)",
              Api.CELLS,
              leaf.column(),
              model.descriptor(),
              LeafCode.constantsOf(leaf));
      case INT -> bits;
      default -> CodeBlock.of("($T) $L", leaf.shape().type(), bits);
    };
  }

  private CodeBlock store(Property leaf) {
    CodeBlock start =
        CodeBlock.of("cells.setInt($L, $L, cell", leaf.column(), leaf.shape().byteSize());
    return switch (storedOf(leaf)) {
      case LONG, FLOAT, DOUBLE ->
          CodeBlock.of("cells.set$L($L, cell, value)", typeName(leaf), leaf.column());
      case BOOLEAN -> CodeBlock.of("$L, value ? 1 : 0)", start);
      case ENUM -> CodeBlock.of("$L, $T.ordinal(value, $S))", start, Api.FIELDS, model.label(leaf));
      default -> CodeBlock.of("$L, value)", start);
    };
  }

  private static CodeBlock valueOf(Property property) {
    if (!(property.shape() instanceof Shape.Struct struct)) {
      return CodeBlock.of("this.$L(cell)", property.accessor());
    }
    List<CodeBlock> members = property.children().stream().map(LatticeWriter::valueOf).toList();
    return CodeBlock.of("new $T($L)", struct.getterType(), Specs.list(members));
  }

  private static void storeAll(MethodSpec.Builder method, Property property, CodeBlock value) {
    if (!(property.shape() instanceof Shape.Struct struct)) {
      method.addStatement("this.$L(cell, $L)", property.accessor(), value);
      return;
    }
    for (int i = 0; i < struct.members().size(); i++) {
      CodeBlock member = CodeBlock.of("$L.$L()", value, struct.members().get(i).name());
      storeAll(method, property.children().get(i), member);
    }
  }

  private TypeSpec.Builder nested(String name, String kind, String javadoc) {
    return TypeSpec.classBuilder(name)
        .addJavadoc(javadoc + "\n")
        .addAnnotation(viewOf(kind))
        .addModifiers(PUBLIC, STATIC, FINAL);
  }

  private AnnotationSpec viewOf(String kind) {
    return AnnotationSpec.builder(Api.LATTICE_VIEW_OF)
        .addMember("value", "$T.class", model.type())
        .addMember("kind", "$T.$L", Api.LATTICE_VIEW_OF.nestedClass("Kind"), kind)
        .build();
  }

  private static MethodSpec constructor(ClassName source, String name, String statement) {
    return MethodSpec.constructorBuilder()
        .addParameter(source, name)
        .addStatement(statement)
        .build();
  }

  private static MethodSpec.Builder method(String name, String javadoc, Property leaf) {
    return MethodSpec.methodBuilder(name)
        .addJavadoc(javadoc + "\n", leaf.path())
        .addModifiers(PUBLIC, FINAL);
  }

  private static String prefixed(String verb, Property leaf) {
    return verb + Names.capitalized(leaf.accessor());
  }

  private static String typeName(Property leaf) {
    return Names.capitalized(leaf.shape().type().toString());
  }

  private static FieldType storedOf(Property leaf) {
    return ((Shape.Scalar) leaf.shape()).stored();
  }
}
