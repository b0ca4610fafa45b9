package dev.gatun.codegen.component;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import dev.gatun.codegen.field.Property;
import dev.gatun.codegen.field.Shape;
import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.Specs;
import java.lang.foreign.MemorySegment;

/** Writes the views that give the columns of a chunk. */
record ColumnsWriter(ComponentModel model) {
  TypeSpec write() {
    TypeSpec.Builder type =
        Specs.classFor(model.source(), model.columns())
            .addJavadoc("The columns of {@link $T} in one chunk, read-only.\n", model.type())
            .addAnnotation(Specs.viewOf(model.source(), "COLUMNS"))
            .addSuperinterface(ParameterizedTypeName.get(Api.COLUMNS, model.type()))
            .addField(Api.CURSOR, "cursor", PRIVATE, FINAL)
            .addMethod(constructor("this.cursor = cursor"));
    if (model.isSplit()) {
      model.root().leaves().forEach(leaf -> type.addMethod(column(leaf)));
    } else {
      addStructs(type);
    }
    return type.addType(
            TypeSpec.classBuilder("Mut")
                .addJavadoc("The columns of {@link $T} in one chunk, writable.\n", model.type())
                .addAnnotation(Specs.viewOf(model.source(), "MUT_COLUMNS"))
                .addModifiers(PUBLIC, STATIC, FINAL)
                .superclass(model.columns())
                .addMethod(constructor("super(cursor)"))
                .build())
        .build();
  }

  private static MethodSpec constructor(String statement) {
    return MethodSpec.constructorBuilder()
        .addParameter(Api.CURSOR, "cursor")
        .addStatement(statement)
        .build();
  }

  private MethodSpec column(Property leaf) {
    MethodSpec.Builder getter =
        MethodSpec.methodBuilder(leaf.accessor())
            .addJavadoc(
                "Returns the column of {@code $L}, with a stride of $L.\n",
                leaf.path(),
                model.struct().layout().fields().get(leaf.column()).byteSize())
            .addModifiers(PUBLIC, FINAL)
            .returns(MemorySegment.class);
    leaf.indices().stream()
        .filter(index -> index.columnStep() > 0)
        .forEach(index -> getter.addParameter(int.class, index.name()));
    return getter
        .addStatement("return cursor.column($L)", LeafCode.inView(model).column(leaf))
        .build();
  }

  private void addStructs(TypeSpec.Builder type) {
    type.addField(constant("STRIDE", model.struct().byteSize(), "Bytes from one row to the next."));
    for (Property property : model.root().all().filter(property -> !property.isRoot()).toList()) {
      if (property.shape() instanceof Shape.Sequence array) {
        type.addField(
            constant(
                property.children().getFirst().constant() + "_STRIDE",
                array.element().byteSize(),
                "Bytes from one element of {@code %s} to the next.".formatted(property.path())));
      } else {
        String first = property.indices().isEmpty() ? "" : "the first ";
        type.addField(
            constant(
                property.constant() + "_OFFSET",
                property.offset(),
                "Where %s{@code %s} starts in a row.".formatted(first, property.path())));
      }
    }
    type.addMethod(
        MethodSpec.methodBuilder("structs")
            .addJavadoc("Returns the rows, as an array of C structs.\n")
            .addModifiers(PUBLIC, FINAL)
            .returns(MemorySegment.class)
            .addStatement("return cursor.column(0)")
            .build());
  }

  private static FieldSpec constant(String name, int value, String javadoc) {
    return FieldSpec.builder(long.class, name, PUBLIC, STATIC, FINAL)
        .addJavadoc("$L\n", javadoc)
        .initializer("$L", value)
        .build();
  }
}
