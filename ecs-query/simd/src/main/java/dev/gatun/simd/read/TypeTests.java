package dev.gatun.simd.read;

import dev.gatun.simd.flow.Graph;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.flow.Remedy;
import dev.gatun.simd.read.Value.Fresh;
import dev.gatun.simd.read.Value.Frozen;
import dev.gatun.simd.read.Value.Opaque;
import dev.gatun.simd.read.Value.Ordinal;
import dev.gatun.simd.read.Value.Shared;
import dev.gatun.simd.read.Value.Sink;
import dev.gatun.simd.read.Value.Viewed;
import org.jspecify.annotations.Nullable;

/** Casts, {@code instanceof} and comparisons of references. */
final class TypeTests {
  private final ReadContext context;
  private final Graph graph;

  TypeTests(ReadContext context) {
    this.context = context;
    graph = context.graph;
  }

  /** Returns the class of a value, or an enum's declaring class, if that is certain. */
  static @Nullable Class<?> exactType(Value value) {
    return switch (value) {
      case Fresh fresh -> fresh.type();
      case Frozen frozen -> frozen.type();
      case Ordinal ordinal -> ordinal.type();
      case Viewed viewed -> viewed.view().type();
      default -> null;
    };
  }

  Node isInstance(Value value, Class<?> type) {
    if (value instanceof Shared shared) {
      return context.scalars.isInstance(shared.node(), type);
    }
    Class<?> exact = exactType(value);
    if (exact != null && type.isAssignableFrom(exact)) {
      return graph.bool(true);
    }
    if ((value instanceof Fresh || value instanceof Frozen) && !context.standIns.contains(exact)) {
      return graph.bool(false);
    }
    throw SideExit.at(value, "tests the class");
  }

  Value cast(State state, Value value, Class<?> type) {
    context.require(state.when, graph.or(isInstance(value, type), isNull(value)));
    return value instanceof Shared shared && !type.isAssignableFrom(shared.type())
        ? new Shared(shared.node(), type)
        : value;
  }

  Node isNull(Value value) {
    if (value instanceof Opaque) {
      throw SideExit.at(value, "tests the presence");
    }
    return value instanceof Shared shared
        ? graph.compare(Op.EQ, shared.node(), graph.reference(null))
        : graph.bool(false);
  }

  Node isSame(State state, Value a, Value b) {
    if (a.isNull() || b.isNull()) {
      return isNull(a.isNull() ? b : a);
    }
    if (a instanceof Shared x && b instanceof Shared y) {
      return graph.compare(Op.EQ, x.node(), y.node());
    }
    Class<?> type = exactType(a instanceof Ordinal ? a : b);
    if (type != null && type.isEnum() && isOf(a, type) && isOf(b, type)) {
      Merges merges = new Merges(context);
      return graph.compare(
          Op.EQ, merges.ordinal(a, type, state.when), merges.ordinal(b, type, state.when));
    }
    if ((a instanceof Fresh && hasIdentity(b)) || (b instanceof Fresh && hasIdentity(a))) {
      return graph.bool(a.equals(b));
    }
    throw new SideExit("compares objects by identity", Remedy.FIELDS);
  }

  private static boolean isOf(Value value, Class<?> enumType) {
    return value instanceof Shared || exactType(value) == enumType;
  }

  private static boolean hasIdentity(Value value) {
    return value instanceof Fresh
        || value instanceof Shared
        || value instanceof Viewed
        || value instanceof Sink;
  }
}
