package dev.gatun.simd.effect;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.bytecode.CoverageProbes;
import dev.gatun.simd.bytecode.Origin;
import dev.gatun.simd.effect.Referent.Fresh;
import dev.gatun.simd.effect.Referent.Shape;
import java.lang.System.Logger.Level;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the calls of one system until no value grows any more. A method is read once for each
 * place that calls it, so a helper that is given a fresh object writes nothing shared, whatever
 * other callers give it. If that takes too long, a coarse analysis reads each method for all its
 * callers, and takes the fresh objects of one class for one.
 */
final class Analysis {
  // Instructions read and calls followed, before an analysis gives up.
  private static final int MAX_STEPS = 100_000;
  private static final int MAX_COARSE_STEPS = 1_000_000;

  /** Further callers of a method share one reading of it. */
  private static final int MAX_INVOCATIONS_OF_METHOD = 64;

  // Other libraries are followed only this far, since most of what lies beyond is error handling.
  private static final int MAX_LIBRARY_DEPTH = 6;
  private static final int MAX_LIBRARY_METHODS = 400;

  /** Calls that are nested deeper wait their turn, so that the analysis needs little stack. */
  private static final int MAX_NESTING = 24;

  /** Lambdas can call each other with no method in between, and so with none to end a cycle. */
  private static final int MAX_LAMBDA_NESTING = 4 * MAX_NESTING;

  private static final class TooLong extends RuntimeException {
    private static final long serialVersionUID = 1L;

    TooLong() {
      super(null, null, false, false);
    }
  }

  final Targets targets;
  final Escapes escapes = new Escapes();
  final Heap heap;
  final Predicate<Class<?>> isView;

  private final boolean coarse;
  private final Map<Shape, Fresh> byClass = new HashMap<>();
  private final PlatformCalls platform = new PlatformCalls(this);
  private final SequencedSet<Invocation> waiting = new LinkedHashSet<>();
  private final Map<Code, List<Invocation>> invocations = new HashMap<>();

  /** For methods that are given nothing and give nothing, one reading serves all callers. */
  private final Map<Code, Invocation> closed = new HashMap<>();

  private int libraryMethods;
  private int nesting;
  private int lambdaNesting;
  private int steps;

  private Analysis(Class<?> user, Predicate<Class<?>> isView, ClassFiles classes, boolean coarse) {
    this.isView = isView;
    this.coarse = coarse;
    targets = new Targets(user, classes, isView);
    heap = new Heap(new Fields(user, classes), escapes, isView);
  }

  /**
   * Returns the effects of a call that the engine makes.
   *
   * @param user the class of the system, which tells the program from other libraries
   * @param receivers gives the objects that the method is called on
   */
  static Effects of(
      Method method,
      Class<?> user,
      Predicate<Class<?>> isView,
      BiFunction<ClassFiles, Invocation, Set<Referent>> receivers) {
    ClassFiles classes = new ClassFiles();
    Function<Invocation, Set<Referent>> objects = engine -> receivers.apply(classes, engine);
    Effects found = new Analysis(user, isView, classes, false).run(method, objects);
    return found.complete()
        ? found
        : new Analysis(user, isView, classes, true).run(method, objects);
  }

  private Effects run(Method method, Function<Invocation, Set<Referent>> receivers) {
    Invocation engine = new Invocation(this);
    boolean complete = false;
    try {
      Call call =
          new Call(
              engine,
              Modifier.isStatic(method.getModifiers()) ? Call.Kind.STATIC : Call.Kind.VIRTUAL,
              method.getDeclaringClass(),
              method.getName(),
              Targets.typeOf(method),
              receivers.apply(engine),
              Stream.of(method.getParameterTypes()).map(this::argument).toList());
      waiting.add(engine);
      while (!waiting.isEmpty()) {
        Invocation next = waiting.removeFirst();
        if (next.equals(engine)) {
          var _ = invoke(call);
        } else {
          next.read();
        }
      }
      complete = true;
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      System.getLogger(Analysis.class.getName()).log(Level.DEBUG, "Cannot follow " + method, e);
    }
    return new Effects(heap.touches(), escapes.keptTypes(), escapes.outlivesLoop(), complete);
  }

  /** A parameter's own type says whether it is a row, unless that is erased or an optional. */
  private Set<Referent> argument(Class<?> type) {
    boolean erased = type == Object.class || type == Optional.class;
    return type.isPrimitive()
        ? Referent.NOTHING
        : heap.cast(Set.of(erased ? Heap.ANY_ARGUMENT : Heap.ANY_RESULT), type);
  }

  /** Counts one step, and one more for each further object that an operand may be. */
  void step(List<Set<Referent>> operands) {
    for (Set<Referent> operand : operands) {
      steps += Math.max(0, operand.size() - 1);
    }
    if (++steps > (coarse ? MAX_COARSE_STEPS : MAX_STEPS)) {
      throw new TooLong();
    }
  }

  /** Returns what stands for the objects that one more instruction creates. */
  Fresh newObject(Shape shape) {
    return coarse && JdkTypes.isOfProgram(shape.type())
        ? byClass.computeIfAbsent(shape, escapes::create)
        : escapes.create(shape);
  }

  void readLater(Invocation invocation) {
    waiting.add(invocation);
  }

  /** Performs a call on all that it may reach, and returns what is known of its result so far. */
  Set<Referent> invoke(Call call) {
    step(call.arguments());
    if (JdkTypes.isLogging(call.owner()) || isAccessor(call) || isCompilers(call.name())) {
      return Referent.UNTRACKED;
    }
    if (call.kind() != Call.Kind.VIRTUAL) {
      return enter(targets.resolve(call.owner(), call), call);
    }
    Set<Referent> result = Referent.NOTHING;
    Map<Targets.Target, Set<Referent>> receivers = new LinkedHashMap<>();
    for (Referent receiver : targets.withLambdas(call)) {
      Lambda lambda = receiver.shape().lambda();
      if (lambda != null
          && lambda.name().equals(call.name())
          && lambda.arity() == call.arguments().size()) {
        result = Referent.union(result, invoke(lambda, receiver, call.caller(), call.arguments()));
      } else {
        for (Targets.Target target : targets.dispatch(receiver, call)) {
          receivers.merge(target, Set.of(receiver), Referent::union);
        }
      }
    }
    for (var entry : receivers.entrySet()) {
      Targets.Target target = entry.getKey();
      result = Referent.union(result, enter(target, call.on(target.owner(), entry.getValue())));
    }
    return result;
  }

  /** Calls the body of an object that is a lambda. */
  Set<Referent> invoke(
      Lambda lambda, Referent object, Invocation caller, List<Set<Referent>> arguments) {
    DirectMethodHandleDesc body = lambda.body();
    Class<?> owner = Targets.load(body.owner(), lambda.host());
    if (owner == null || lambdaNesting == MAX_LAMBDA_NESTING) {
      escapes.add(Set.of(object));
      arguments.forEach(escapes::add);
      return Referent.UNTRACKED;
    }
    List<Set<Referent>> operands = new ArrayList<>();
    for (ClassDesc declared : body.invocationType().parameterList()) {
      int captures = lambda.captures().size();
      int place = operands.size();
      Class<?> type = Targets.load(declared, lambda.host());
      if (type == null || type.isPrimitive()) {
        operands.add(Referent.NOTHING);
      } else {
        Set<Referent> given =
            place < captures
                ? heap.captured(object, place, type, caller)
                : checked(arguments, place - captures, lambda);
        operands.add(heap.cast(given, type));
      }
    }
    MethodTypeDesc type = MethodTypeDesc.ofDescriptor(body.lookupDescriptor());
    Call.Kind kind =
        switch (body.kind()) {
          case STATIC, INTERFACE_STATIC -> Call.Kind.STATIC;
          case VIRTUAL, INTERFACE_VIRTUAL -> Call.Kind.VIRTUAL;
          default -> Call.Kind.SPECIAL;
        };
    boolean constructs = body.kind() == DirectMethodHandleDesc.Kind.CONSTRUCTOR;
    if (constructs) {
      Fresh made = caller.allocate(Shape.exactly(owner));
      operands.addFirst(Set.of(made));
    }
    Set<Referent> receiver = kind == Call.Kind.STATIC ? Referent.NOTHING : operands.removeFirst();
    lambdaNesting++;
    Set<Referent> result =
        invoke(new Call(caller, kind, owner, body.methodName(), type, receiver, operands));
    lambdaNesting--;
    if (constructs) {
      return receiver;
    }
    // The caller may get a primitive in a box.
    return type.returnType().isPrimitive() ? Referent.UNTRACKED : result;
  }

  /** A lambda casts its arguments, also where its body takes any object. */
  private Set<Referent> checked(List<Set<Referent>> arguments, int place, Lambda lambda) {
    Class<?> type = Targets.load(lambda.parameters().get(place), lambda.host());
    return type == null || type.isPrimitive()
        ? Referent.UNTRACKED
        : heap.cast(arguments.get(place), type);
  }

  private Set<Referent> enter(Targets.Target target, Call call) {
    Code code = target.code();
    Invocation callee = code == null ? null : invocationOf(code, call);
    if (callee == null) {
      return platform.invoke(call.on(target.owner(), call.receiver()));
    }
    if (callee.receive(call.operands())) {
      // A first reading at once spares the caller a second. Later ones gather more to read.
      if (nesting < MAX_NESTING && !callee.wasRead()) {
        nesting++;
        callee.read();
        nesting--;
      } else {
        waiting.add(callee);
      }
    }
    return call.returnsReference() ? callee.result.read(call.caller()) : Referent.NOTHING;
  }

  /** Returns the reading of a method that serves a call, or null if it is not to be followed. */
  private @Nullable Invocation invocationOf(Code code, Call call) {
    Invocation caller = call.caller();
    boolean isClosed =
        !call.returnsReference()
            && call.operands().stream().allMatch(Referent.UNTRACKED::containsAll);
    Invocation known = isClosed ? closed.get(code) : caller.callee(code);
    if (known != null) {
      return known;
    }
    Origin origin = isView.test(code.owner()) ? Origin.LIBRARY : targets.origin(code.owner());
    if (origin != Origin.USER
        && (caller.libraryDepth == MAX_LIBRARY_DEPTH
            || (!invocations.containsKey(code) && ++libraryMethods > MAX_LIBRARY_METHODS))) {
      return null;
    }
    List<Invocation> all = invocations.computeIfAbsent(code, _ -> new ArrayList<>());
    if (all.size() < (coarse ? 1 : MAX_INVOCATIONS_OF_METHOD)) {
      all.add(new Invocation(caller, code, origin));
    }
    if (isClosed) {
      closed.put(code, all.getLast());
    } else {
      caller.calls(all.getLast());
    }
    return all.getLast();
  }

  private boolean isAccessor(Call call) {
    return !call.returnsReference()
        && call.type().parameterList().stream().allMatch(ClassDesc::isPrimitive)
        && JdkTypes.isOfProgram(call.owner())
        && isView.test(call.owner());
  }

  /** Eclipse's compiler and JaCoCo add methods that fill a static field on first use. */
  private static boolean isCompilers(String method) {
    return method.startsWith("$SWITCH_TABLE$") || method.startsWith(CoverageProbes.PREFIX);
  }
}
