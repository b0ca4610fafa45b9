package dev.gatun.codegen.component;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.gatun.codegen.field.Property;
import dev.gatun.codegen.field.Shape;
import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.Specs;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Storage;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.StructLayout;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Writes the descriptor of a component or event. */
final class DescriptorWriter extends CompositeCode {
  private static final List<String> PLACE = List.of("memory", "cursor");

  private final ComponentModel model;
  private final LeafCode leaves;

  DescriptorWriter(ComponentModel model) {
    this.model = model;
    this.leaves = LeafCode.inDescriptor(model);
  }

  TypeSpec write() {
    TypeSpec.Builder type =
        Specs.descriptor(
            model.source(),
            Api.COMPONENT_DESCRIPTOR,
            CodeBlock.of("leafFields()"),
            CodeBlock.of("$T.$L", Storage.class, model.storage()));
    if (!model.isHeap()) {
      addLayoutAndHandles(type);
    }
    addFacts(type);
    addReadAndWrite(type);
    type.addMethod(newView()).addMethod(newLookup());
    if (model.hasLattice()) {
      type.addMethod(new LatticeWriter(model).factory());
    }
    type.addMethod(
        MethodSpec.methodBuilder("leafFields")
            .addModifiers(PRIVATE, STATIC)
            .returns(Layout.class)
            .addCode("return $L;\n", LayoutCode.engineLayout(model.struct()))
            .build());
    model.root().all().filter(s -> !s.isRoot() && !s.isLeaf()).forEach(s -> addHelpers(type, s));
    if (isChecked()) {
      model.root().all().filter(s -> !s.isLeaf()).forEach(s -> type.addMethod(checker(model, s)));
    }
    return type.build();
  }

  @Override
  CodeBlock get(Property property) {
    return property.isLeaf()
        ? leaves.load(property)
        : CodeBlock.of("read$L($L)", property.helper(), arguments(PLACE, property));
  }

  @Override
  CodeBlock set(Property property, CodeBlock value) {
    return property.isLeaf()
        ? leaves.store(property, value)
        : CodeBlock.of("write$L($L)", property.helper(), arguments(PLACE, property, value));
  }

  private void addLayoutAndHandles(TypeSpec.Builder type) {
    type.addField(
        FieldSpec.builder(StructLayout.class, "LAYOUT", PUBLIC, STATIC, FINAL)
            .addJavadoc("The value as a C struct.\n")
            .initializer(LayoutCode.memoryLayout(model.root()))
            .build());
    for (Property leaf : model.root().leaves()) {
      if (leaf.shape() instanceof Shape.Scalar scalar) {
        type.addField(
            FieldSpec.builder(VarHandle.class, leaf.constant(), STATIC, FINAL)
                .initializer("$T.handle(LAYOUT, $S)", Api.FIELDS, leaf.path())
                .build());
        if (scalar.isEnum()) {
          type.addField(
              FieldSpec.builder(
                      ArrayTypeName.of(scalar.type()), LeafCode.constantsOf(leaf), STATIC, FINAL)
                  .initializer("$T.values()", scalar.type())
                  .build());
        }
      }
    }
  }

  private void addFacts(TypeSpec.Builder type) {
    type.addMethod(
        Specs.override("fingerprint", TypeName.LONG)
            .addStatement("return 0x$LL", "%016X".formatted(model.struct().layout().fingerprint()))
            .build());
    if (model.tracked()) {
      type.addMethod(
          Specs.override("isTracked", TypeName.BOOLEAN).addStatement("return true").build());
    }
    if (model.struct().leaves() > 0) {
      type.addMethod(
          Specs.override("accessors", ParameterizedTypeName.get(List.class, String.class))
              .addCode("return $L;\n", Specs.strings(plainAccessors()))
              .build());
    }
    model.factory().ifPresent(name -> type.addMethod(DefaultFactory.caller(model.source(), name)));
  }

  /** Leaves out text, leaves that share an accessor, and arrays that a layout shows as scalars. */
  private List<String> plainAccessors() {
    List<String> names = new ArrayList<>(Collections.nCopies(model.struct().leaves(), ""));
    for (Property leaf : model.root().leaves()) {
      if (leaf.shape() instanceof Shape.Scalar
          && leaf.indices().stream().allMatch(i -> i.columnStep() == 0 && i.length() > 1)) {
        names.set(leaf.column(), leaf.accessor());
      }
    }
    return names;
  }

  private void addReadAndWrite(TypeSpec.Builder type) {
    MethodSpec.Builder read =
        Specs.override("read", model.type()).addParameter(Api.CURSOR, "cursor");
    MethodSpec.Builder write =
        Specs.override("write", TypeName.VOID)
            .addParameter(Api.CURSOR, "cursor")
            .addParameter(model.type(), "value");
    if (model.isHeap()) {
      read.addStatement("return ($T) cursor.object()", model.type());
      write.addStatement("cursor.object(value)");
    } else {
      if (model.struct().leaves() > 0) {
        read.addStatement("$T memory = cursor.memory()", MemorySegment.class);
        write.addStatement("$T memory = cursor.memory()", MemorySegment.class);
      }
      read.addCode(read(model.root()));
      write.addCode(write(model.root()));
    }
    if (isChecked()) {
      type.addMethod(
          Specs.override("check", TypeName.VOID)
              .addParameter(model.type(), "value")
              .addStatement("$L(value)", checkerName(model.root()))
              .build());
    }
    type.addMethod(read.build()).addMethod(write.build());
  }

  /** Tags and heap components have no fields to read. */
  private boolean isChecked() {
    return !model.root().children().isEmpty();
  }

  private void addHelpers(TypeSpec.Builder type, Property property) {
    type.addMethod(
        helper("read", property)
            .returns(property.shape().getterType())
            .addCode(read(property))
            .build());
    type.addMethod(
        helper("write", property)
            .addParameter(property.shape().setterType(), "value")
            .addCode(write(property))
            .build());
  }

  private static MethodSpec.Builder helper(String verb, Property property) {
    return MethodSpec.methodBuilder(verb + property.helper())
        .addModifiers(PRIVATE, STATIC)
        .addParameter(MemorySegment.class, "memory")
        .addParameter(Api.CURSOR, "cursor")
        .addParameters(property.indexParameters());
  }

  private MethodSpec newView() {
    MethodSpec.Builder method =
        Specs.override("newView", ClassName.OBJECT)
            .addParameter(Api.VIEW_KIND, "kind")
            .addParameter(Api.CURSOR, "cursor")
            .addCode("return switch (kind) {\n$>")
            .addStatement("case REF -> new $T(cursor)", model.ref());
    if (model.hasMut()) {
      method.addStatement("case MUT -> new $T(cursor)", model.mut());
    }
    if (model.hasColumns()) {
      method.addStatement("case COLUMNS -> new $T(cursor)", model.columns());
      method.addStatement("case MUT_COLUMNS -> new $T(cursor)", model.columns().nestedClass("Mut"));
    }
    return method
        .addStatement("default -> throw $T.noView(type(), kind)", Api.FIELDS)
        .addCode("$<};\n")
        .build();
  }

  private MethodSpec newLookup() {
    MethodSpec.Builder method =
        Specs.override("newLookup", ClassName.OBJECT)
            .addParameter(boolean.class, "mutable")
            .addParameter(Api.LOCATOR, "locator");
    if (model.isEvent()) {
      method.addStatement("throw $T.noView(type(), $T.LOOKUP)", Api.FIELDS, Api.VIEW_KIND);
    } else if (model.hasMut()) {
      method.addStatement(
          "return mutable ? new $T(this, locator) : new $T(this, locator)",
          model.lookup().nestedClass("Mut"),
          model.lookup());
    } else {
      method
          .beginControlFlow("if (mutable)")
          .addStatement("throw $T.noView(type(), $T.MUT_LOOKUP)", Api.FIELDS, Api.VIEW_KIND)
          .endControlFlow()
          .addStatement("return new $T(this, locator)", model.lookup());
    }
    return method.build();
  }
}
