package dev.gatun.codegen.system;

import com.palantir.javapoet.ClassName;
import dev.gatun.codegen.component.ComponentGenerator;
import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.CompileError;
import dev.gatun.codegen.source.Mirrors;
import dev.gatun.codegen.source.Role;
import dev.gatun.codegen.source.TypeContext;
import dev.gatun.memory.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * What each parameter of a system, or field of a query's record, may be.
 *
 * @param subject how messages name the system or record
 */
record ParameterRules(
    TypeContext context, ParameterRules.DeclarationKind declaredIn, String subject) {
  private static final Pattern VIEW_NAME =
      Pattern.compile(
          "(?:(?<package>.+)\\.)?(?<type>[^.]+?)(?:Mut|(?:Columns|Lookup)(?:\\.Mut)?|(?<lattice>Lattice)(?:\\.\\w+)?)");
  private static final ClassName EVENTS = ClassName.get("dev.gatun.event", "Events");
  private static final ClassName REMOVALS = ClassName.get("dev.gatun.event", "Removals");
  private static final ClassName RESOURCE_MUT = ClassName.get("dev.gatun.world", "ResourceMut");
  private static final List<ClassName> STRUCTURAL =
      Stream.of("Hierarchy", "Names", "Relations")
          .map(name -> ClassName.get("dev.gatun.relation", name, "Mut"))
          .toList();
  private static final List<ClassName> REDUCTIONS =
      Stream.of("Count", "Histogram", "Max", "Min", "Sum")
          .map(name -> ClassName.get("dev.gatun.system", name))
          .toList();

  /** The kind of system or record that declares a list of views. */
  enum DeclarationKind {
    EACH("@Each"),
    EACH_CELL("@EachCell"),
    EACH_CHUNK("@EachChunk"),
    ONCE("@Once"),
    QUERY_ROW("@QueryRow");

    private final String annotation;

    DeclarationKind(String annotation) {
      this.annotation = annotation;
    }

    static DeclarationKind of(ExecutableElement system) {
      if (Mirrors.has(system, Api.EACH_CELL)) {
        return EACH_CELL;
      }
      return Mirrors.has(system, Api.EACH)
          ? EACH
          : Mirrors.has(system, Api.EACH_CHUNK) ? EACH_CHUNK : ONCE;
    }

    /** Returns whether there is a current entity. */
    boolean hasRow() {
      return this == EACH || this == QUERY_ROW;
    }

    @Override
    public String toString() {
      return annotation;
    }
  }

  /** Checks each one, and returns the views of the current row or chunk that passed. */
  List<ViewParameter> check(List<? extends Element> parameters) {
    List<ViewParameter> views = new ArrayList<>();
    for (Element parameter : parameters) {
      if (!context.isResolved(parameter.asType())) {
        explainMissingView(parameter);
        continue;
      }
      context.checkAccessible(parameter.asType(), parameter);
      Optional<ViewParameter> view = ViewParameter.of(parameter);
      checkAnnotations(parameter, view);
      String fault = view.isPresent() ? viewFault(view.get()) : otherFault(parameter);
      if (fault != null) {
        report(CompileError.BAD_PARAMETER, parameter, fault);
      } else if (!Mirrors.has(parameter, Api.AT) || mayBeAtEnd(parameter, view)) {
        view.filter(v -> !v.isLookup()).ifPresent(views::add);
      }
    }
    return views;
  }

  private boolean mayBeAtEnd(Element parameter, Optional<ViewParameter> view) {
    String fault = null;
    if (declaredIn != DeclarationKind.EACH) {
      fault = "has @At, but %s has no edges. Use @Each.".formatted(declaredIn);
    } else if (view.isEmpty() || view.get().isLookup()) {
      fault =
          "has @At but is not a view of a component. Make it %s, or remove the annotation."
              .formatted(
                  view.map(v -> "a " + v.shown().getSimpleName() + (v.writes() ? "Mut" : "Ref"))
                      .orElse("a Ref or a Mut"));
    } else if (view.get().isArchetype()) {
      fault = "has @At but shows an archetype. Take a view of each component that the end needs.";
    }
    if (fault != null) {
      report(CompileError.MISPLACED_ANNOTATION, parameter, fault);
    }
    return fault == null;
  }

  private void checkAnnotations(Element parameter, Optional<ViewParameter> view) {
    if (Mirrors.has(parameter, Api.PREVIOUS)
        && view.filter(v -> v.isLookup() && !v.writes()).isEmpty()) {
      report(
          CompileError.MISPLACED_ANNOTATION,
          parameter,
          "has @Previous but is not a read-only lookup. Make it %s, or remove the annotation."
              .formatted(view.map(v -> "a " + v.shown().getSimpleName() + "Lookup").orElse("one")));
    }
    if (Mirrors.has(parameter, Api.BINS) && !Mirrors.is(parameter.asType(), Api.HISTOGRAM)) {
      report(
          CompileError.MISPLACED_ANNOTATION,
          parameter,
          "has @Bins but is not a Histogram. Remove the annotation.");
    }
    if (Mirrors.has(parameter, Api.READ_ONLY) && view.isPresent()) {
      report(
          CompileError.MISPLACED_ANNOTATION,
          parameter,
          "has @ReadOnly, which is for resources. Remove it: a view's type says whether it writes.");
    }
    if (Mirrors.has(parameter, Api.ENTITY_ID) && parameter.asType().getKind() != TypeKind.LONG) {
      report(
          CompileError.MISPLACED_ANNOTATION,
          parameter,
          "has @EntityId but is not a long. Make it a long.");
    }
  }

  private @Nullable String viewFault(ViewParameter view) {
    CharSequence name = view.shown().getSimpleName();
    if (Role.EVENT.isOf(view.shown())) {
      return eventFault(view.shown());
    }
    if (view.isLookup()) {
      if (declaredIn == DeclarationKind.QUERY_ROW) {
        return "is a lookup, which belongs to no row. Take it as a parameter of the system.";
      }
      return view.optional()
          ? "is an Optional lookup. Take the lookup itself, and ask its has method."
          : null;
    }
    if (view.isColumns()) {
      return declaredIn == DeclarationKind.EACH_CHUNK
          ? null
          : "is a view of columns, which %s does not have. Use @EachChunk, or take %s."
              .formatted(
                  declaredIn,
                  declaredIn == DeclarationKind.ONCE
                      ? "a Query"
                      : name + (view.writes() ? "Mut" : "Ref"));
    }
    if (declaredIn == DeclarationKind.EACH_CELL) {
      if (view.optional()) {
        return "is Optional, but every cell has a value. Take the view itself.";
      }
      return ComponentGenerator.isLattice(view.shown())
          ? null
          : "shows %s, which has no lattice. Give it @Component(lattice = true).".formatted(name);
    }
    if (!declaredIn.hasRow()) {
      return "is a view of one entity, which %s does not have. Use @Each, or take %s."
          .formatted(
              declaredIn,
              declaredIn == DeclarationKind.ONCE ? "a Query or a lookup" : "columns or a lookup");
    }
    return view.optional() && view.isArchetype()
        ? "is an Optional archetype. Take each of its components as an Optional view."
        : null;
  }

  private @Nullable String otherFault(Element parameter) {
    TypeMirror declared = parameter.asType();
    TypeMirror type = Mirrors.argumentOf(declared, Api.OPTIONAL).orElse(declared);
    if (type.getKind().isPrimitive()) {
      return primitiveFault(parameter);
    }
    if (Mirrors.is(type, Api.OPTIONAL) || type.getKind() == TypeKind.WILDCARD) {
      return "is an Optional of no definite type. Name a view or a resource in it.";
    }
    String recordFault = Mirrors.element(type).map(this::recordFault).orElse(null);
    if (recordFault != null) {
      return recordFault;
    }
    if (Mirrors.is(declared, Api.ENTITY_REF) || Mirrors.is(declared, Api.ROW)) {
      return declaredIn.hasRow() ? null : noEntity();
    }
    if (declaredIn == DeclarationKind.QUERY_ROW) {
      return "has the type %s. Use a view, an Optional view or an EntityRef.".formatted(declared);
    }
    if (Mirrors.is(type, Api.WORLD) && declaredIn != DeclarationKind.ONCE) {
      return "is the World, which only a @Once system may take. Use Commands, lookups or a Query.";
    }
    if (Mirrors.is(type, Api.CHUNK) && declaredIn != DeclarationKind.EACH_CHUNK) {
      return "is a Chunk, which %s does not have. Use @EachChunk.".formatted(declaredIn);
    }
    if (STRUCTURAL.stream().anyMatch(editor -> Mirrors.is(type, editor))) {
      return "would change the world's structure. Use Commands, or take the World in a @Once system.";
    }
    if (Mirrors.is(type, Api.HISTOGRAM) && !Mirrors.has(parameter, Api.BINS)) {
      return "is a Histogram of no size. Give it @Bins(n).";
    }
    return argumentFault(type);
  }

  private @Nullable String primitiveFault(Element parameter) {
    if (declaredIn == DeclarationKind.QUERY_ROW) {
      return "is a primitive, but one record serves every row. Use an EntityRef or a view.";
    }
    if (!Mirrors.has(parameter, Api.ENTITY_ID)) {
      return "is a bare %s. Put the value in a resource, or take the entity as an @EntityId long."
          .formatted(parameter.asType());
    }
    return declaredIn == DeclarationKind.EACH ? null : noEntity();
  }

  private String noEntity() {
    return "is the current entity, which %s does not have. Use @Each.".formatted(declaredIn);
  }

  private @Nullable String recordFault(TypeElement type) {
    CharSequence name = type.getSimpleName();
    if (Role.COMPONENT.isOf(type) && ComponentGenerator.isTag(type)) {
      return "is the tag %s. Filter with @With(%1$s.class) instead.".formatted(name);
    }
    if (Role.COMPONENT.isOf(type) || Role.ARCHETYPE.isOf(type)) {
      return "would be a copy of %s. Take %1$sRef to read it, or %1$sMut to write it."
          .formatted(name);
    }
    if (Role.EVENT.isOf(type)) {
      return eventFault(type);
    }
    if (Role.QUERY_ROW.isOf(type)) {
      return "is a query's record. Take its views one by one, or take a Query<%s>.".formatted(name);
    }
    return Set.of(Api.REF, Api.MUT, Api.LOOKUP, Api.COLUMNS).contains(ClassName.get(type))
        ? "is the interface %s. Take the generated class that implements it.".formatted(name)
        : null;
  }

  private static String eventFault(TypeElement event) {
    return "is an event. Take an Events.Reader<%s> or an Events.Writer<%1$s>."
        .formatted(event.getSimpleName());
  }

  private static @Nullable String argumentFault(TypeMirror type) {
    if (Mirrors.is(type, EVENTS.nestedClass("Reader"))
        || Mirrors.is(type, EVENTS.nestedClass("Writer"))) {
      return hasArgument(type, Role.EVENT::isOf)
          ? null
          : "needs an @Event record as its type argument.";
    }
    if (REDUCTIONS.stream().anyMatch(reduction -> Mirrors.is(type, reduction))) {
      return hasArgument(type, result -> result.getKind() == ElementKind.RECORD)
          ? null
          : "needs the record that receives the result as its type argument.";
    }
    if (Mirrors.is(type, RESOURCE_MUT)) {
      return hasArgument(type, _ -> true) ? null : "needs a resource's class as its type argument.";
    }
    if (Mirrors.is(type, REMOVALS)) {
      return hasArgument(type, Role.COMPONENT::isOf)
          ? null
          : "needs a @Component as its type argument.";
    }
    if (Mirrors.is(type, Api.QUERY)) {
      return hasArgument(type, row -> Role.QUERY_ROW.isOf(row) || isRowView(row))
          ? null
          : "needs a @QueryRow record, a Ref or a Mut as its type argument.";
    }
    return null;
  }

  private static boolean isRowView(TypeElement type) {
    return ViewParameter.of(type)
        .filter(v -> !v.isLookup() && !v.isColumns() && !Role.EVENT.isOf(v.shown()))
        .isPresent();
  }

  private static boolean hasArgument(TypeMirror type, Predicate<TypeElement> test) {
    return ((DeclaredType) type)
        .getTypeArguments().stream()
            .flatMap(argument -> Mirrors.element(argument).stream())
            .anyMatch(test);
  }

  /** Adds the reason to the compiler's "cannot find symbol", where the type has other views. */
  private void explainMissingView(Element parameter) {
    String here = ClassName.get(context.source()).packageName();
    for (DeclaredType type : Mirrors.mentionedIn(parameter.asType()).toList()) {
      Matcher name = VIEW_NAME.matcher(type.toString());
      if (type.getKind() == TypeKind.ERROR && name.matches()) {
        String packageName = Objects.requireNonNullElse(name.group("package"), here);
        context
            .find(ClassName.get(packageName, name.group("type") + "Ref"))
            .flatMap(ref -> ViewParameter.of(parameter, ref.asType(), false))
            .map(ref -> name.group("lattice") == null ? viewsOf(ref) : latticeOf(ref))
            .ifPresent(reason ->
                report(
                    CompileError.NO_SUCH_VIEW,
                    parameter,
                    "is a %s, but %s".formatted(type, reason)));
      }
    }
  }

  private static @Nullable String latticeOf(ViewParameter ref) {
    return ComponentGenerator.isLattice(ref.shown())
        ? null
        : "%s has no lattice. Give it @Component(lattice = true)."
            .formatted(ref.shown().getSimpleName());
  }

  private static @Nullable String viewsOf(ViewParameter ref) {
    TypeElement type = ref.shown();
    if (!Role.COMPONENT.isOf(type)) {
      return "%s is not a component, so it has only %1$sRef and %1$sMut."
          .formatted(type.getSimpleName());
    }
    if (ComponentGenerator.isTag(type)) {
      return "%s is a tag, which has no values. Filter with @With, or take an Optional<%1$sRef>."
          .formatted(type.getSimpleName());
    }
    Storage storage = ComponentGenerator.storageOf(type);
    return storage.isInTables()
        ? null
        : "%s has %s storage, which has no columns. Use @Each, or change the storage."
            .formatted(type.getSimpleName(), storage);
  }

  private void report(CompileError code, Element parameter, String predicate) {
    context.report(
        code, parameter, "In %s, %s %s".formatted(subject, parameter.getSimpleName(), predicate));
  }
}
