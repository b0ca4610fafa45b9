package dev.gatun.codegen.component;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeSpec;
import dev.gatun.codegen.field.Property;
import dev.gatun.codegen.field.Shape;
import dev.gatun.codegen.field.ShapeReader;
import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.CompileError;
import dev.gatun.codegen.source.Mirrors;
import dev.gatun.codegen.source.Role;
import dev.gatun.codegen.source.Specs;
import dev.gatun.codegen.source.TypeContext;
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

/** Checks a component, event or resource, and generates its descriptor and views. */
public final class ComponentGenerator {
  private static final int MAX_BACKLOG = 1 << 30;

  private ComponentGenerator() {}

  /** Returns the classes, or none if the context is not clean. */
  public static List<TypeSpec> generate(TypeContext context, boolean isEvent) {
    TypeElement source = context.source();
    Storage storage = isEvent ? Storage.PACKED : storageOf(source);
    ClassName annotation = isEvent ? Api.EVENT : Api.COMPONENT;
    if (!context.checkSource(annotation, storage != Storage.HEAP)) {
      return List.of();
    }
    AnnotationMirror options = Mirrors.annotation(source, annotation).orElseThrow();
    boolean tracked = Mirrors.value(options, "tracked", Boolean.class).orElse(false);
    checkOptions(context, options);
    if (!isEvent && storage != Storage.HEAP) {
      checkNotTransient(context);
    }
    Optional<String> factory = isEvent ? Optional.empty() : DefaultFactory.find(context);
    ClassName name = ClassName.get(source);
    Optional<Shape.Struct> struct =
        storage == Storage.HEAP
            ? Optional.of(new Shape.Struct(name, name, name, List.of(), Layout.EMPTY, 1))
            : ShapeReader.read(context);
    if (struct.isEmpty()) {
      return List.of();
    }
    Property root = Property.of(struct.get(), reservedNames(struct.get()));
    ComponentModel model = new ComponentModel(source, isEvent, storage, tracked, root, factory);
    ViewWriter views = new ViewWriter(model);
    views.checkNames(context);
    if (model.hasLattice()) {
      new LatticeWriter(model).check(context);
    }
    if (!context.isClean()) {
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
    if (model.hasLattice()) {
      classes.add(new LatticeWriter(model).write());
    }
    return classes;
  }

  /** A resource has only a descriptor. */
  public static List<TypeSpec> generateResource(TypeContext context) {
    if (!context.checkSource(Api.RESOURCE, false)) {
      return List.of();
    }
    TypeSpec.Builder descriptor = Specs.descriptor(context.source(), Api.RESOURCE_DESCRIPTOR);
    DefaultFactory.find(context)
        .ifPresent(name -> descriptor.addMethod(DefaultFactory.caller(context.source(), name)));
    return List.of(descriptor.build());
  }

  public static Storage storageOf(TypeElement component) {
    return Mirrors.value(component, Api.COMPONENT, "storage", VariableElement.class)
        .map(constant -> Storage.valueOf(constant.getSimpleName().toString()))
        .orElse(Storage.SPLIT);
  }

  public static boolean isLattice(TypeElement component) {
    return Mirrors.value(component, Api.COMPONENT, "lattice", Boolean.class).orElse(false);
  }

  public static boolean isTag(TypeElement component) {
    return storageOf(component) != Storage.HEAP && component.getRecordComponents().isEmpty();
  }

  private static void checkOptions(TypeContext context, AnnotationMirror options) {
    TypeElement source = context.source();
    for (TypeElement required : context.classes(source, options, "requires")) {
      if (!Role.COMPONENT.isOf(required)) {
        context.report(
            CompileError.NOT_A_COMPONENT,
            source,
            options,
            "%s requires %s, which is not a component. Give it @Component, or remove it."
                .formatted(source.getSimpleName(), required.getSimpleName()));
      } else if (storageOf(required) == Storage.HEAP && DefaultFactory.in(required).isEmpty()) {
        context.report(
            CompileError.BAD_DEFAULT,
            source,
            options,
            "%s requires the heap component %s, which has no default. Give it a @Default method."
                .formatted(source.getSimpleName(), required.getSimpleName()));
      }
    }
    int backlog = Mirrors.value(options, "backlog", Integer.class).orElse(1);
    if (backlog < 1 || backlog > MAX_BACKLOG) {
      context.report(
          CompileError.BAD_OPTION,
          source,
          options,
          "%s has a backlog of %s. Use 1 to %s."
              .formatted(source.getSimpleName(), backlog, MAX_BACKLOG));
    }
  }

  private static void checkNotTransient(TypeContext context) {
    TypeElement source = context.source();
    Mirrors.annotation(source, Api.TRANSIENT)
        .ifPresent(annotation ->
            context.report(
                CompileError.MISPLACED_ANNOTATION,
                source,
                annotation,
                "%s is stored off the heap, where every value is state, so @Transient has no effect. Remove it, or use Storage.HEAP."
                    .formatted(source.getSimpleName())));
  }

  /** A constant such as {@code HP} would obscure a type of that name in a static call. */
  private static Set<String> reservedNames(Shape.Struct struct) {
    Set<String> names = new HashSet<>(Set.of("LAYOUT"));
    Property.of(struct, List.of())
        .all()
        .forEach(property -> {
          if (property.shape().type() instanceof ClassName type) {
            names.add(type.topLevelClassName().simpleName());
          }
        });
    return names;
  }
}
