package dev.gatun.codegen.system;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.Attempt;
import dev.gatun.codegen.source.Specs;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.TypeElement;

/** Checks a query's record and generates its descriptor. */
public final class RowGenerator {
  private RowGenerator() {}

  /** Returns the descriptor, or nothing if the attempt is not clean. */
  public static List<TypeSpec> generate(Attempt attempt) {
    if (!attempt.checkSource(Api.QUERY_ROW, true)) {
      return List.of();
    }
    TypeElement source = attempt.source();
    QueryRules.check(
        attempt,
        source,
        Place.QUERY_ROW,
        source.getSimpleName().toString(),
        source.getRecordComponents());
    if (!attempt.isClean()) {
      return List.of();
    }
    MethodSpec.Builder newRow =
        Specs.override("newRow", ClassName.get(source))
            .addParameter(Specs.values(attempt), "arguments");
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
