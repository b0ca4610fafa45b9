package dev.gatun.codegen.system;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.Specs;
import dev.gatun.codegen.source.TypeContext;
import dev.gatun.codegen.system.ParameterRules.DeclarationKind;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.TypeElement;

/** Checks a query's record and generates its descriptor. */
public final class RowGenerator {
  private RowGenerator() {}

  /** Returns the descriptor, or nothing if the context is not clean. */
  public static List<TypeSpec> generate(TypeContext context) {
    if (!context.checkSource(Api.QUERY_ROW, true)) {
      return List.of();
    }
    TypeElement source = context.source();
    QueryRules.check(
        context,
        source,
        DeclarationKind.QUERY_ROW,
        source.getSimpleName().toString(),
        source.getRecordComponents());
    if (!context.isClean()) {
      return List.of();
    }
    MethodSpec.Builder newRow =
        Specs.override("newRow", ClassName.get(source))
            .addParameter(Specs.values(context), "arguments");
    List<CodeBlock> arguments = new ArrayList<>();
    List<TypeName> types =
        source.getRecordComponents().stream().map(f -> TypeName.get(f.asType())).toList();
    types.forEach(type -> arguments.add(Specs.element(type, "arguments", arguments.size())));
    if (types.stream().anyMatch(ParameterizedTypeName.class::isInstance)) {
      newRow.addAnnotation(Specs.suppress("unchecked"));
    }
    newRow.addStatement("return new $T($L)", source, Specs.list(arguments));
    return List.of(Specs.descriptor(source, Api.ROW_DESCRIPTOR).addMethod(newRow.build()).build());
  }
}
