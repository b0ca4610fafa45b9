package dev.gatun.codegen.component;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeSpec;
import dev.gatun.codegen.field.Shape;
import dev.gatun.codegen.field.ShapeReader;
import dev.gatun.codegen.field.Slot;
import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.Attempt;
import dev.gatun.codegen.source.CompileError;
import dev.gatun.codegen.source.Mirrors;
import dev.gatun.codegen.source.Role;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Storage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/** Checks a component or event, and generates its descriptor and views. */
public final class ComponentGenerator {
  private static final int MAX_BACKLOG = 1 << 30;

  private ComponentGenerator() {}

  /** Returns the classes, or none if the attempt is not clean. */
  public static List<TypeSpec> generate(Attempt attempt, boolean isEvent) {
    TypeElement source = attempt.source();
    Storage storage = isEvent ? Storage.PACKED : storageOf(source);
    ClassName annotation = isEvent ? Api.EVENT : Api.COMPONENT;
    if (!attempt.checkSource(annotation, storage != Storage.HEAP)) {
      return List.of();
    }
    AnnotationMirror options = Mirrors.annotation(source, annotation).orElseThrow();
    boolean tracked = Mirrors.value(options, "tracked", Boolean.class).orElse(false);
    checkOptions(attempt, options);
    if (!isEvent && storage != Storage.HEAP) {
      checkNotTransient(attempt);
    }
    Optional<String> factory = isEvent ? Optional.empty() : DefaultFactory.find(attempt);
    ClassName name = ClassName.get(source);
    Optional<Shape.Struct> struct =
        storage == Storage.HEAP
            ? Optional.of(new Shape.Struct(name, name, name, List.of(), Layout.EMPTY, 1))
            : ShapeReader.read(attempt);
    if (struct.isEmpty()) {
      return List.of();
    }
    Slot root = Slot.of(struct.get(), reservedNames(struct.get()));
    ComponentModel model = new ComponentModel(source, isEvent, storage, tracked, root, factory);
    ViewWriter views = new ViewWriter(model);
    views.checkNames(attempt);
    if (!attempt.isClean()) {
      return List.of();
    }
    List<TypeSpec> classes = new ArrayList<>();
    classes.add(new DescriptorWriter(model).write());
    classes.add(views.ref());
    if (model.hasMut()) {
      classes.add(views.mut());
    }
    if (!isEvent) {
      classes.add(new LookupWriter(model).write());
    }
    if (model.hasColumns()) {
      classes.add(new ColumnsWriter(model).write());
    }
    return classes;
  }

  public static Storage storageOf(TypeElement component) {
    return Mirrors.value(component, Api.COMPONENT, "storage", VariableElement.class)
        .map(constant -> Storage.valueOf(constant.getSimpleName().toString()))
        .orElse(Storage.SPLIT);
  }

  public static boolean isTag(TypeElement component) {
    return storageOf(component) != Storage.HEAP && component.getRecordComponents().isEmpty();
  }

  private static void checkOptions(Attempt attempt, AnnotationMirror options) {
    TypeElement source = attempt.source();
    for (TypeElement required : attempt.classes(source, options, "requires")) {
      if (!Role.COMPONENT.isOf(required)) {
        attempt.report(
            CompileError.NOT_A_COMPONENT,
            source,
            options,
            "%s requires %s, which is not a component. Give it @Component, or remove it."
                .formatted(source.getSimpleName(), required.getSimpleName()));
      } else if (storageOf(required) == Storage.HEAP && DefaultFactory.in(required).isEmpty()) {
        attempt.report(
            CompileError.BAD_DEFAULT,
            source,
            options,
            "%s requires the heap component %s, which has no default. Give it a @Default method."
                .formatted(source.getSimpleName(), required.getSimpleName()));
      }
    }
    int backlog = Mirrors.value(options, "backlog", Integer.class).orElse(1);
    if (backlog < 1 || backlog > MAX_BACKLOG) {
      attempt.report(
          CompileError.BAD_OPTION,
          source,
          options,
          "%s has a backlog of %s. Use 1 to %s."
              .formatted(source.getSimpleName(), backlog, MAX_BACKLOG));
    }
  }

  private static void checkNotTransient(Attempt attempt) {
    TypeElement source = attempt.source();
    Mirrors.annotation(source, Api.TRANSIENT)
        .ifPresent(annotation ->
            attempt.report(
                CompileError.MISPLACED_ANNOTATION,
                source,
                annotation,
                "%s is stored off the heap, where every value is state, so @Transient has no effect. Remove it, or use Storage.HEAP."
                    .formatted(source.getSimpleName())));
  }

  /** A constant such as {@code HP} would obscure a type of that name in a static call. */
  private static Set<String> reservedNames(Shape.Struct struct) {
    Set<String> names = new HashSet<>(Set.of("LAYOUT"));
    Slot.of(struct, List.of())
        .all()
        .forEach(slot -> {
          if (slot.shape().type() instanceof ClassName type) {
            names.add(type.topLevelClassName().simpleName());
          }
        });
    return names;
  }
}
