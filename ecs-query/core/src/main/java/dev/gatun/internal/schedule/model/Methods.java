package dev.gatun.internal.schedule.model;

import dev.gatun.command.Commands;
import dev.gatun.component.ComponentType;
import dev.gatun.error.ScheduleError;
import dev.gatun.event.Events;
import dev.gatun.event.Removals;
import dev.gatun.internal.lattice.LatticeViewType;
import dev.gatun.internal.query.RowParameter;
import dev.gatun.internal.query.RowType;
import dev.gatun.internal.type.DescriptorLoader;
import dev.gatun.internal.value.ViewType;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.relation.Hierarchy;
import dev.gatun.relation.Names;
import dev.gatun.relation.Relations;
import dev.gatun.space.Cell;
import dev.gatun.space.Places;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.After;
import dev.gatun.system.At;
import dev.gatun.system.Before;
import dev.gatun.system.Bins;
import dev.gatun.system.Claims;
import dev.gatun.system.Count;
import dev.gatun.system.DisjointWrites;
import dev.gatun.system.Each;
import dev.gatun.system.EachCell;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Expects;
import dev.gatun.system.Histogram;
import dev.gatun.system.InSet;
import dev.gatun.system.Max;
import dev.gatun.system.Min;
import dev.gatun.system.OnCallingThread;
import dev.gatun.system.Once;
import dev.gatun.system.Parallel;
import dev.gatun.system.Phase;
import dev.gatun.system.Previous;
import dev.gatun.system.Reach;
import dev.gatun.system.ReadOnly;
import dev.gatun.system.Scratch;
import dev.gatun.system.Shuffled;
import dev.gatun.system.Sum;
import dev.gatun.system.Unsplit;
import dev.gatun.world.ResourceMut;
import dev.gatun.world.World;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads annotated methods. */
public final class Methods {
  private static final Map<Class<?>, Parameter> SUPPLIED =
      Map.of(
          long.class,
          Parameter.Supplied.ENTITY,
          Cell.class,
          Parameter.Supplied.CELL,
          Commands.class,
          Parameter.Supplied.COMMANDS,
          World.class,
          Parameter.Supplied.WORLD,
          EntityRandom.class,
          Parameter.Supplied.RANDOM,
          Scratch.class,
          Parameter.Supplied.SCRATCH,
          Parallel.class,
          Parameter.Supplied.PARALLEL,
          Hierarchy.class,
          Parameter.Supplied.HIERARCHY,
          Relations.class,
          Parameter.Supplied.RELATIONS,
          Names.class,
          Parameter.Supplied.NAMES);
  private static final Map<Class<?>, Parameter.Reducer> REDUCERS =
      Map.of(
          Sum.class, Parameter.Reducer.SUM,
          Count.class, Parameter.Reducer.COUNT,
          Min.class, Parameter.Reducer.MIN,
          Max.class, Parameter.Reducer.MAX,
          Histogram.class, Parameter.Reducer.HISTOGRAM);

  /** Their bodies name no descriptor, as that may hold a receiver. */
  private static final MethodCache<Definition> DEFINED = new MethodCache<>();

  private Methods() {}

  public static Definition define(SystemDescriptor descriptor) {
    Method method = descriptor.method();
    DescriptorLoader.checkContract(method.getDeclaringClass(), descriptor);
    Map<Method, Definition> known = DEFINED.get(method.getDeclaringClass());
    Definition definition = known.get(method);
    if (definition == null) {
      definition = read(descriptor);
      known.put(method, definition);
    }
    Body body = definition.body;
    return definition.copy(
        new Body(body.kind(), body.query(), body.parameters(), descriptor.loop(), descriptor));
  }

  private static Definition read(SystemDescriptor descriptor) {
    Method method = descriptor.method();
    Definition definition = new Definition(descriptor.toString(), bodyOf(descriptor));
    definition.sets.add(setOf(descriptor));
    for (var annotation : method.getAnnotations()) {
      switch (annotation) {
        case Phase phase -> definition.phase = phase.value();
        case Before before -> definition.before.addAll(List.of(before.value()));
        case After after -> definition.after.addAll(List.of(after.value()));
        case InSet sets -> definition.sets.addAll(List.of(sets.value()));
        case OnCallingThread _ -> definition.pinned = true;
        case Unsplit _ -> definition.unsplit = "it is marked @Unsplit";
        case DisjointWrites _ -> definition.disjointWrites = true;
        case Expects expects ->
            definition.expectations.add(
                new Definition.Expected(
                    typesOf(expects.of()), typesOf(expects.value()), expects.missing()));
        default -> {}
      }
    }
    return definition;
  }

  /** Returns the name of the set of all systems that call this method, whatever they are named. */
  public static String setOf(SystemDescriptor descriptor) {
    Method method = descriptor.method();
    return Stream.of(method.getParameterTypes())
        .map(Class::getSimpleName)
        .collect(
            Collectors.joining(
                ", ", method.getDeclaringClass().getName() + "." + method.getName() + "(", ")"));
  }

  /** Returns whether systems may share an object of this class. */
  public static boolean isReadOnly(Class<?> type) {
    return type.isRecord()
        || type.isEnum()
        || type == String.class
        || type.isAnnotationPresent(ReadOnly.class);
  }

  private static List<ComponentType<?>> typesOf(Class<?>[] classes) {
    return QuerySpec.builder().with(classes).build().required();
  }

  private static Body bodyOf(SystemDescriptor descriptor) {
    Method method = descriptor.method();
    List<RowParameter> ofRow =
        Stream.of(method.getParameters())
            .filter(declared -> !declared.isAnnotationPresent(At.class))
            .flatMap(
                declared -> Stream.ofNullable(RowParameter.of(declared.getParameterizedType())))
            .toList();
    QuerySpec query = RowParameter.specOf(method, ofRow);
    List<Parameter> parameters = new ArrayList<>();
    for (java.lang.reflect.Parameter declared : method.getParameters()) {
      String subject = descriptor.parameterNames().get(parameters.size()) + " of " + descriptor;
      RowParameter row = RowParameter.of(declared.getParameterizedType());
      At at = declared.getAnnotation(At.class);
      if (at != null && row != null && row.view() != null) {
        EndField field = EndField.find(at.value(), query.required(), subject);
        parameters.add(new Parameter.OfEnd(field, row.view(), row.optional()));
        query = reading(query, field.component());
      } else if (row != null && row.view() != null && method.isAnnotationPresent(EachCell.class)) {
        parameters.add(new Parameter.OfCell(row.view()));
      } else {
        parameters.add(row == null ? classify(declared, subject) : new Parameter.OfRow(row));
      }
    }
    if (method.isAnnotationPresent(Once.class)) {
      return new Body(Body.Kind.ONCE, null, parameters, descriptor.loop(), null);
    }
    if (method.isAnnotationPresent(EachCell.class)) {
      return new Body(Body.Kind.EACH_CELL, null, parameters, descriptor.loop(), null);
    }
    Body.Kind each =
        method.isAnnotationPresent(Shuffled.class) ? Body.Kind.SHUFFLED : Body.Kind.EACH;
    Body.Kind kind = method.isAnnotationPresent(Each.class) ? each : Body.Kind.EACH_CHUNK;
    return new Body(kind, query, parameters, descriptor.loop(), null);
  }

  /** A component that only a filter names is read all the same, if it holds an end. */
  private static QuerySpec reading(QuerySpec query, ComponentType<?> component) {
    if (query.types(QuerySpec.Kind.READ, QuerySpec.Kind.WRITE).contains(component)) {
      return query;
    }
    QuerySpec.Builder builder = QuerySpec.builder();
    query
        .terms()
        .forEach(term -> builder.term(term.kind(), term.types().toArray(ComponentType<?>[]::new)));
    return builder.term(QuerySpec.Kind.READ, component).build();
  }

  private static Parameter classify(java.lang.reflect.Parameter declared, String subject) {
    Class<?> type = declared.getType();
    Parameter supplied = SUPPLIED.get(type);
    Parameter.Reducer reducer = REDUCERS.get(type);
    ViewType view = ViewType.find(type);
    LatticeViewType lattice = LatticeViewType.find(type);
    if (supplied != null) {
      return supplied;
    } else if (lattice != null) {
      Reach reach = declared.getAnnotation(Reach.class);
      return reach == null
          ? new Parameter.OfLattice(lattice, 1, Reach.Walls.NEAREST)
          : new Parameter.OfLattice(lattice, reach.value(), reach.walls());
    } else if (type == Places.class || type == Places.Mut.class) {
      return new Parameter.OfPlaces(
          ComponentType.of(argumentOf(declared, subject)), type != Places.class);
    } else if (type == Claims.class || type == Claims.Writer.class) {
      return new Parameter.OfClaims(argumentOf(declared, subject), type != Claims.class);
    } else if (view != null) {
      return new Parameter.OfLookup(type, view, declared.isAnnotationPresent(Previous.class));
    } else if (reducer != null) {
      Bins bins = declared.getAnnotation(Bins.class);
      return new Parameter.OfReduction(
          reducer, argumentOf(declared, subject), bins == null ? 0 : bins.value());
    } else if (type == Query.class) {
      Class<?> row = argumentOf(declared, subject);
      return new Parameter.OfQuery(row, RowType.of(row));
    } else if (type == Events.Writer.class) {
      return new Parameter.OfWriter(ComponentType.of(argumentOf(declared, subject)));
    } else if (type == Events.Reader.class) {
      return new Parameter.OfReader(ComponentType.of(argumentOf(declared, subject)));
    } else if (type == Removals.class) {
      return new Parameter.OfRemovals(ComponentType.of(argumentOf(declared, subject)));
    } else if (type == ResourceMut.class) {
      return new Parameter.OfResource(argumentOf(declared, subject), Parameter.Form.HANDLE, true);
    }
    boolean optional = type == Optional.class;
    Class<?> resource = optional ? argumentOf(declared, subject) : type;
    return new Parameter.OfResource(
        resource,
        optional ? Parameter.Form.OPTIONAL : Parameter.Form.VALUE,
        !isReadOnly(resource) && !declared.isAnnotationPresent(ReadOnly.class));
  }

  /** Returns the class that is a parameter's type argument, or throws if there is none. */
  public static Class<?> argumentOf(java.lang.reflect.Parameter declared, String subject) {
    if (declared.getParameterizedType() instanceof ParameterizedType generic) {
      Type argument = generic.getActualTypeArguments()[0];
      Type raw = argument instanceof ParameterizedType inner ? inner.getRawType() : argument;
      if (raw instanceof Class<?> named) {
        return named;
      }
    }
    throw ScheduleError.BAD_SYSTEM.exception(
        "The parameter %s is a %s of no definite type. Give it a class as its type argument."
            .formatted(subject, declared.getType().getSimpleName()));
  }

  /**
   * What is worked out once in a JVM for each method, and goes when its class does. A value must
   * not refer to a world or to a receiver.
   *
   * @param <V> what is kept
   */
  static final class MethodCache<V> extends ClassValue<Map<Method, V>> {
    @Override
    protected Map<Method, V> computeValue(Class<?> owner) {
      return new ConcurrentHashMap<>();
    }
  }
}
