package dev.gatun.codegen;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.TypeSpec;
import dev.gatun.codegen.archetype.ArchetypeGenerator;
import dev.gatun.codegen.component.ComponentGenerator;
import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.CompileError;
import dev.gatun.codegen.source.Mirrors;
import dev.gatun.codegen.source.Output;
import dev.gatun.codegen.source.Role;
import dev.gatun.codegen.source.TypeContext;
import dev.gatun.codegen.system.RowGenerator;
import dev.gatun.codegen.system.SystemsGenerator;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/**
 * Generates the views, descriptors and loops of annotated types, and reports their mistakes.
 *
 * <p>A type that is not done in one round is tried again in the next, by name, since the compiler
 * replaces its elements between rounds. Only the last round prints what is still wrong.
 */
public final class GatunProcessor extends AbstractProcessor {
  private static final List<Role> DECLARING =
      List.of(Role.COMPONENT, Role.EVENT, Role.RESOURCE, Role.ARCHETYPE);
  private static final List<Role> USING_VIEWS = List.of(Role.QUERY_ROW, Role.SYSTEMS);

  private final List<Source> sources = new ArrayList<>();
  private final Set<Task> pending = new LinkedHashSet<>();
  private final Output output = new Output();

  private record Source(String module, String name) {}

  private record Task(Source source, Role role) {}

  /** For the compiler. */
  public GatunProcessor() {}

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Stream.of("component", "query", "spi", "system")
        .map(name -> "dev.gatun." + name + ".*")
        .collect(Collectors.toUnmodifiableSet());
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  @SuppressWarnings("DoNotClaimAnnotations") // Unclaimed ones are a warning under -Xlint:all.
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    ElementFilter.typesIn(round.getRootElements()).forEach(this::collect);
    boolean isLast = round.processingOver();
    // Until the next round, a view that was just written may resolve to that of an earlier build.
    if (!attemptAll(DECLARING, isLast) || isLast) {
      attemptAll(USING_VIEWS, isLast);
    }
    if (isLast) {
      PlacementRules placement = new PlacementRules();
      for (Source source : sources) {
        TypeContext context = start(source);
        placement.check(context);
        context.printMistakes();
      }
    }
    return true;
  }

  private void collect(TypeElement type) {
    if (Mirrors.has(type, Api.GENERATED)) {
      return;
    }
    ModuleElement module = processingEnv.getElementUtils().getModuleOf(type);
    Source source =
        new Source(module.getQualifiedName().toString(), type.getQualifiedName().toString());
    if (find(source) != null) {
      sources.add(source);
      Role.of(type).forEach(role -> pending.add(new Task(source, role)));
    } else if (!Role.of(type).isEmpty()) {
      refuseUnnamed(type);
    }
    ElementFilter.typesIn(type.getEnclosedElements()).forEach(this::collect);
  }

  /** Returns whether anything was written. */
  private boolean attemptAll(List<Role> roles, boolean isLast) {
    return pending.removeIf(task -> roles.contains(task.role()) && attempt(task, isLast));
  }

  private boolean attempt(Task task, boolean isLast) {
    TypeContext context = start(task.source());
    List<TypeSpec> classes =
        hasOneRole(context, task.role()) ? generate(context, task.role()) : List.of();
    boolean done = context.isClean() && !classes.isEmpty();
    if (done) {
      output.write(processingEnv.getFiler(), context, classes);
    }
    if (isLast) {
      context.printMistakes();
    }
    return done && context.isClean();
  }

  private static boolean hasOneRole(TypeContext context, Role role) {
    List<Role> roles = Role.of(context.source()).stream().filter(r -> r != Role.SYSTEMS).toList();
    if (roles.size() > 1 && role == roles.getFirst()) {
      context.report(
          CompileError.WRONG_KIND_OF_TYPE,
          context.source(),
          "%s has more than one of @Component, @Event, @Resource, @Archetype and @QueryRow. Declare a type for each."
              .formatted(context.source().getSimpleName()));
    }
    return roles.size() <= 1 || role == Role.SYSTEMS;
  }

  private static List<TypeSpec> generate(TypeContext context, Role role) {
    return switch (role) {
      case COMPONENT -> ComponentGenerator.generate(context, /* isEvent= */ false);
      case EVENT -> ComponentGenerator.generate(context, /* isEvent= */ true);
      case RESOURCE -> ComponentGenerator.generateResource(context);
      case ARCHETYPE -> ArchetypeGenerator.generate(context);
      case QUERY_ROW -> RowGenerator.generate(context);
      case SYSTEMS -> SystemsGenerator.generate(context);
    };
  }

  private void refuseUnnamed(TypeElement type) {
    TypeContext context = new TypeContext(processingEnv, type);
    context.report(
        CompileError.INACCESSIBLE,
        type,
        "Generated code cannot reach into a compact source file. Put a class around the whole file.");
    context.printMistakes();
  }

  private TypeContext start(Source source) {
    return new TypeContext(processingEnv, requireNonNull(find(source)));
  }

  private @Nullable TypeElement find(Source source) {
    Elements elements = processingEnv.getElementUtils();
    return elements.getTypeElement(elements.getModuleElement(source.module()), source.name());
  }
}
