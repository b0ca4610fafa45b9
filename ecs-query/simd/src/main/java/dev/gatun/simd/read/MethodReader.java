package dev.gatun.simd.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.bytecode.Initializers;
import dev.gatun.simd.bytecode.Origin;
import dev.gatun.simd.flow.Dataflow;
import dev.gatun.simd.flow.Dataflow.ArrayWrites;
import dev.gatun.simd.flow.Graph;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.flow.Refusal;
import dev.gatun.simd.flow.Remedy;
import dev.gatun.simd.read.Conditions.Condition;
import dev.gatun.simd.read.ReadContext.Fault;
import dev.gatun.simd.source.Argument;
import dev.gatun.simd.source.Column;
import dev.gatun.simd.source.LookupView;
import dev.gatun.simd.source.RowMethod;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a per-entity method into its {@link Dataflow}. */
public final class MethodReader {
  private static final int MAX_NODES = 2_000;

  private final ReadContext context;
  private final Graph graph;
  private final Conditions conditions;

  private MethodReader(RowMethod method, ClassFiles classes) {
    context = new ReadContext(method, classes);
    graph = context.graph;
    conditions = context.conditions;
  }

  /**
   * Reads a method and all that it calls. This initializes the classes whose static members and
   * constructors it uses, in any branch.
   *
   * @param setsProbes whether rows leave the lanes to set the coverage probes that they reach first
   * @param late whether it may initialize only quiet classes, and leaves rows that need another to
   *     scalar code
   * @throws Refusal if lanes cannot run it
   */
  public static Dataflow read(
      RowMethod method, Code code, ClassFiles classes, boolean setsProbes, boolean late) {
    Function<Boolean, MethodReader> readers =
        defersStores -> {
          MethodReader reader = new MethodReader(method, classes);
          if (late) {
            reader.context.scalars.initializeOnlyQuiet(new Initializers(method.owner(), classes));
          }
          reader.context.setsProbes = setsProbes;
          reader.context.defersStores = defersStores;
          return reader;
        };
    MethodReader deferring = readers.apply(true);
    Refusal refused = null;
    try {
      Dataflow flow = deferring.read(code);
      if (flow != null) {
        return checked(flow);
      }
    } catch (Refusal refusal) {
      if (deferring.context.stores.isEmpty()) {
        throw refusal;
      }
      refused = refusal;
    }
    // The rows that write may be few, and lanes can still run the others.
    try {
      return checked(requireNonNull(readers.apply(false).read(code)));
    } catch (Refusal refusal) {
      throw requireNonNullElse(refused, refusal);
    }
  }

  private static Dataflow checked(Dataflow flow) {
    int size = 0;
    for (Node node : flow.liveNodes()) {
      if (node.op() == Op.UNKNOWN) {
        throw node.payload(Refusal.class);
      }
      size++;
    }
    if (size > MAX_NODES) {
      throw new Refusal(
          "has %s operations, and the limit is %s".formatted(size, MAX_NODES), Remedy.SMALLER);
    }
    return flow;
  }

  /** Returns null if its writes to arrays cannot wait. */
  private @Nullable Dataflow read(Code code) {
    if (code.has(AccessFlag.SYNCHRONIZED)) {
      throw new Refusal("is synchronized (" + code.position(0) + ")", "drop that modifier");
    }
    List<Value> arguments = new ArrayList<>();
    for (Argument argument : context.method.arguments()) {
      arguments.add(value(argument, context.method.argumentTypes().get(arguments.size()), code));
    }
    State start = new State(Condition.ALWAYS, new LinkedHashMap<>());
    State end =
        new Activation(context, code, Origin.USER, context.method.name()).run(start, arguments);
    context.lookups.refuseWriters(code.position(0));
    Map<String, Refusal> byReason = new LinkedHashMap<>();
    context.faults.stream()
        .filter(fault -> !fault.failure())
        .forEach(fault -> byReason.putIfAbsent(fault.reason().reason(), fault.reason()));
    List<Refusal> sideEffects = List.copyOf(byReason.values());
    if (end == null) {
      throw sideEffects.isEmpty()
          ? new Refusal("never returns normally (" + code.position(0) + ")")
          : sideEffects.getFirst();
    }
    Condition bail = faults(true);
    Condition escape = conditions.assuming(faults(false), conditions.not(bail));
    List<Dataflow.Call> calls = new ArrayList<>();
    for (ReadContext.SinkCall call : context.sinkCalls) {
      Node when = conditions.node(conditions.assuming(call.when(), end.when));
      calls.add(
          new Dataflow.Call(
              call.argument(),
              ScalarReads.erase(context.scalars.handle(call.method())),
              forRange(call.method()),
              when,
              call.values()));
    }
    Dataflow flow =
        new Dataflow(
            stores(end),
            calls,
            ArrayWrites.NONE,
            conditions.accumulated(escape),
            conditions.node(bail),
            context.enumColumns,
            sideEffects);
    return context.stores.isEmpty() ? flow : new WrittenArrays(context).addTo(flow, end.when);
  }

  /** Returns a sink's method for a range of rows, unless two calls would lose their order by it. */
  private @Nullable MethodHandle forRange(Method method) {
    if (context.sinkCalls.stream().filter(call -> call.method().equals(method)).count() > 1) {
      return null;
    }
    List<Class<?>> parameters = new ArrayList<>(List.of(int.class, int.class, int[].class));
    Stream.of(method.getParameterTypes()).forEach(type -> parameters.add(type.arrayType()));
    try {
      MethodHandle handle =
          context.scalars.handle(
              method
                  .getDeclaringClass()
                  .getDeclaredMethod(method.getName(), parameters.toArray(Class<?>[]::new)));
      return handle.asType(handle.type().changeParameterType(0, Object.class));
    } catch (NoSuchMethodException absent) {
      return null;
    }
  }

  private Value value(Argument argument, Class<?> type, Code code) {
    return switch (argument) {
      case Argument.Entity _ -> new Value.Primitive(graph.load(context.method.rows().entities()));
      case Argument.Shared(int index) -> new Value.Shared(graph.argument(index), type);
      case Argument.PerRow row -> new Value.Viewed(graph.argument(row.index()), row.view());
      case Argument.Lookup(LookupView view) -> context.lookups.argument(view);
      case Argument.Sink sink -> new Value.Sink(sink);
      case Argument.Opaque _ -> Value.Opaque.ARGUMENT;
      case Argument.Blocking blocking ->
          throw new Refusal(blocking.reason() + " (" + code.position(0) + ")", blocking.remedy());
    };
  }

  private Condition faults(boolean uniform) {
    return context.faults.stream()
        .map(Fault::when)
        .filter(when -> when.uniform == uniform)
        .reduce(Condition.NEVER, conditions::or);
  }

  private Map<Column, Node> stores(State end) {
    Map<Column, Node> stores = new LinkedHashMap<>();
    end.heap.forEach((key, value) -> {
      if (key instanceof Column column
          && value instanceof Value.Primitive(Node node)
          && !node.equals(graph.load(column))) {
        stores.put(column, node);
      }
    });
    return stores;
  }
}
