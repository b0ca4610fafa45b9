package dev.gatun.codegen.source;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import javax.lang.model.element.TypeElement;

/** The parts that all generated classes have in common. */
public final class Specs {
  private Specs() {}

  /** Starts a top-level class that is as visible as the user's type. */
  public static TypeSpec.Builder classFor(TypeElement source, ClassName name) {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name)
            .addOriginatingElement(source)
            .addAnnotation(
                AnnotationSpec.builder(Api.GENERATED)
                    .addMember("value", "$S", source.getQualifiedName())
                    .build())
            // The user's own declarations decide these, and the user cannot annotate this file.
            .addAnnotation(suppress("deprecation", "exports", "removal"));
    return Mirrors.isPublic(source) ? type.addModifiers(PUBLIC) : type;
  }

  /** Starts the descriptor of a type. {@code arguments} follow the type in the call to super. */
  public static TypeSpec.Builder descriptor(
      TypeElement source, ClassName base, CodeBlock... arguments) {
    ClassName name = Names.descriptor(source);
    List<CodeBlock> all = new ArrayList<>();
    all.add(CodeBlock.of("$L, $T.lookup(), $T.class", Api.CONTRACT, MethodHandles.class, source));
    all.addAll(List.of(arguments));
    return classFor(source, name)
        .addJavadoc("Describes {@link $T} to the engine.\n", source)
        .addModifiers(FINAL)
        .superclass(ParameterizedTypeName.get(base, ClassName.get(source)))
        .addStaticBlock(
            CodeBlock.of("$T.register($T.class, new $T());\n", Api.DESCRIPTORS, name, name))
        .addMethod(
            MethodSpec.constructorBuilder()
                .addModifiers(PRIVATE)
                .addStatement("super($L)", list(all))
                .build());
  }

  public static MethodSpec.Builder override(String name, TypeName returns) {
    return MethodSpec.methodBuilder(name)
        .addAnnotation(Override.class)
        .addModifiers(PUBLIC)
        .returns(returns);
  }

  public static AnnotationSpec viewOf(TypeElement shown, String kind) {
    return AnnotationSpec.builder(Api.VIEW_OF)
        .addMember("value", "$T.class", shown)
        .addMember("kind", "$T.$L", Api.VIEW_KIND, kind)
        .build();
  }

  public static AnnotationSpec suppress(String... warnings) {
    String quoted = Arrays.stream(warnings).collect(Collectors.joining("\", \"", "\"", "\""));
    return AnnotationSpec.builder(SuppressWarnings.class)
        .addMember("value", warnings.length == 1 ? "$L" : "{$L}", quoted)
        .build();
  }

  /** Joins arguments, on one line if they are short and otherwise on a line each. */
  public static CodeBlock list(List<CodeBlock> items) {
    CodeBlock line = CodeBlock.join(items, ", ");
    int width = line.toString().replaceAll("\\b([a-z]\\w*\\.)+(?=[A-Z])", "").length();
    return width <= 60 ? line : CodeBlock.of("\n$L", CodeBlock.join(items, ",\n"));
  }

  public static CodeBlock listOf(List<CodeBlock> items) {
    return CodeBlock.of("$T.of($>$>$L$<$<)", List.class, list(items));
  }

  public static CodeBlock strings(List<String> items) {
    return listOf(items.stream().map(item -> CodeBlock.of("$S", item)).toList());
  }

  /** Returns the type {@code @Nullable Object[]}, without the annotation if JSpecify is absent. */
  public static TypeName values(TypeContext context) {
    ClassName nullable = ClassName.get("org.jspecify.annotations", "Nullable");
    return ArrayTypeName.of(
        context.find(nullable).isPresent()
            ? ClassName.OBJECT.annotated(AnnotationSpec.builder(nullable).build())
            : ClassName.OBJECT);
  }

  /** Returns an element of an {@code @Nullable Object[]} that the engine always fills. */
  public static CodeBlock element(TypeName type, String array, int index) {
    CodeBlock value = CodeBlock.of("$T.requireNonNull($L[$L])", Objects.class, array, index);
    return type.equals(ClassName.OBJECT) ? value : CodeBlock.of("($T) $L", type, value);
  }
}
