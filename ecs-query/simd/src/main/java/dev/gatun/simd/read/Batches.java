package dev.gatun.simd.read;

import static java.util.Objects.requireNonNull;

import dev.gatun.simd.flow.Batch;
import dev.gatun.simd.flow.Batch.Role;
import dev.gatun.simd.flow.Graph;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Remedy;
import dev.gatun.simd.flow.Type;
import dev.gatun.simd.read.Value.Fresh;
import dev.gatun.simd.read.Value.Primitive;
import dev.gatun.simd.read.Value.Shared;
import dev.gatun.simd.source.Batched;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/** Makes the calls of {@link Batched} methods. */
final class Batches {
  private final ReadContext context;
  private final Graph graph;

  Batches(ReadContext context) {
    this.context = context;
    graph = context.graph;
  }

  /**
   * Returns the results of a method, in the order of its parameters.
   *
   * @param operands one for each parameter but the results and the number of rows
   */
  List<Node> call(Method method, List<Node> operands) {
    Batch batch = context.batches.computeIfAbsent(method, this::describe);
    Iterator<Node> operand = operands.iterator();
    for (Batch.Parameter parameter : batch.parameters()) {
      if (parameter.role() != Role.RESULT
          && !operand.next().isUniform()
          && parameter.role() == Role.UNIFORM) {
        throw new SideExit("chooses an object by an entity's value", Remedy.FIELDS);
      }
    }
    Node call = graph.batch(batch, operands);
    return IntStream.range(0, batch.parameters().size())
        .filter(place -> batch.parameters().get(place).role() == Role.RESULT)
        .mapToObj(place -> graph.result(call, place))
        .toList();
  }

  /** Performs a stand-in's call, whose arrays hold one row. */
  void invoke(State state, Method method, List<Value> arguments) {
    Parameter[] parameters = method.getParameters();
    List<Node> operands = new ArrayList<>();
    List<State.Member> results = new ArrayList<>();
    for (int i = 1; i < parameters.length; i++) {
      Value argument = arguments.get(i);
      if (parameters[i].isAnnotationPresent(Batched.Reached.class)) {
        operands.add(context.conditions.node(state.when));
      } else if (parameters[i].isAnnotationPresent(Batched.In.class)) {
        operands.add(node(requireNonNull(state.heap.get(element(argument)))));
      } else if (parameters[i].isAnnotationPresent(Batched.Out.class)) {
        results.add(element(argument));
      } else {
        operands.add(node(argument));
      }
    }
    Iterator<Node> result = call(method, operands).iterator();
    results.forEach(key -> state.heap.put(key, Members.wrap(graph, result.next(), Object.class)));
  }

  private static State.Member element(Value array) {
    return new State.Member(((Fresh) array).id(), 0);
  }

  private static Node node(Value value) {
    return switch (value) {
      case Primitive primitive -> primitive.node();
      case Shared shared -> shared.node();
      default -> throw SideExit.at(value, "passes on the identity");
    };
  }

  private Batch describe(Method method) {
    List<Batch.Parameter> parameters = new ArrayList<>();
    MethodHandle handle = context.scalars.handle(method);
    MethodType type = handle.type();
    for (int i = 1; i < type.parameterCount(); i++) {
      Parameter parameter = method.getParameters()[i];
      Class<?> declared = parameter.getType();
      if (parameter.isAnnotationPresent(Batched.Out.class)) {
        parameters.add(new Batch.Parameter(Role.RESULT, Type.of(declared.componentType())));
      } else if (parameter.isAnnotationPresent(Batched.In.class)
          || parameter.isAnnotationPresent(Batched.Reached.class)) {
        parameters.add(new Batch.Parameter(Role.OPERAND, Type.of(declared.componentType())));
      } else {
        parameters.add(new Batch.Parameter(Role.UNIFORM, Type.of(declared)));
        type = type.changeParameterType(i, Type.of(declared).carrier());
      }
    }
    String rehearsal = method.getAnnotation(Batched.class).rehearsal();
    try {
      return new Batch(
          MethodHandles.explicitCastArguments(handle, type),
          parameters,
          rehearsal.isEmpty()
              ? null
              : context.scalars.handle(method.getDeclaringClass().getDeclaredMethod(rehearsal)));
    } catch (NoSuchMethodException e) {
      throw new LinkageError(method + " names no rehearsal.", e);
    }
  }
}
