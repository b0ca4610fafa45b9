package dev.gatun.codegen.archetype;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.gatun.codegen.component.ComponentGenerator;
import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.Names;
import dev.gatun.codegen.source.Specs;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.TypeElement;

/** Writes an archetype's view, which holds the views of its fields. */
record ArchetypeViewWriter(ArchetypeModel model, boolean mutable) {
  TypeSpec write() {
    TypeElement source = model.source();
    Names fields = new Names(model.members().stream().map(ArchetypeModel.Member::name).toList());
    String row = fields.unique("row");
    TypeSpec.Builder type =
        Specs.classFor(source, Names.beside(source, mutable ? "Mut" : "Ref"))
            .addJavadoc(
                "$L the components of a {@link $T} in place.\n",
                mutable ? "Reads and writes" : "Reads",
                source)
            .addAnnotation(Specs.viewOf(source, mutable ? "MUT" : "REF"))
            .addModifiers(FINAL)
            .addSuperinterface(ParameterizedTypeName.get(Api.REF, ClassName.get(source)))
            .addField(Api.ROW_CURSOR, row, PRIVATE, FINAL);
    MethodSpec.Builder constructor =
        MethodSpec.constructorBuilder()
            .addJavadoc("For the engine and generated code.\n")
            .addModifiers(PUBLIC)
            .addParameter(Api.ROW_CURSOR, "row")
            .addParameter(ArrayTypeName.of(Api.CURSOR), "cursors")
            .addParameter(int.class, "first")
            .addStatement("this.$L = row", row);
    List<MethodSpec> accessors = new ArrayList<>();
    List<CodeBlock> values = new ArrayList<>();
    for (ArchetypeModel.Member member : model.members()) {
      String name = member.name();
      String index = member.first() == 0 ? "first" : "first + " + member.first();
      ClassName view = viewOf(member);
      TypeName held = member.optional() ? ParameterizedTypeName.get(Api.OPTIONAL, view) : view;
      type.addField(held, name, PRIVATE, FINAL);
      MethodSpec.Builder accessor =
          MethodSpec.methodBuilder(name).addModifiers(PUBLIC).returns(held);
      if (member.optional()) {
        String cursor = fields.unique(name + "Cursor");
        type.addField(Api.CURSOR, cursor, PRIVATE, FINAL);
        constructor.addStatement(
            "this.$L = $T.of(new $T(cursors[$L]))", name, Api.OPTIONAL, view, index);
        constructor.addStatement("this.$L = cursors[$L]", cursor, index);
        accessor.addJavadoc("Returns the view of {@code $L}, if the entity has it.\n", name);
        accessor.addComment("Throws if the view has ended.").addStatement("$L.entity()", row);
        accessor.addStatement(
            "return $L.isPresent() ? $L : $T.empty()", cursor, name, Api.OPTIONAL);
        values.add(CodeBlock.of("this.$L().map($T::get)", name, view));
      } else {
        String arguments =
            member.nested() == null ? "cursors[" + index + "]" : "row, cursors, " + index;
        constructor.addStatement("this.$L = new $T($L)", name, view, arguments);
        accessor
            .addJavadoc("Returns the view of {@code $L}.\n", name)
            .addStatement("return $L", name);
        values.add(CodeBlock.of("$L.get()", name));
      }
      accessors.add(accessor.build());
    }
    return type.addMethod(constructor.build())
        .addMethod(
            MethodSpec.methodBuilder("entity")
                .addJavadoc("Returns the entity that the view shows.\n")
                .addModifiers(PUBLIC)
                .returns(long.class)
                .addStatement("return $L.entity()", row)
                .build())
        .addMethods(accessors)
        .addMethod(
            Specs.override("get", ClassName.get(source))
                .addStatement("return new $T($L)", source, Specs.list(values))
                .build())
        .build();
  }

  private ClassName viewOf(ArchetypeModel.Member member) {
    boolean writes =
        mutable && (member.nested() != null || !ComponentGenerator.isTag(member.type()));
    return Names.beside(member.type(), writes ? "Mut" : "Ref");
  }
}
