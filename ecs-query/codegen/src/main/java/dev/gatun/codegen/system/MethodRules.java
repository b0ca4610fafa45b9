package dev.gatun.codegen.system;

import static javax.lang.model.element.Modifier.PRIVATE;

import com.palantir.javapoet.ClassName;
import dev.gatun.codegen.source.CompileError;
import dev.gatun.codegen.source.Mirrors;
import dev.gatun.codegen.source.Role;
import dev.gatun.codegen.source.TypeContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;

/** What makes a method fit to be a system. */
final class MethodRules {
  private MethodRules() {}

  static void check(TypeContext context, List<ExecutableElement> systems) {
    TypeElement owner = context.source();
    context.checkAccessible(context.types().erasure(owner.asType()), owner);
    Map<String, String> constants = new HashMap<>();
    constants.put("ALL", "is the list of all systems");
    constants.put(
        ClassName.get(owner).topLevelClassName().simpleName(), "is the name of its class");
    for (ExecutableElement method : systems) {
      String subject = owner.getSimpleName() + "." + method.getSimpleName();
      checkShape(context, method, subject);
      String constant = SystemsGenerator.constantOf(method);
      String rival = constants.putIfAbsent(constant, "the method %s needs too".formatted(method));
      if (rival != null) {
        context.report(
            CompileError.NAME_CLASH,
            method,
            "%s needs the constant %s, which %s. Rename the method."
                .formatted(subject, constant, rival));
      }
      QueryRules.check(
          context, method, DeclarationKind.of(method), subject, method.getParameters());
    }
  }

  private static void checkShape(TypeContext context, ExecutableElement method, String subject) {
    if (method.getModifiers().contains(PRIVATE)) {
      context.report(
          CompileError.INACCESSIBLE,
          method,
          subject + " is private, so its loop cannot call it. Make it package-private or public.");
    }
    if (!method.getTypeParameters().isEmpty()
        || (!SystemsGenerator.isStatic(method)
            && !context.source().getTypeParameters().isEmpty())) {
      context.report(
          CompileError.GENERIC,
          method,
          subject
              + " or its receiver has type parameters, which nothing would fill in. Remove them.");
    }
    if (Role.SYSTEM_KINDS.stream().filter(kind -> Mirrors.has(method, kind)).count() > 1) {
      context.report(
          CompileError.BAD_SYSTEM,
          method,
          subject + " has more than one of @Each, @EachChunk and @Once. Keep one.");
    }
    if (method.getReturnType().getKind() != TypeKind.VOID) {
      context.report(
          CompileError.BAD_SYSTEM,
          method,
          subject
              + " returns a value, which nothing would receive. Make it void, and put results in a component, a resource or an event.");
    }
    if (!context.throwsOnly(method, Exception.class)) {
      context.report(
          CompileError.BAD_SYSTEM,
          method,
          subject + " throws Throwable. Declare Exception instead.");
    }
  }
}
