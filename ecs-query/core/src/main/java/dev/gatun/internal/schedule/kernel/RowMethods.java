package dev.gatun.internal.schedule.kernel;

import static java.lang.invoke.MethodType.methodType;

import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Lookup;
import dev.gatun.component.Resource;
import dev.gatun.internal.lattice.LatticeViewType;
import dev.gatun.internal.query.RowParameter;
import dev.gatun.internal.schedule.argument.RowRandom;
import dev.gatun.internal.schedule.model.Methods;
import dev.gatun.internal.value.ViewType;
import dev.gatun.memory.Storage;
import dev.gatun.query.EntityRef;
import dev.gatun.query.Query;
import dev.gatun.simd.source.Argument;
import dev.gatun.simd.source.Leaf;
import dev.gatun.simd.source.RowMethod;
import dev.gatun.simd.source.RowView;
import dev.gatun.space.Cell;
import dev.gatun.space.Places;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.At;
import dev.gatun.system.Bins;
import dev.gatun.system.Claims;
import dev.gatun.system.Count;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Histogram;
import dev.gatun.system.Max;
import dev.gatun.system.Min;
import dev.gatun.system.Reach;
import dev.gatun.system.Shuffled;
import dev.gatun.system.Sum;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the compiler what each parameter of a system is. */
final class RowMethods {
  private static final Set<Class<?>> REDUCTIONS =
      Set.of(Sum.class, Count.class, Min.class, Max.class, Histogram.class);
  private static final RowView RANDOM =
      new RowView(
          RowRandom.class,
          Map.of("entity", new Leaf.Entity(), "nextDraw", new Leaf.Counter()),
          Map.of(),
          true);

  private RowMethods() {}

  static RowMethod describe(SystemDescriptor system) {
    Method method = system.method();
    Parameter[] parameters = method.getParameters();
    List<Argument> arguments = new ArrayList<>();
    if (!Modifier.isStatic(method.getModifiers())) {
      arguments.add(new Argument.Shared(parameters.length));
    }
    // Each end of an edge has columns of its own. The current row goes by the empty name.
    Map<String, Views> ends = new HashMap<>();
    for (int index = 0; index < parameters.length; index++) {
      if (parameters[index].getType() == EntityRandom.class) {
        // Several such parameters are one object, with one count of draws.
        int first = List.of(method.getParameterTypes()).indexOf(EntityRandom.class);
        arguments.add(new Argument.PerRow(first, RANDOM));
      } else {
        At end = parameters[index].getAnnotation(At.class);
        Views views = ends.computeIfAbsent(end == null ? "" : end.value(), Views::new);
        arguments.add(argument(parameters, index, views));
      }
    }
    return new RowMethod(
        system.lookup(),
        method.getDeclaringClass(),
        method.getName(),
        methodType(method.getReturnType(), method.getParameterTypes()),
        arguments,
        Stream.of(method.getParameterTypes()).anyMatch(Lookup.class::isAssignableFrom)
            ? Handles.ROWS_WITH_LOOKUPS
            : Handles.ROWS);
  }

  static List<ComponentType<?>> componentsOf(ViewType view) {
    return view.isArchetype()
        ? ArchetypeType.of(view.shown()).components()
        : List.of(view.component());
  }

  private static Argument argument(Parameter[] parameters, int index, Views views) {
    Parameter parameter = parameters[index];
    Class<?> type = parameter.getType();
    if (type == long.class) {
      return new Argument.Entity();
    }
    if (REDUCTIONS.contains(type)) {
      return reduction(parameter, index);
    }
    if (type == Claims.Writer.class) {
      return new Argument.Sink(index);
    }
    LatticeViewType lattice = LatticeViewType.find(type);
    if (lattice != null || type == Cell.class) {
      return ofCells(parameter, index, lattice);
    }
    if (type == Places.Mut.class
        && !parameter.getDeclaringExecutable().isAnnotationPresent(Shuffled.class)) {
      return new Argument.Blocking(index, "can move other entities through its places");
    }
    if (type == EntityRef.class) {
      return new Argument.PerRow(
          index, new RowView(type, Map.of("id", new Leaf.Entity()), Map.of(), false));
    }
    RowParameter row = RowParameter.of(parameter.getParameterizedType());
    if (row != null) {
      return view(row, index, views);
    }
    ViewType lookup = ViewType.find(type);
    if (lookup != null && lookup.component().storage() != Storage.HEAP) {
      return new Argument.Lookup(Lookups.describe(parameters, index));
    }
    if (type == Query.class) {
      return new Argument.Blocking(index, "takes a Query");
    }
    if (lookup != null && lookup.kind().isMutable()) {
      return new Argument.Blocking(
          index, "can write other entities through its " + type.getSimpleName());
    }
    boolean service =
        type.isInterface()
            && type.getName().startsWith("dev.gatun.")
            && !type.isAnnotationPresent(Resource.class);
    return lookup != null || service ? new Argument.Opaque(index) : new Argument.Shared(index);
  }

  /** {@code lattice} is null for the current cell's place. */
  private static Argument ofCells(
      Parameter parameter, int index, @Nullable LatticeViewType lattice) {
    Class<?> type = parameter.getType();
    try {
      if (lattice == null) {
        return new Argument.PerRow(index, CellViews.ofCell(index));
      }
      Reach reach = parameter.getAnnotation(Reach.class);
      return switch (lattice.kind()) {
        case READ -> new Argument.Shared(index);
        case DEPOSITS -> new Argument.Sink(index);
        case AROUND ->
            new Argument.PerRow(
                index,
                CellViews.around(
                    type, lattice.component(), index, reach == null ? 1 : reach.value()));
        case WRITE ->
            // Lanes would not see what earlier rows write through it.
            Stream.of(parameter.getDeclaringExecutable().getParameterTypes())
                    .anyMatch(other -> other == type.getSuperclass())
                ? new Argument.Blocking(
                    index, "can write any cell of " + lattice.component(), "make deposits instead")
                : new Argument.Opaque(index);
      };
    } catch (ReflectiveOperationException e) {
      return new Argument.Blocking(
          index, "takes a %s that is out of reach: %s".formatted(type.getSimpleName(), e));
    }
  }

  private static Argument reduction(Parameter parameter, int index) {
    Bins bins = parameter.getAnnotation(Bins.class);
    if (parameter.getType() == Histogram.class && bins != null) {
      return new Argument.Sink(index, ReductionChecks.OfHistogram.class, bins.value());
    }
    if (parameter.getType() == Sum.class) {
      Class<?> result = Methods.argumentOf(parameter, parameter.getName());
      int fields = result.isRecord() ? result.getRecordComponents().length : 0;
      return new Argument.Sink(index, ReductionChecks.OfSum.class, fields);
    }
    return new Argument.Sink(index);
  }

  private static Argument view(RowParameter row, int index, Views views) {
    ViewType view = row.view();
    String name = row.type().getSimpleName();
    if (view == null || row.optional()) {
      return new Argument.Blocking(index, "takes " + (view == null ? "a " : "an optional ") + name);
    }
    for (ComponentType<?> component : componentsOf(view)) {
      if (!component.storage().isInTables()) {
        String storage = component.storage().name().toLowerCase(Locale.ROOT);
        return new Argument.Blocking(
            index, "uses the %s component %s".formatted(storage, component.shortName()));
      }
    }
    try {
      return new Argument.PerRow(index, views.describe(row.type(), new ViewPath(index)));
    } catch (ReflectiveOperationException e) {
      return new Argument.Blocking(index, "takes a %s that is out of reach: %s".formatted(name, e));
    }
  }
}
