package dev.gatun.codegen.component;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.Specs;

/** Writes the views that move from entity to entity. */
record LookupWriter(ComponentModel model) {
  TypeSpec write() {
    TypeSpec.Builder type =
        Specs.classFor(model.source(), model.lookup())
            .addJavadoc("Reads the {@link $T} of any entity.\n", model.type());
    addMembers(type, "LOOKUP", model.ref());
    if (model.hasMut()) {
      TypeSpec.Builder mut =
          TypeSpec.classBuilder("Mut")
              .addJavadoc("Reads and writes the {@link $T} of any entity.\n", model.type())
              .addModifiers(PUBLIC, STATIC);
      addMembers(mut, "MUT_LOOKUP", model.mut());
      type.addType(mut.build());
    }
    return type.build();
  }

  private void addMembers(TypeSpec.Builder type, String kind, ClassName view) {
    type.addModifiers(FINAL)
        .addAnnotation(Specs.viewOf(model.source(), kind))
        .superclass(view)
        .addSuperinterface(ParameterizedTypeName.get(Api.LOOKUP, model.type()))
        .addField(model.descriptor(), "descriptor", PRIVATE, FINAL)
        .addField(Api.LOCATOR, "locator", PRIVATE, FINAL)
        .addMethod(
            MethodSpec.constructorBuilder()
                .addParameter(model.descriptor(), "descriptor")
                .addParameter(Api.LOCATOR, "locator")
                .addStatement("super(locator.cursor())")
                .addStatement("this.descriptor = descriptor")
                .addStatement("this.locator = locator")
                .build())
        .addMethod(byEntity("has", TypeName.BOOLEAN, "return locator.has(entity)"))
        .addMethod(byEntity("moveTo", TypeName.VOID, "locator.moveTo(entity)"))
        .addMethod(byEntity("tryMoveTo", TypeName.BOOLEAN, "return locator.tryMoveTo(entity)"))
        .addMethod(byEntity("get", model.type(), "return descriptor.read(locator.peek(entity))"))
        .addMethod(
            MethodSpec.methodBuilder("view")
                .addJavadoc(
                    "Returns a new view that stays at the entity, or throws as {@link #moveTo} does.\n")
                .addModifiers(PUBLIC)
                .returns(view)
                .addParameter(long.class, "entity")
                .addStatement("return new $T(locator.open(entity))", view)
                .build());
  }

  private static MethodSpec byEntity(String name, TypeName returns, String statement) {
    return Specs.override(name, returns)
        .addParameter(long.class, "entity")
        .addStatement(statement)
        .build();
  }
}
