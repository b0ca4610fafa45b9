package dev.gatun.codegen.system;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.Mirrors;
import dev.gatun.codegen.source.Names;
import dev.gatun.codegen.source.Specs;
import dev.gatun.codegen.source.TypeContext;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;

/** Writes the class that calls one system, so that no call in its loop has a second target. */
record LoopWriter(TypeContext context, ExecutableElement method) {
  TypeSpec write(String name) {
    MethodSpec.Builder run =
        Specs.override("run", TypeName.VOID)
            .addParameter(Specs.values(context), "arguments")
            .addParameter(Api.ROW_CURSOR, "rows")
            .addParameter(int.class, "from")
            .addParameter(int.class, "to");
    if (!method.getThrownTypes().isEmpty()) {
      run.addException(Exception.class);
    }
    String ownerName = ClassName.get(context.source()).topLevelClassName().simpleName();
    Names locals =
        new Names(List.of("arguments", "rows", "from", "to", "row", "receiver", ownerName));
    List<CodeBlock> arguments = new ArrayList<>();
    boolean unchecked = false;
    for (VariableElement parameter : method.getParameters()) {
      TypeName type = TypeName.get(parameter.asType());
      if (type.isPrimitive()) {
        arguments.add(CodeBlock.of("rows.entity()"));
        continue;
      }
      String local = locals.unique(parameter.getSimpleName().toString());
      run.addStatement(
          "$T $L = $L", type, local, Specs.element(type, "arguments", arguments.size()));
      arguments.add(CodeBlock.of("$L", local));
      unchecked |=
          Mirrors.mentionedIn(parameter.asType()).anyMatch(t -> !t.getTypeArguments().isEmpty());
    }
    if (unchecked) {
      run.addAnnotation(Specs.suppress("unchecked"));
    }
    ClassName ownerType = ClassName.get(context.source());
    CodeBlock target = CodeBlock.of("$T", ownerType);
    if (!SystemsGenerator.isStatic(method)) {
      run.addStatement(
          "$T receiver = $L", ownerType, Specs.element(ownerType, "arguments", arguments.size()));
      target = CodeBlock.of("receiver");
    }
    CodeBlock call =
        CodeBlock.of("$L.$L($L)", target, method.getSimpleName(), Specs.list(arguments));
    if (Mirrors.has(method, Api.EACH)) {
      run.beginControlFlow("for (int row = from; row < to; row++)")
          .addStatement("rows.moveTo(row)")
          .addStatement(call)
          .endControlFlow();
    } else {
      run.addStatement(call);
    }
    return TypeSpec.classBuilder(name)
        .addModifiers(PRIVATE, STATIC, FINAL)
        .addSuperinterface(Api.LOOP)
        .addMethod(run.build())
        .build();
  }
}
