package dev.gatun.codegen.archetype;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.gatun.codegen.component.ComponentGenerator;
import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.CompileError;
import dev.gatun.codegen.source.Mirrors;
import dev.gatun.codegen.source.Names;
import dev.gatun.codegen.source.Specs;
import dev.gatun.codegen.source.TypeContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;

/** Checks an archetype, and generates its descriptor, views and store. */
public final class ArchetypeGenerator {
  private ArchetypeGenerator() {}

  /** Returns the classes, or none if the context is not clean. */
  public static List<TypeSpec> generate(TypeContext context) {
    if (!context.checkSource(Api.ARCHETYPE, true)) {
      return List.of();
    }
    TypeElement source = context.source();
    ArchetypeModel model = ArchetypeModel.read(context);
    for (RecordComponentElement field : source.getRecordComponents()) {
      checkName(context, field);
      model.members().stream()
          .filter(member -> field.getSimpleName().contentEquals(member.name()))
          .forEach(member -> checkViews(context, field, member.type()));
    }
    String store = storeName(context);
    if (!context.isClean()) {
      return List.of();
    }
    return List.of(
        descriptor(context, model),
        new ArchetypeViewWriter(model, false).write(),
        new ArchetypeViewWriter(model, true).write(),
        store(source, ClassName.get(ClassName.get(source).packageName(), store)));
  }

  private static void checkName(TypeContext context, RecordComponentElement field) {
    if (Set.of("entity", "get").contains(field.getSimpleName().toString())) {
      context.report(
          CompileError.NAME_CLASH,
          field,
          "%s.%s needs the accessor %2$s(), which every archetype's view has. Rename the field."
              .formatted(context.source().getSimpleName(), field.getSimpleName()));
    }
  }

  private static void checkViews(TypeContext context, Element field, TypeElement part) {
    if (context.find(Names.beside(part, "Ref")).isPresent()) {
      return;
    }
    if (context.isInSource(part) && !isBuiltIn(part)) {
      context.waitForLaterRound();
      return;
    }
    context.report(
        CompileError.NO_SUCH_VIEW,
        field,
        "%s has no views. %s"
            .formatted(
                part.getSimpleName(),
                isBuiltIn(part)
                    ? "Leave it out of the archetype, and add it to entities that need it."
                    : "Compile its library with the processor."));
  }

  private static boolean isBuiltIn(TypeElement part) {
    return Api.BUILT_IN_TAGS.contains(ClassName.get(part));
  }

  private static String storeName(TypeContext context) {
    TypeElement source = context.source();
    AnnotationMirror options = Mirrors.annotation(source, Api.ARCHETYPE).orElseThrow();
    String name = Mirrors.value(options, "store", String.class).orElse("");
    if (name.isEmpty()) {
      return Names.plural(source.getSimpleName().toString());
    }
    if (!SourceVersion.isIdentifier(name)
        || SourceVersion.isKeyword(name)
        || name.codePoints().anyMatch(Character::isIdentifierIgnorable)
        || Set.of("permits", "record", "sealed", "var", "yield").contains(name)) {
      context.report(
          CompileError.BAD_OPTION,
          source,
          options,
          "The store of %s cannot be named %s. Give it a simple class name."
              .formatted(source.getSimpleName(), context.elements().getConstantExpression(name)));
    }
    return name;
  }

  private static TypeSpec descriptor(TypeContext context, ArchetypeModel model) {
    TypeElement source = model.source();
    ClassName part = Api.ARCHETYPE_DESCRIPTOR.nestedClass("Part");
    List<CodeBlock> parts =
        model.parts().stream()
            .map(p -> CodeBlock.of("new $T($L.class, $L)", part, nameOf(p.type()), p.optional()))
            .toList();
    List<CodeBlock> nested =
        model.nested().stream().map(t -> CodeBlock.of("$L.class", nameOf(t))).toList();
    MethodSpec.Builder flatten =
        Specs.override("flatten", TypeName.VOID)
            .addParameter(ClassName.get(source), "record")
            .addParameter(Specs.values(context), "values");
    addFlatten(flatten, model, "record", 0, new Names(List.of("record", "values")));
    return Specs.descriptor(
            source, Api.ARCHETYPE_DESCRIPTOR, Specs.listOf(parts), Specs.listOf(nested))
        .addMethod(flatten.build())
        .addMethod(write(model))
        .addMethod(
            Specs.override("assemble", ClassName.get(source))
                .addParameter(Specs.values(context), "values")
                .addStatement("return $L", assemble(model, 0))
                .build())
        .addMethod(
            Specs.override("newView", ClassName.OBJECT)
                .addParameter(boolean.class, "mutable")
                .addParameter(Api.ROW_CURSOR, "row")
                .addParameter(ArrayTypeName.of(Api.CURSOR), "cursors")
                .addStatement(
                    "return mutable ? new $T(row, cursors, 0) : new $T(row, cursors, 0)",
                    Names.beside(source, "Mut"),
                    Names.beside(source, "Ref"))
                .build())
        .build();
  }

  /** A descriptor inherits a class named Part, which hides the user's. */
  private static CodeBlock nameOf(TypeElement type) {
    return ClassName.get(type).topLevelClassName().simpleName().equals("Part")
        ? CodeBlock.of("$L", type.getQualifiedName())
        : CodeBlock.of("$T", type);
  }

  private static void addFlatten(
      MethodSpec.Builder method, ArchetypeModel model, String owner, int first, Names locals) {
    for (ArchetypeModel.Member member : model.members()) {
      CodeBlock value = CodeBlock.of("$L.$L()", owner, member.name());
      if (!owner.equals("record")) {
        value = CodeBlock.of("$L == null ? null : $L", owner, value);
      }
      int index = first + member.first();
      if (member.nested() != null) {
        String local = locals.unique(member.name());
        method.addStatement("var $L = $L", local, value);
        addFlatten(method, member.nested(), local, index, locals);
      } else if (member.optional()) {
        String local = locals.unique(member.name());
        method.addStatement("var $L = $L", local, value);
        method.addStatement("values[$1L] = $2L == null ? null : $2L.orElse(null)", index, local);
      } else {
        method.addStatement("values[$L] = $L", index, value);
      }
    }
  }

  private static MethodSpec write(ArchetypeModel model) {
    MethodSpec.Builder method =
        Specs.override("write", TypeName.VOID)
            .addParameter(ClassName.get(model.source()), "record")
            .addParameter(ClassName.OBJECT, "view");
    addWrites(method, model, Names.beside(model.source(), "Mut"), "");
    return method.build();
  }

  private static void addWrites(
      MethodSpec.Builder method, ArchetypeModel model, ClassName view, String outer) {
    for (ArchetypeModel.Member member : model.members()) {
      String path = outer + "." + member.name() + "()";
      if (member.optional()) {
        continue;
      }
      if (member.nested() != null) {
        addWrites(method, member.nested(), view, path);
      } else if (ComponentGenerator.isTag(member.type())) {
        method.addStatement("$T.requireNonNull(record$L)", Objects.class, path);
      } else {
        method.addStatement("(($1T) view)$2L.set(record$2L)", view, path);
      }
    }
  }

  private static CodeBlock assemble(ArchetypeModel model, int first) {
    List<CodeBlock> arguments = new ArrayList<>();
    for (ArchetypeModel.Member member : model.members()) {
      int index = first + member.first();
      CodeBlock type = nameOf(member.type());
      if (member.nested() != null) {
        arguments.add(assemble(member.nested(), index));
      } else if (member.optional()) {
        arguments.add(CodeBlock.of("$T.ofNullable(($L) values[$L])", Optional.class, type, index));
      } else {
        arguments.add(
            CodeBlock.of("($L) $L", type, Specs.element(ClassName.OBJECT, "values", index)));
      }
    }
    return CodeBlock.of("new $L($L)", nameOf(model.source()), Specs.list(arguments));
  }

  private static TypeSpec store(TypeElement source, ClassName name) {
    return Specs.classFor(source, name)
        .addJavadoc("The entities of one world whose archetype is {@link $T}.\n", source)
        .addModifiers(FINAL)
        .superclass(
            ParameterizedTypeName.get(
                Api.ARCHETYPE_STORE,
                ClassName.get(source),
                Names.beside(source, "Ref"),
                Names.beside(source, "Mut")))
        .addMethod(
            MethodSpec.constructorBuilder()
                .addModifiers(PRIVATE)
                .addParameter(Api.WORLD, "world")
                .addStatement("super(world, $T.class)", source)
                .build())
        .addMethod(
            MethodSpec.methodBuilder("in")
                .addJavadoc(
                    "Returns the store of a world. It is valid until the world is closed.\n")
                .addModifiers(PUBLIC, STATIC)
                .returns(name)
                .addParameter(Api.WORLD, "world")
                .addStatement("return new $T(world)", name)
                .build())
        .build();
  }
}
