package dev.gatun.codegen.system;

import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.CompileError;
import dev.gatun.codegen.source.Mirrors;
import dev.gatun.codegen.source.Role;
import dev.gatun.codegen.source.TypeContext;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Which systems may be shuffled, and which may take cells, lattices, places and claims. */
record SpaceRules(TypeContext context, ExecutableElement method, String subject) {
  private static final int MAX_REACH = 16;

  static void check(TypeContext context, ExecutableElement method, String subject) {
    List<? extends VariableElement> parameters = method.getParameters();
    if (!parameters.stream().allMatch(parameter -> context.isResolved(parameter.asType()))) {
      return;
    }
    SpaceRules rules = new SpaceRules(context, method, subject);
    String fault = rules.systemFault();
    if (fault != null) {
      context.report(CompileError.BAD_SYSTEM, method, subject + " " + fault);
    }
    for (VariableElement parameter : parameters) {
      String misuse = rules.parameterFault(parameter);
      if (misuse != null) {
        context.report(
            CompileError.BAD_PARAMETER,
            parameter,
            "In %s, %s %s".formatted(subject, parameter.getSimpleName(), misuse));
      }
    }
  }

  private @Nullable String systemFault() {
    if (Mirrors.has(method, Api.SHUFFLED)) {
      if (!Mirrors.has(method, Api.EACH)) {
        return "is @Shuffled, which orders single entities. Use @Each.";
      } else if (method.getParameters().stream().anyMatch(p -> Mirrors.has(p, Api.AT))) {
        return "is @Shuffled, but edges have an order of their own. Use lookups in place of @At.";
      } else if (Mirrors.value(method, Api.EACH, "simd", VariableElement.class)
          .filter(wish -> wish.getSimpleName().contentEquals("REQUIRED"))
          .isPresent()) {
        return "is @Shuffled, so its entities cannot share lanes. Drop simd = REQUIRED.";
      }
    }
    boolean showsCells =
        method.getParameters().stream()
            .anyMatch(
                p -> isAround(p) || ViewParameter.of(p).filter(v -> !v.isLookup()).isPresent());
    return Mirrors.has(method, Api.EACH_CELL) && !showsCells
        ? "names no lattice whose cells it could visit. Take a Ref, a Mut or an Around of one."
        : null;
  }

  private @Nullable String parameterFault(VariableElement parameter) {
    TypeMirror declared = parameter.asType();
    TypeMirror type = Mirrors.argumentOf(declared, Api.OPTIONAL).orElse(declared);
    boolean overCells = Mirrors.has(method, Api.EACH_CELL);
    boolean isPlaces =
        Mirrors.is(type, Api.PLACES) || Mirrors.is(type, Api.PLACES.nestedClass("Mut"));
    boolean asks = Mirrors.is(type, Api.CLAIMS.nestedClass("Writer"));
    if (Mirrors.is(declared, Api.OPTIONAL)
        && (isPlaces
            || Mirrors.is(type, Api.CELL)
            || asks
            || Mirrors.is(type, Api.CLAIMS)
            || latticeKind(type).isPresent())) {
      return "is Optional, which only resources and views of an entity can be. Take it as it is.";
    } else if (Mirrors.is(type, Api.LATTICE) || Mirrors.is(type, Api.LATTICE.nestedClass("Mut"))) {
      return "is the interface Lattice. Take the generated class, such as TrailLattice.";
    } else if (!overCells && (isAround(parameter) || Mirrors.is(type, Api.CELL))) {
      return "belongs to the current cell, which only @EachCell has. Take the whole lattice.";
    } else if (asks && !Mirrors.has(method, Api.EACH)) {
      return "asks for the current entity, which only @Each has. Use @Each.";
    } else if ((asks || Mirrors.is(type, Api.CLAIMS)) && argumentOf(type).isEmpty()) {
      return "needs a class that names the contest as its type argument.";
    } else if (isPlaces && argumentOf(type).filter(Role.COMPONENT::isOf).isEmpty()) {
      return "needs the @Component that holds the cell as its type argument.";
    } else if (Mirrors.has(parameter, Api.REACH) && !isAround(parameter)) {
      return "has @Reach but is not an Around. Remove the annotation.";
    }
    int reach = Mirrors.value(parameter, Api.REACH, "value", Integer.class).orElse(1);
    return reach >= 1 && reach <= MAX_REACH
        ? null
        : "has a reach of %s. Use 1 to %s, or take the whole lattice.".formatted(reach, MAX_REACH);
  }

  private static Optional<TypeElement> argumentOf(TypeMirror generic) {
    return ((DeclaredType) generic)
        .getTypeArguments().stream().findFirst().flatMap(Mirrors::element);
  }

  private static boolean isAround(Element parameter) {
    return latticeKind(parameter.asType()).filter("AROUND"::equals).isPresent();
  }

  private static Optional<String> latticeKind(TypeMirror type) {
    return Mirrors.element(type)
        .flatMap(view -> Mirrors.value(view, Api.LATTICE_VIEW_OF, "kind", VariableElement.class))
        .map(kind -> kind.getSimpleName().toString());
  }
}
