package dev.gatun.simd.read;

import dev.gatun.simd.flow.Graph;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.flow.Remedy;
import dev.gatun.simd.read.Value.Ordinal;
import dev.gatun.simd.read.Value.Primitive;
import dev.gatun.simd.read.Value.Viewed;
import dev.gatun.simd.source.Column;
import dev.gatun.simd.source.Leaf;
import dev.gatun.simd.source.LookupView;
import dev.gatun.simd.source.RowView;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Objects;

/** The methods of views that touch the row. */
final class Accessors {
  private final ReadContext context;
  private final Graph graph;

  Accessors(ReadContext context) {
    this.context = context;
    graph = context.graph;
  }

  /** Performs a call and returns true, unless the method is ordinary code. */
  boolean call(State state, Viewed viewed, String name, MethodType type, List<Value> arguments) {
    RowView part = viewed.view().parts().get(name);
    if (part != null && arguments.isEmpty() && type.returnType().isAssignableFrom(part.type())) {
      state.push(new Viewed(viewed.node(), part));
      return true;
    }
    switch (viewed.view().leaves().get(name)) {
      case Leaf.Field field -> {
        return access(state, field, type, arguments);
      }
      case Leaf.Neighbor neighbor -> {
        return access(state, fieldOf(neighbor, arguments), type, List.of());
      }
      case Leaf.Lookup(LookupView view) -> {
        return context.lookups.call(state, viewed, view, name, type, arguments);
      }
      case Leaf.Entity _ -> state.push(graph.load(context.method.rows().entities()));
      case Leaf.Counter _ -> {
        State.Counter key = new State.Counter(viewed.node());
        Node count = current(state, key);
        state.heap.put(key, new Primitive(graph.binary(Op.ADD, count, graph.constant(1))));
        state.push(count);
      }
      case null -> {
        return false;
      }
    }
    return true;
  }

  private static Leaf.Field fieldOf(Leaf.Neighbor neighbor, List<Value> arguments) {
    List<Node> offsets = arguments.stream().map(offset -> ((Primitive) offset).node()).toList();
    if (!offsets.stream().allMatch(Node::isConstant)) {
      throw new SideExit(
          "reads around its cell at an offset that is not a constant", Remedy.WHOLE_LATTICE);
    }
    Leaf.Field field = neighbor.at(offsets.stream().map(node -> (int) node.longValue()).toList());
    if (field == null) {
      throw new SideExit("reads around its cell past its @Reach", Remedy.WHOLE_LATTICE);
    }
    return field;
  }

  private boolean access(State state, Leaf.Field field, MethodType type, List<Value> arguments) {
    boolean writes = type.returnType() == void.class;
    Class<?> declared = writes ? type.lastParameterType() : type.returnType();
    if (arguments.size() != (field.indexed() ? 1 : 0) + (writes ? 1 : 0)
        || !(declared.isPrimitive() || declared.isEnum())) {
      return false;
    }
    Node index = field.indexed() ? ((Primitive) arguments.getFirst()).node() : graph.constant(0);
    Node length = graph.constant(field.elements().size());
    Elements elements = new Elements(context);
    if (!writes) {
      Value stored =
          elements.lookUp(
              state, index, length, i -> new Primitive(get(state, column(field, i), declared)));
      state.push(decode(((Primitive) stored).node(), declared));
      return true;
    }
    if (!index.isConstant() && field.elements().size() > Members.MAX_ALTERNATIVES) {
      throw new SideExit(
          "writes a long array field at an index that is not a constant", Remedy.CONSTANT_INDEX);
    }
    Value value = arguments.getLast();
    if (declared.isEnum()) {
      value = new Primitive(new Merges(context).ordinal(value, declared, state.when));
    }
    elements.write(state, index, field.elements().size(), field.elements()::get, value);
    if (field.stamp() != null) {
      state.heap.put(field.stamp().column(), new Primitive(graph.context(field.stamp().value())));
    }
    return true;
  }

  /** A raw write may have left any number in an enum's column, for which scalar code throws. */
  private Node get(State state, Column column, Class<?> declared) {
    if (declared.isEnum()) {
      context.enumColumns.put(column, declared.getEnumConstants().length);
    }
    return current(state, column);
  }

  Node isOrdinal(Node stored, Class<?> enumType) {
    return graph.and(
        graph.compare(Op.LE, graph.constant(0), stored),
        graph.compare(Op.LT, stored, graph.constant(enumType.getEnumConstants().length)));
  }

  Value decode(Node stored, Class<?> declared) {
    if (declared.isEnum()) {
      return new Ordinal(stored, declared);
    }
    return new Primitive(declared == boolean.class ? graph.flag(graph.isNonZero(stored)) : stored);
  }

  private static Column column(Leaf.Field field, Node index) {
    return field.elements().get((int) index.longValue());
  }

  private Node current(State state, Object key) {
    return ((Primitive) Objects.requireNonNull(context.heapValue(state, key))).node();
  }
}
