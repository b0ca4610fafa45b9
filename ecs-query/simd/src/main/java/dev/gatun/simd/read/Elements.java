package dev.gatun.simd.read;

import dev.gatun.simd.fetch.SpeculativeReads;
import dev.gatun.simd.flow.Graph;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.flow.Remedy;
import dev.gatun.simd.read.Value.Fresh;
import dev.gatun.simd.read.Value.Primitive;
import dev.gatun.simd.read.Value.Shared;
import java.lang.classfile.TypeKind;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Makes small arrays, and reaches the elements of those and of shared arrays and lists. */
final class Elements {
  private final ReadContext context;
  private final Graph graph;
  private final Members members;

  Elements(ReadContext context) {
    this.context = context;
    graph = context.graph;
    members = new Members(context);
  }

  void allocate(State state, Class<?> element) {
    Node length = state.popNode();
    if (!length.isConstant()
        || length.longValue() < 0
        || length.longValue() > Members.MAX_ALTERNATIVES) {
      throw new SideExit(
          "creates an array whose length is not a small constant", Remedy.CONSTANT_INDEX);
    }
    Fresh array = new Fresh(context.nextObject(), element.arrayType(), (int) length.longValue());
    for (int i = 0; i < array.length(); i++) {
      state.heap.put(new State.Member(array.id(), i), members.zero(element));
    }
    state.push(array);
  }

  Node length(State state, Value array) {
    if (array instanceof Fresh fresh) {
      return graph.constant(fresh.length());
    }
    if (!(array instanceof Shared(Node node, Class<?> _))) {
      throw SideExit.at(array, "reads an element or the length");
    }
    if (node.isConstant() && !node.is(null)) {
      return graph.constant(SpeculativeReads.length(node.payload(Object.class)));
    }
    return nonNegative(state, context.scalars.speculate("length", false, node));
  }

  void load(State state, TypeKind kind) {
    Node index = state.popNode();
    Value array = state.pop();
    Node length = length(state, array);
    if (array instanceof Fresh fresh) {
      state.push(lookUp(state, index, length, i -> element(state, fresh, i)));
      return;
    }
    Shared shared = (Shared) array;
    Class<?> hint = Objects.requireNonNullElse(shared.type().getComponentType(), Object.class);
    if (context.switchMaps.contains(shared.node()) && !index.isUniform()) {
      int[] cases = shared.node().payload(int[].class);
      state.push(
          members.pick(state, index, cases.length, i -> new Primitive(graph.constant(cases[i]))));
    } else {
      int writes = context.stores.size();
      Function<Node, Value> at =
          i -> Members.wrap(graph, context.scalars.element(kind, writes, shared.node(), i), hint);
      // Selecting among a few values stays on vectors, where an index has to leave them.
      boolean selects = !index.isUniform() && isShort(length) && isSelectable(hint);
      state.push(lookUp(state, index, length, at, !selects));
    }
  }

  void store(State state, TypeKind kind) {
    Value value = state.pop();
    Node index = state.popNode();
    Value target = state.pop();
    if (!(target instanceof Fresh array)) {
      defer(state, kind, target, index, value);
      return;
    }
    Class<?> element = array.type().getComponentType();
    if (!(index.isConstant() || element.isPrimitive()) || !canHold(element, value)) {
      throw new SideExit(
          "writes an object to an array at an index that is not a constant", Remedy.CONSTANT_INDEX);
    }
    write(state, index, array.length(), i -> new State.Member(array.id(), i), value);
  }

  private void defer(State state, TypeKind kind, Value target, Node index, Value value) {
    if (!(value instanceof Primitive(Node number))) {
      throw new SideExit("writes an object to an array that it did not create");
    }
    if (!(target instanceof Shared array)) {
      throw SideExit.at(target, "writes an element");
    }
    if (context.loopDepth > 0) {
      throw new SideExit("writes to a shared array inside a loop");
    }
    if (!context.defersStores) {
      throw new SideExit("writes to a shared array on which the rest of its work depends");
    }
    requireInside(state, index, length(state, array));
    List<Node> inputs = List.of(array.node(), index, number);
    context.stores.add(
        new ReadContext.Store(state.when, kind, context.scalars.store(kind), inputs));
  }

  /**
   * Writes one of a few places, checking the index. Unless that is constant, each place selects.
   */
  void write(State state, Node index, int length, IntFunction<Object> place, Value value) {
    requireInside(state, index, graph.constant(length));
    if (index.isConstant()) {
      state.heap.put(place.apply((int) index.longValue()), value);
      return;
    }
    Merges merges = new Merges(context);
    for (int i = 0; i < length; i++) {
      Object key = place.apply(i);
      Value old = Objects.requireNonNull(context.heapValue(state, key));
      Node chosen = graph.compare(Op.EQ, index, graph.constant(i));
      state.heap.put(key, merges.select(chosen, value, state.when, old, state.when));
    }
  }

  Node listSize(State state, Shared list) {
    return nonNegative(state, context.scalars.speculate("listSize", true, list.node()));
  }

  Value listElement(State state, Shared list, Node index) {
    requireInside(state, index, listSize(state, list));
    return new Shared(
        context.scalars.speculate("listElement", true, list.node(), index), Object.class);
  }

  void requireInside(State state, Node index, Node length) {
    Node negative = graph.compare(Op.LT, index, graph.constant(0));
    context.require(
        state.when, graph.and(graph.not(negative), graph.compare(Op.LT, index, length)));
  }

  /** Returns one of a constant number of values, checking the index. */
  Value lookUp(State state, Node index, Node length, Function<Node, Value> at) {
    return lookUp(state, index, length, at, index.isConstant());
  }

  private Value lookUp(
      State state, Node index, Node length, Function<Node, Value> at, boolean direct) {
    requireInside(state, index, length);
    return direct
        ? at.apply(index)
        : members.pick(state, index, (int) length.longValue(), i -> at.apply(graph.constant(i)));
  }

  private static Value element(State state, Fresh array, Node index) {
    State.Member key = new State.Member(array.id(), (int) index.longValue());
    return Objects.requireNonNull(state.heap.get(key));
  }

  private Node nonNegative(State state, Node size) {
    context.require(state.when, graph.compare(Op.LE, graph.constant(0), size));
    return size;
  }

  private static boolean canHold(Class<?> element, Value value) {
    Class<?> type = TypeTests.exactType(value);
    return element.isPrimitive() || (type != null && element.isAssignableFrom(type));
  }

  private static boolean isShort(Node length) {
    return length.isConstant() && length.longValue() <= Members.MAX_ALTERNATIVES;
  }

  private static boolean isSelectable(Class<?> type) {
    return type.isPrimitive()
        || type.isEnum()
        || (Members.isImmutable(type) && Members.isFlat(type));
  }
}
