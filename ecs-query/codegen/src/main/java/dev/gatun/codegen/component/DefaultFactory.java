package dev.gatun.codegen.component;

import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.CompileError;
import dev.gatun.codegen.source.Mirrors;
import dev.gatun.codegen.source.Specs;
import dev.gatun.codegen.source.TypeContext;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** The {@code @Default} method of a component or resource. */
final class DefaultFactory {
  private DefaultFactory() {}

  static List<ExecutableElement> in(TypeElement type) {
    return ElementFilter.methodsIn(type.getEnclosedElements()).stream()
        .filter(method -> Mirrors.has(method, Api.DEFAULT))
        .toList();
  }

  /** Checks the source's factory and returns its name. */
  static Optional<String> find(TypeContext context) {
    List<ExecutableElement> factories = in(context.source());
    for (ExecutableElement factory : factories) {
      String fault = fault(context, factory, factories.getFirst());
      if (fault != null) {
        context.report(
            CompileError.BAD_DEFAULT,
            factory,
            "The @Default method %s.%s %s"
                .formatted(context.source().getSimpleName(), factory.getSimpleName(), fault));
      }
    }
    return factories.stream().findFirst().map(factory -> factory.getSimpleName().toString());
  }

  /** Returns the descriptor's method that calls the factory. */
  static MethodSpec caller(TypeElement source, String factory) {
    return Specs.override("newDefault", ClassName.get(source))
        .addStatement("return $T.$L()", source, factory)
        .build();
  }

  private static @Nullable String fault(
      TypeContext context, ExecutableElement factory, ExecutableElement first) {
    TypeElement source = context.source();
    if (!factory.equals(first)) {
      return "is the second after %s. Keep one.".formatted(first.getSimpleName());
    }
    if (!factory.getModifiers().contains(STATIC)) {
      return "is not static. Make it static.";
    }
    if (factory.getModifiers().contains(PRIVATE)) {
      return "is private. Make it package-private or public.";
    }
    if (!factory.getParameters().isEmpty()) {
      return "has parameters. Remove them.";
    }
    if (context.isResolved(factory.getReturnType())
        && !context.types().isSubtype(factory.getReturnType(), source.asType())) {
      return "returns %s. Make it return %s."
          .formatted(factory.getReturnType(), source.getSimpleName());
    }
    if (!context.throwsOnly(factory, RuntimeException.class)) {
      return "throws a checked exception. Catch it, or wrap it in an unchecked one.";
    }
    return null;
  }
}
