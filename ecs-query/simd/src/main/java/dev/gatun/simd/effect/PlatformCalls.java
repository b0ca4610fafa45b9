package dev.gatun.simd.effect;

import static dev.gatun.simd.effect.Referent.NOTHING;
import static dev.gatun.simd.effect.Referent.UNTRACKED;
import static dev.gatun.simd.effect.Referent.union;
import static java.util.Objects.requireNonNull;

import dev.gatun.simd.bytecode.Origin;
import dev.gatun.simd.effect.Referent.Fresh;
import dev.gatun.simd.effect.Referent.OfLoop;
import dev.gatun.simd.effect.Referent.PointsToSet;
import dev.gatun.simd.effect.Referent.Shape;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.BaseStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the calls whose code is not read. The JDK's would show caches and counters that are
 * no race, and take long. So its methods go by name and type: {@link Mutators} says what they
 * write, and this class what they return and which lambdas they call.
 */
final class PlatformCalls {
  /**
   * Methods whose result writes through to the receiver, or to a static method's first argument.
   */
  private static final String WRAPPING =
      "(list|descending)?[iI]terator|sub(List|Map|Set)|(head|tail|descending)(Map|Set)|reversed"
          + "|.*[kK]eySet|.*[vV]alues|.*[eE]ntry(Set)?|as[A-Z].*|slice|duplicate|order|wrap|array"
          + "|ofArray|ofBuffer|reinterpret|heapBase|(synchronized|checked)[A-Z].*|newSetFromMap";

  /** Methods that may return one of their arguments. */
  private static final Set<String> CHOOSING = Set.of("orElse", "getOrDefault", "merge", "reduce");

  private static final String ROWS = "dev.gatun.query.Rows";

  private final Analysis analysis;

  PlatformCalls(Analysis analysis) {
    this.analysis = analysis;
  }

  Set<Referent> invoke(Call call) {
    boolean handsOver =
        call.operands().stream().anyMatch(operand -> !UNTRACKED.containsAll(operand));
    if (analysis.targets.origin(call.owner()) == Origin.PLATFORM
        && JdkTypes.isOfProgram(call.owner())) {
      return ofEngine(call);
    }
    if (!handsOver && !call.returnsReference()) {
      return NOTHING;
    }
    Heap heap = analysis.heap;
    Invocation at = call.caller();
    Set<Referent> held = holds(call.owner()) ? heap.elements(call.receiver(), at) : NOTHING;
    Set<Referent> given = given(call);
    Set<Referent> made = union(callBack(call, union(held, given)), callSteps(call));
    analysis.escapes.ofUnreadCall(call, made);
    Mutators.Change change = Mutators.ofReceiver(call);
    if (change == Mutators.Change.CONTENTS) {
      heap.write(call.receiver(), at);
    } else if (change == Mutators.Change.POSITION) {
      call.receiver().forEach(receiver -> heap.writeOnly(receiver, at));
    }
    if (Mutators.stores(call)) {
      heap.store(call.receiver(), union(given, made), at);
    }
    for (int place : Mutators.ofArguments(call)) {
      heap.write(call.arguments().get(place), at);
      heap.store(call.arguments().get(place), union(held, given), at);
    }
    return call.returnsReference() ? result(call, change, held, given, made) : NOTHING;
  }

  /** The engine guards its own state, apart from the objects that users fill themselves. */
  private Set<Referent> ofEngine(Call call) {
    Set<Referent> supplied = Set.of(Heap.ANY_RESULT);
    var _ = callBack(call, supplied);
    if (Mutators.changesEngineObject(call.name())) {
      analysis.heap.write(call.receiver(), call.caller());
    }
    Class<?> type =
        call.returnsReference() ? Targets.load(call.type().returnType(), call.owner()) : null;
    analysis.escapes.ofEngineCall(call, type);
    if (type != null && type.isInterface() && JdkTypes.isOfProgram(type)) {
      supplied = analysis.heap.cast(supplied, type);
    }
    return union(supplied, loopsOf(call, type));
  }

  /** Follows the loops of {@code Query.rows()}, and returns those that a call's result is from. */
  private Set<Referent> loopsOf(Call call, @Nullable Class<?> result) {
    if (result != null && result.getName().equals(ROWS)) {
      return Set.of(call.caller().openLoop());
    }
    boolean onLoop = call.owner().getName().equals(ROWS);
    Set<Referent> loops = NOTHING;
    for (Referent receiver : call.receiver()) {
      if (receiver instanceof OfLoop loop && onLoop && call.name().equals("close")) {
        call.caller().closeLoop(loop);
      } else if (receiver instanceof OfLoop && result != null) {
        loops = onLoop || analysis.isView.test(result) ? union(loops, Set.of(receiver)) : loops;
      }
    }
    return loops;
  }

  private Set<Referent> result(
      Call call,
      Mutators.Change change,
      Set<Referent> held,
      Set<Referent> given,
      Set<Referent> made) {
    Invocation at = call.caller();
    String name = call.name();
    boolean isStatic = call.kind() == Call.Kind.STATIC;
    Class<?> type = Targets.load(call.type().returnType(), call.owner());
    if (type == null || JdkTypes.sharesNothing(type) || JdkTypes.isOfProgram(type)) {
      return union(made, UNTRACKED);
    }
    if (type == Object.class && !name.equals("clone") && !name.equals("collect")) {
      Set<Referent> chosen = isStatic || CHOOSING.contains(name) ? given : NOTHING;
      return union(union(held, made), union(chosen, UNTRACKED));
    }
    if (change != Mutators.Change.NONE && type.isAssignableFrom(call.owner())) {
      return call.receiver();
    }
    Fresh result = at.allocate(Shape.ANY);
    PointsToSet elements = result.pointsTo(Heap.Part.ELEMENTS);
    if (type.isAnnotationPresent(FunctionalInterface.class)) {
      for (Set<Referent> operand : call.operands()) {
        result.pointsTo(Heap.Part.STEPS).add(stepsOf(operand, at));
      }
    } else if (name.matches(WRAPPING) && !(isStatic && call.arguments().isEmpty())) {
      result
          .pointsTo(Heap.Part.BACKING)
          .add(isStatic ? call.arguments().getFirst() : call.receiver());
      if (name.matches(".*[eE]ntry(Set)?")) {
        // An entry writes through to its map too.
        elements.add(union(Set.of(result), given));
      }
    } else if (name.equals("clone")) {
      elements.add(analysis.heap.elements(call.receiver(), at));
    } else if (name.startsWith("flatMap")) {
      elements.add(analysis.heap.elements(made, at));
    } else if (name.equals("map") || name.equals("mapToObj")) {
      elements.add(made);
    } else {
      elements.add(union(union(held, given), made));
    }
    if (JdkTypes.isOfStreams(type)) {
      call.operands().forEach(result.pointsTo(Heap.Part.PIPELINE)::add);
    }
    elements.add(UNTRACKED);
    return Set.of(result);
  }

  /** Returns the arguments that are elements, and the elements of those that are containers. */
  private Set<Referent> given(Call call) {
    Set<Referent> given = NOTHING;
    // A map's keys are not told from its values, and only those are ever changed.
    boolean keyed = Map.class.isAssignableFrom(call.owner()) && call.kind() == Call.Kind.VIRTUAL;
    for (int place = 0; place < call.arguments().size(); place++) {
      ClassDesc declared = call.type().parameterType(place);
      Set<Referent> argument = call.arguments().get(place);
      if (declared.equals(ConstantDescs.CD_Object) && !call.name().equals("arraycopy")) {
        given = keyed && place == 0 ? given : union(given, argument);
      } else if (!argument.isEmpty()) {
        Class<?> type = Targets.load(declared, call.owner());
        if (type != null && (type == Object.class || holds(type))) {
          given = union(given, analysis.heap.elements(argument, call.caller()));
        }
      }
    }
    return given;
  }

  /** Calls each function among the arguments with the elements, and returns what they return. */
  private Set<Referent> callBack(Call call, Set<Referent> elements) {
    Set<Referent> made = NOTHING;
    // The first operand of a fold's function is what the fold began with, and no element.
    boolean folds =
        (call.name().equals("collect") || call.name().equals("reduce"))
            && call.arguments().size() > 1;
    for (int place = 0; place < call.arguments().size(); place++) {
      Set<Referent> function = call.arguments().get(place);
      boolean hasCode =
          function.stream()
                  .map(Referent::shape)
                  .anyMatch(shape -> JdkTypes.isOfProgram(shape.type()))
              || !stepsOf(function, call.caller()).isEmpty();
      Class<?> type = hasCode ? Targets.load(call.type().parameterType(place), call.owner()) : null;
      Method method = type == null ? null : functionOf(type).orElse(null);
      if (type != null && method != null) {
        List<Set<Referent>> arguments = new ArrayList<>();
        for (Class<?> parameter : method.getParameterTypes()) {
          Set<Referent> values =
              folds && arguments.isEmpty() ? union(made, call.arguments().getFirst()) : elements;
          arguments.add(parameter.isPrimitive() ? NOTHING : union(values, UNTRACKED));
        }
        Call back =
            new Call(
                call.caller(),
                Call.Kind.VIRTUAL,
                type,
                method.getName(),
                Targets.typeOf(method),
                function,
                arguments);
        Set<Referent> returned = analysis.invoke(back);
        if (type == Supplier.class && call.owner() == Collectors.class) {
          // The collector fills the collection or map that it is supplied with.
          analysis.heap.write(returned, call.caller());
        }
        made = union(made, returned);
      }
    }
    return made;
  }

  /** Calls each step of a composed function with the arguments, and what other steps returned. */
  private Set<Referent> callSteps(Call call) {
    Set<Referent> made = NOTHING;
    if (call.owner().isAnnotationPresent(FunctionalInterface.class)
        && functionOf(call.owner()).filter(own -> own.getName().equals(call.name())).isPresent()) {
      Set<Referent> given = call.arguments().stream().reduce(UNTRACKED, Referent::union);
      for (Referent step : stepsOf(call.receiver(), call.caller())) {
        Lambda lambda = requireNonNull(step.shape().lambda());
        var arguments = Collections.nCopies(lambda.arity(), union(given, made));
        made = union(made, analysis.invoke(lambda, step, call.caller(), arguments));
      }
    }
    return made;
  }

  private static Set<Referent> stepsOf(Set<Referent> functions, Invocation at) {
    Set<Referent> steps = NOTHING;
    for (Referent function : functions) {
      if (function.shape().lambda() != null) {
        steps = union(steps, Set.of(function));
      } else if (function instanceof Fresh composed) {
        steps = union(steps, composed.pointsTo(Heap.Part.STEPS).read(at));
      }
    }
    return steps;
  }

  /** Returns the one abstract method of a functional interface. */
  static Optional<Method> functionOf(Class<?> type) {
    if (!type.isInterface() || type == Iterable.class) {
      return Optional.empty();
    }
    List<Method> methods =
        Stream.of(type.getMethods())
            .filter(method -> Modifier.isAbstract(method.getModifiers()))
            .filter(method -> type != Comparator.class || !method.getName().equals("equals"))
            .toList();
    return methods.size() == 1 ? Optional.of(methods.getFirst()) : Optional.empty();
  }

  /** Returns whether objects of a type are there to hold others. */
  private static boolean holds(Class<?> type) {
    if (type.isArray()) {
      return !type.componentType().isPrimitive();
    }
    return Iterable.class.isAssignableFrom(type)
        || Map.class.isAssignableFrom(type)
        || BaseStream.class.isAssignableFrom(type)
        || (type.getTypeParameters().length > 0
            && Origin.isJdk(type)
            && !type.isAnnotationPresent(FunctionalInterface.class));
  }
}
