package dev.gatun.simd.read;

import dev.gatun.simd.fetch.SpeculativeReads;
import dev.gatun.simd.flow.Graph;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.read.Conditions.Condition;
import dev.gatun.simd.read.Value.Frozen;
import dev.gatun.simd.read.Value.Opaque;
import dev.gatun.simd.read.Value.Ordinal;
import dev.gatun.simd.read.Value.Primitive;
import dev.gatun.simd.read.Value.Shared;
import java.lang.reflect.Field;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Joins paths, selecting between their values. */
final class Merges {

  private final ReadContext context;
  private final Graph graph;

  Merges(ReadContext context) {
    this.context = context;
    graph = context.graph;
  }

  State join(State a, State b) {
    Conditions conditions = context.conditions;
    Condition either = conditions.or(a.when, b.when);
    Node first = conditions.node(conditions.assuming(a.when, either));
    State joined = new State(either, new LinkedHashMap<>());
    a.locals.forEach((local, value) -> {
      Value other = b.locals.get(local);
      if (other != null) {
        joined.locals.put(local, select(first, value, a.when, other, b.when));
      }
    });
    for (int i = 0; i < a.stack.size(); i++) {
      joined.push(select(first, a.stack.get(i), a.when, b.stack.get(i), b.when));
    }
    for (Object key : heapKeys(a, b)) {
      Value x = context.heapValue(a, key);
      Value y = context.heapValue(b, key);
      joined.heap.put(
          key,
          x == null || y == null
              ? Objects.requireNonNullElse(x, y)
              : select(first, x, a.when, y, b.when));
    }
    return joined;
  }

  static Set<Object> heapKeys(State a, State b) {
    Set<Object> keys = new LinkedHashSet<>(a.heap.keySet());
    keys.addAll(b.heap.keySet());
    return keys;
  }

  /** Returns {@code first ? a : b}, given the paths on which each of them is valid. */
  Value select(Node first, Value a, Condition pathA, Value b, Condition pathB) {
    if (a.equals(b)) {
      return a;
    }
    if (a instanceof Primitive(Node x) && b instanceof Primitive(Node y)) {
      return x.type() == y.type()
          ? new Primitive(context.conditions.select(first, x, y))
          : Opaque.UNSETTLED;
    }
    if (a instanceof Shared x && b instanceof Shared y && first.isUniform()) {
      return new Shared(graph.select(first, x.node(), y.node()), x.isNull() ? y.type() : x.type());
    }
    Class<?> type = commonType(a, b);
    if (type == null) {
      return Opaque.UNSETTLED;
    }
    try {
      if (type.isEnum()) {
        Node x = ordinal(a, type, pathA);
        return new Ordinal(context.conditions.select(first, x, ordinal(b, type, pathB)), type);
      }
      Map<Field, Value> x = fields(a, type, pathA);
      Map<Field, Value> y = fields(b, type, pathB);
      Map<Field, Value> chosen = new LinkedHashMap<>();
      x.forEach((field, value) ->
          chosen.put(
              field, select(first, value, pathA, Objects.requireNonNull(y.get(field)), pathB)));
      return new Frozen(type, chosen);
    } catch (SideExit unreadable) {
      return Opaque.UNSETTLED;
    }
  }

  /** Returns the enum or immutable class of which both are values, if there is one. */
  static @Nullable Class<?> commonType(Value a, Value b) {
    Class<?> type = valueType(a);
    if (type == null || type != valueType(b)) {
      return null;
    }
    // Opening two shared objects could follow a chain of references with no end.
    boolean bounded = a instanceof Frozen || b instanceof Frozen || Members.isFlat(type);
    return type.isEnum() || (Members.isImmutable(type) && bounded) ? type : null;
  }

  private static @Nullable Class<?> valueType(Value value) {
    return switch (value) {
      case Shared shared when !shared.isNull() -> shared.type();
      case Ordinal ordinal -> ordinal.type();
      case Frozen frozen -> frozen.type();
      default -> null;
    };
  }

  Node ordinal(Value value, Class<?> type, Condition path) {
    if (value instanceof Ordinal ordinal) {
      return ordinal.node();
    }
    if (!(value instanceof Shared shared)) {
      throw SideExit.at(value, "takes the ordinal");
    }
    Node node = shared.node();
    context.require(path, context.scalars.isInstance(node, type));
    return node.isConstant()
        ? graph.constant(SpeculativeReads.ordinal(node.payload(Object.class)))
        : context.scalars.speculate("ordinal", false, node);
  }

  /** Returns the fields of an immutable object. */
  Map<Field, Value> fields(Value value, Class<?> type, Condition path) {
    if (value instanceof Frozen frozen) {
      return frozen.fields();
    }
    Node node = ((Shared) value).node();
    Map<Field, Value> fields = new LinkedHashMap<>();
    for (Field field : Members.instanceFields(type)) {
      fields.put(
          field, Members.wrap(graph, context.scalars.get(field, false, node), field.getType()));
    }
    context.require(
        path, context.scalars.speculate("isExactly", false, graph.reference(type), node));
    return fields;
  }
}
