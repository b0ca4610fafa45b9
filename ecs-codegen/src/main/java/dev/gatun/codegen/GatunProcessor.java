package dev.gatun.codegen;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.TypeSpec;
import dev.gatun.codegen.archetype.ArchetypeGenerator;
import dev.gatun.codegen.component.ComponentGenerator;
import dev.gatun.codegen.component.ResourceGenerator;
import dev.gatun.codegen.source.Attempt;
import dev.gatun.codegen.source.Output;
import dev.gatun.codegen.source.Role;
import dev.gatun.codegen.system.RowGenerator;
import dev.gatun.codegen.system.SystemsGenerator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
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
  private final Set<Task> pending = new LinkedHashSet<>();
  private @Nullable Output output;

  private record Task(String module, String type, Role role) {}

  /** For the compiler. */
  public GatunProcessor() {}

  @Override
  public synchronized void init(ProcessingEnvironment environment) {
    super.init(environment);
    output = new Output(environment.getFiler());
  }

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Stream.of("component", "query", "schedule", "spi", "system")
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
    boolean wroteViews = false;
    for (Role role : Role.values()) {
      // A view that was just written may still resolve to the class of an earlier build.
      if (wroteViews && role.compareTo(Role.QUERY_ROW) >= 0 && !round.processingOver()) {
        break;
      }
      for (Task task : List.copyOf(pending)) {
        if (task.role() == role && attempt(task, round.processingOver())) {
          pending.remove(task);
          wroteViews |= role.compareTo(Role.QUERY_ROW) < 0;
        }
      }
    }
    return true;
  }

  private void collect(TypeElement type) {
    ModuleElement module = processingEnv.getElementUtils().getModuleOf(type);
    for (Role role : Role.of(type)) {
      pending.add(
          new Task(module.getQualifiedName().toString(), type.getQualifiedName().toString(), role));
    }
    ElementFilter.typesIn(type.getEnclosedElements()).forEach(this::collect);
  }

  private boolean attempt(Task task, boolean isLast) {
    Elements elements = processingEnv.getElementUtils();
    TypeElement source =
        elements.getTypeElement(elements.getModuleElement(task.module()), task.type());
    Attempt attempt = new Attempt(processingEnv, source);
    List<TypeSpec> classes =
        switch (task.role()) {
          case COMPONENT -> ComponentGenerator.generate(attempt, /* isEvent= */ false);
          case EVENT -> ComponentGenerator.generate(attempt, /* isEvent= */ true);
          case RESOURCE -> ResourceGenerator.generate(attempt);
          case ARCHETYPE -> ArchetypeGenerator.generate(attempt);
          case QUERY_ROW -> RowGenerator.generate(attempt);
          case SYSTEMS -> SystemsGenerator.generate(attempt);
        };
    if (attempt.isClean()) {
      requireNonNull(output).write(attempt, classes);
    }
    if (isLast) {
      attempt.printMistakes();
    }
    return attempt.isClean();
  }
}
