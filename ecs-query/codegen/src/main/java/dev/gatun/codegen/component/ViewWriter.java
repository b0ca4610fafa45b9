package dev.gatun.codegen.component;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PUBLIC;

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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Writes the views of one row. Only leaf accessors touch memory, and the others are written over
 * them, so that a SIMD kernel can replace the first kind and inline the second.
 */
final class ViewWriter extends CompositeCode {
  /** What views inherit or lookups add, and a field's accessors could collide with. */
  private static final List<String> RESERVED =
      List.of(
          "clone()",
          "finalize()",
          "getClass()",
          "hashCode()",
          "notify()",
          "notifyAll()",
          "toString()",
          "wait()",
          "wait(long)",
          "get()",
          "get(long)",
          "find(long)",
          "has(long)",
          "moveTo(long)",
          "tryMoveTo(long)",
          "view(long)");

  private final ComponentModel model;
  private final LeafCode leaves;

  ViewWriter(ComponentModel model) {
    this.model = model;
    this.leaves = LeafCode.inView(model);
  }

  /** Reports fields whose accessors would have the signature of another method. */
  void checkNames(TypeContext context) {
    Map<String, String> owners = new HashMap<>();
    RESERVED.forEach(signature -> owners.put(signature, "every view or lookup has"));
    List<Property> fields = model.root().children();
    for (int i = 0; i < fields.size(); i++) {
      for (Property property : fields.get(i).all().toList()) {
        List<MethodSpec> methods = new ArrayList<>(getters(property));
        methods.add(setter(property));
        for (MethodSpec method : methods) {
          String signature = signature(method);
          String rival = owners.putIfAbsent(signature, model.label(property) + " needs too");
          if (rival != null) {
            context.report(
                CompileError.NAME_CLASH,
                model.source().getRecordComponents().get(i),
                "%s needs the accessor %s, which %s. Rename the field."
                    .formatted(model.label(property), signature, rival));
            break;
          }
        }
      }
    }
  }

  TypeSpec ref() {
    TypeSpec.Builder type =
        Specs.classFor(model.source(), model.ref())
            .addJavadoc(
                "Reads a {@link $T} in place. See {@link $T} for how long it is valid.\n",
                model.type(),
                Api.REF)
            .addAnnotation(Specs.viewOf(model.source(), "REF"))
            .addSuperinterface(ParameterizedTypeName.get(Api.REF, model.type()))
            .addField(Api.CURSOR, "cursor", FINAL)
            .addMethod(constructor().addStatement("this.cursor = cursor").build());
    model.root().all().forEach(property -> type.addMethods(getters(property)));
    return type.build();
  }

  TypeSpec mut() {
    TypeSpec.Builder type =
        Specs.classFor(model.source(), model.mut())
            .addJavadoc(
                "Reads and writes a {@link $T} in place. A refused write changes nothing.\n",
                model.type())
            .addAnnotation(Specs.viewOf(model.source(), "MUT"))
            .superclass(model.ref())
            .addSuperinterface(ParameterizedTypeName.get(Api.MUT, model.type()))
            .addMethod(constructor().addStatement("super(cursor)").build());
    model.root().all().forEach(property -> type.addMethod(setter(property)));
    return type.build();
  }

  @Override
  CodeBlock get(Property property) {
    // A field may be named yield, which cannot be called unqualified.
    return CodeBlock.of("this.$L($L)", property.accessor(), arguments(List.of(), property));
  }

  @Override
  CodeBlock set(Property property, CodeBlock value) {
    return CodeBlock.of("this.$L($L)", property.accessor(), arguments(List.of(), property, value));
  }

  private static MethodSpec.Builder constructor() {
    return MethodSpec.constructorBuilder()
        .addJavadoc("For the engine and generated code.\n")
        .addModifiers(PUBLIC)
        .addParameter(Api.CURSOR, "cursor");
  }

  private List<MethodSpec> getters(Property property) {
    MethodSpec.Builder getter =
        property.isRoot()
            ? Specs.override("get", model.type()).addModifiers(FINAL)
            : accessor(
                    property.accessor(),
                    property,
                    property.isLeaf() ? "Returns $L." : "Returns a copy of $L.")
                .returns(property.shape().getterType());
    if (model.isHeap()) {
      getter.addStatement("return ($T) cursor.object()", model.type());
    } else if (property.isLeaf()) {
      getter.addStatement("return $L", leaves.load(property));
    } else {
      getter.addCode(read(property));
    }
    if (!(property.shape() instanceof Shape.Struct struct && struct.isJoml())) {
      return List.of(getter.build());
    }
    return List.of(
        getter.build(),
        accessor(
                "read" + Names.capitalized(property.accessor()),
                property,
                "Copies $L into {@code dest}, and returns that.")
            .addParameter(struct.getterType(), "dest")
            .returns(struct.getterType())
            .addStatement("return dest.set($L)", members(property))
            .build());
  }

  private MethodSpec setter(Property property) {
    CodeBlock value = CodeBlock.of("value");
    MethodSpec.Builder setter =
        property.isRoot()
            ? Specs.override("set", TypeName.VOID).addModifiers(FINAL)
            : accessor(property.accessor(), property, "Sets $L.");
    setter.addParameter(property.shape().setterType(), "value");
    if (hasReferences(property)) {
      setter.addStatement("$T.$L(value)", model.descriptor(), checkerName(property));
    } else if (model.isHeap() || property.shape() instanceof Shape.Text) {
      setter.addStatement(checkLeaf(model, property, value));
    }
    if (!model.isHeap() && !property.isLeaf()) {
      return setter.addCode(write(property)).build();
    }
    setter.addStatement(
        model.isHeap() ? CodeBlock.of("cursor.object(value)") : leaves.store(property, value));
    if (model.tracked()) {
      setter.addStatement("cursor.markChanged($L)", model.stampColumn());
    }
    return setter.build();
  }

  private static MethodSpec.Builder accessor(String name, Property property, String javadoc) {
    String indices =
        property.indices().stream()
            .map(i -> i.name() + " < " + i.length())
            .collect(Collectors.joining(", "));
    String subject =
        "{@code %s}%s"
            .formatted(property.path(), indices.isEmpty() ? "" : " at {@code " + indices + "}");
    return MethodSpec.methodBuilder(name)
        .addJavadoc(javadoc + "\n", subject)
        .addModifiers(PUBLIC, FINAL)
        .addParameters(property.indexParameters());
  }

  private static String signature(MethodSpec method) {
    return method.parameters().stream()
        .map(parameter -> parameter.type().toString())
        .collect(Collectors.joining(", ", method.name() + "(", ")"));
  }
}
