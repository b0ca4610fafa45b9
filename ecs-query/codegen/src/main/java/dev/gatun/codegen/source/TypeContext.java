package dev.gatun.codegen.source;

import com.palantir.javapoet.ClassName;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import org.jspecify.annotations.Nullable;

/**
 * The type that code is being generated for in one round, and the mistakes found on the way.
 *
 * <p>Mistakes are held back until the last round, since the compiler starts no further round after
 * an error, and systems can be checked only once their views exist.
 */
public final class TypeContext {
  private final ProcessingEnvironment environment;
  private final TypeElement source;
  private final Set<Mistake> mistakes = new LinkedHashSet<>();
  private boolean waiting;

  private record Mistake(String message, Element element, @Nullable AnnotationMirror annotation) {}

  public TypeContext(ProcessingEnvironment environment, TypeElement source) {
    this.environment = environment;
    this.source = source;
  }

  /** Returns the type that is, or has methods that are, annotated. */
  public TypeElement source() {
    return source;
  }

  /** Returns a separate context, whose mistakes this one does not report. */
  public TypeContext about(TypeElement other) {
    return new TypeContext(environment, other);
  }

  public Elements elements() {
    return environment.getElementUtils();
  }

  public Types types() {
    return environment.getTypeUtils();
  }

  /** Records a mistake. The message names the culprit and the remedy. */
  public void report(CompileError code, Element at, String message) {
    mistakes.add(new Mistake(code.label() + ": " + message, withPosition(at), null));
  }

  public void report(CompileError code, Element at, AnnotationMirror annotation, String message) {
    mistakes.add(new Mistake(code.label() + ": " + message, at, annotation));
  }

  /** Returns whether nothing is wrong or unresolved so far. */
  public boolean isClean() {
    return mistakes.isEmpty() && !waiting;
  }

  public void printMistakes() {
    for (Mistake mistake : mistakes) {
      environment
          .getMessager()
          .printMessage(
              Diagnostic.Kind.ERROR, mistake.message(), mistake.element(), mistake.annotation());
    }
  }

  /** Leaves the type to a later round. If none resolves it, the compiler reports that itself. */
  public void waitForLaterRound() {
    waiting = true;
  }

  /** Returns whether a type is known in full, and otherwise waits for it. */
  public boolean isResolved(TypeMirror type) {
    boolean resolved = Mirrors.mentionedIn(type).noneMatch(t -> t.getKind() == TypeKind.ERROR);
    waiting |= !resolved;
    return resolved;
  }

  /** Returns the resolved classes in an array of class literals, and reports any other type. */
  public List<TypeElement> classes(Element at, AnnotationMirror annotation, String name) {
    List<TypeElement> classes = new ArrayList<>();
    for (Object value : Mirrors.values(annotation, name)) {
      if (!(value instanceof TypeMirror type)) {
        waitForLaterRound();
      } else if (isResolved(type)) {
        Mirrors.element(type)
            .ifPresentOrElse(
                classes::add,
                () ->
                    report(
                        CompileError.NOT_A_COMPONENT,
                        at,
                        annotation,
                        "%s is not a component. Wrap it in a @Component record.".formatted(type)));
      }
    }
    return classes;
  }

  /** Finds a class as the source's module sees it. */
  public Optional<TypeElement> find(ClassName name) {
    ModuleElement module = elements().getModuleOf(source);
    return Optional.ofNullable(
        module == null
            ? elements().getTypeElement(name.canonicalName())
            : elements().getTypeElement(module, name.canonicalName()));
  }

  /** Returns whether an element is being compiled, so that a message can point at it. */
  public boolean isInSource(Element element) {
    JavaFileObject file = elements().getFileObjectOf(element);
    return file != null && file.getKind() == JavaFileObject.Kind.SOURCE;
  }

  /** Reports each class in a type that code in the source's package cannot name. */
  public void checkAccessible(TypeMirror type, Element at) {
    for (DeclaredType mentioned : Mirrors.mentionedIn(type).toList()) {
      Element element = mentioned.asElement();
      boolean samePackage =
          elements().getPackageOf(element).equals(elements().getPackageOf(source));
      if (Mirrors.isPrivate(element) || !(samePackage || Mirrors.isPublic(element))) {
        report(
            CompileError.INACCESSIBLE,
            at,
            "Generated code cannot reach %s. Make it and the classes around it %s."
                .formatted(
                    element.getSimpleName(), samePackage ? "package-private or public" : "public"));
      }
    }
  }

  /** Checks what every annotated type needs, and returns whether its fields can be read. */
  public boolean checkSource(ClassName annotation, boolean mustBeRecord) {
    checkAccessible(types().erasure(source.asType()), source);
    if (!source.getTypeParameters().isEmpty()) {
      report(
          CompileError.GENERIC,
          source,
          "%s has type parameters, which @%s does not allow. Declare one type for each use."
              .formatted(source.getSimpleName(), annotation.simpleName()));
      return false;
    }
    if (mustBeRecord && source.getKind() != ElementKind.RECORD) {
      report(
          CompileError.WRONG_KIND_OF_TYPE,
          source,
          "%s has @%s but is not a record. Make it one%s."
              .formatted(
                  source.getSimpleName(),
                  annotation.simpleName(),
                  annotation.equals(Api.COMPONENT) ? ", or use storage = Storage.HEAP" : ""));
      return false;
    }
    return true;
  }

  /** Returns whether a method declares no exceptions but errors and those of one class. */
  public boolean throwsOnly(ExecutableElement method, Class<? extends Exception> allowed) {
    return method.getThrownTypes().stream()
        .allMatch(thrown -> isSubtype(thrown, allowed) || isSubtype(thrown, Error.class));
  }

  private boolean isSubtype(TypeMirror type, Class<?> parent) {
    return types().isSubtype(type, elements().getTypeElement(parent.getName()).asType());
  }

  /** The compiler knows the line of a record's field, but not always that of its component. */
  private static Element withPosition(Element element) {
    if (element instanceof RecordComponentElement component) {
      for (Element field : ElementFilter.fieldsIn(Mirrors.owner(component).getEnclosedElements())) {
        if (field.getSimpleName().equals(component.getSimpleName())) {
          return field;
        }
      }
    }
    return element;
  }
}
