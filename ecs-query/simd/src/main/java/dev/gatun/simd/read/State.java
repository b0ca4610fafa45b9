package dev.gatun.simd.read;

import dev.gatun.simd.flow.Node;
import dev.gatun.simd.read.Conditions.Condition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The machine's state at one instruction, for the rows that reach it. */
final class State {
  /** The heap key of a field or element of a fresh object. */
  record Member(int object, Object name) {}

  /** The heap key of a view's per-row counter. That of a lookup is one once it has moved. */
  record Counter(Node view) {}

  /** The heap key of where a lookup is. */
  record Address(Node view) {}

  Condition when;
  final Map<Integer, Value> locals = new LinkedHashMap<>();
  final List<Value> stack = new ArrayList<>();

  /**
   * Members, counters, addresses and columns. All but members are absent until they are written.
   */
  Map<Object, Value> heap;

  State(Condition when, Map<Object, Value> heap) {
    this.when = when;
    this.heap = heap;
  }

  State copy(Condition narrowed) {
    State copy = new State(narrowed, new LinkedHashMap<>(heap));
    copy.locals.putAll(locals);
    copy.stack.addAll(stack);
    return copy;
  }

  void push(Value value) {
    stack.add(value);
  }

  void push(Node node) {
    stack.add(new Value.Primitive(node));
  }

  Value pop() {
    return stack.removeLast();
  }

  Node popNode() {
    return ((Value.Primitive) pop()).node();
  }

  /** Removes operands, and returns them in the order they were pushed. */
  List<Value> pop(int count) {
    List<Value> top = stack.subList(stack.size() - count, stack.size());
    List<Value> values = List.copyOf(top);
    top.clear();
    return values;
  }

  Value local(int local) {
    return Objects.requireNonNull(locals.get(local));
  }
}
