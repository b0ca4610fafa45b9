package dev.gatun.simd.flow;

import dev.gatun.simd.source.Column;
import java.util.HashMap;
import java.util.Map;

/** Bounds the values of integer nodes, since a small dividend needs no wide multiplication. */
final class Ranges {
  /** Both ends are included. */
  record Range(long min, long max) {
    static Range of(Type type) {
      return type == Type.INT
          ? new Range(Integer.MIN_VALUE, Integer.MAX_VALUE)
          : new Range(Long.MIN_VALUE, Long.MAX_VALUE);
    }

    /** Returns the least n for which all values are from -2^n up to 2^n. */
    int bits() {
      return Long.SIZE - Long.numberOfLeadingZeros((min ^ (min >> 63)) | (max ^ (max >> 63)));
    }
  }

  private final Map<Node, Range> known = new HashMap<>();

  Range of(Node node) {
    Range range = known.get(node);
    if (range == null) {
      Range all = Range.of(node.type());
      range = derive(node, all);
      range = range.min() < all.min() || range.max() > all.max() ? all : range;
      known.put(node, range);
    }
    return range;
  }

  /** Notes what the operations that make up a node do not show. */
  void assume(Node node, Range range) {
    known.put(node, range);
  }

  /** Returns the bounds that the result would have if it could not overflow. */
  private Range derive(Node node, Range all) {
    return switch (node.op()) {
      case CONSTANT -> new Range(node.longValue(), node.longValue());
      case LOAD -> ofCarrier(node.payload(Column.class).carrier(), all);
      case CONVERT -> node.input(0).type().isFloating() ? all : of(node.input(0));
      case SELECT, MIN, MAX -> {
        Range a = of(node.inputs().get(node.inputs().size() - 2));
        Range b = of(node.inputs().getLast());
        yield new Range(Math.min(a.min(), b.min()), Math.max(a.max(), b.max()));
      }
      case AND -> {
        Range a = of(node.input(0));
        Range b = of(node.input(1));
        long max = Math.min(a.min() < 0 ? all.max() : a.max(), b.min() < 0 ? all.max() : b.max());
        yield a.min() < 0 && b.min() < 0 ? all : new Range(0, max);
      }
      case SHR, USHR -> node.input(1).isConstant() ? shifted(node, all) : all;
      case ADD, SUB, MUL -> arithmetic(node.op(), of(node.input(0)), of(node.input(1)), all);
      default -> all;
    };
  }

  private static Range ofCarrier(Class<?> carrier, Range all) {
    if (carrier == byte.class) {
      return new Range(Byte.MIN_VALUE, Byte.MAX_VALUE);
    }
    if (carrier == short.class) {
      return new Range(Short.MIN_VALUE, Short.MAX_VALUE);
    }
    return carrier == char.class ? new Range(0, Character.MAX_VALUE) : all;
  }

  private Range shifted(Node node, Range all) {
    int count = (int) node.input(1).longValue() & all.bits();
    Range a = of(node.input(0));
    return node.op() == Op.SHR || a.min() >= 0 || count == 0
        ? new Range(a.min() >> count, a.max() >> count)
        : new Range(0, all.max() >> (count - 1));
  }

  private static Range arithmetic(Op op, Range a, Range b, Range all) {
    if (a.bits() + b.bits() >= Long.SIZE - 2) {
      return all;
    }
    long bound = 1L << (a.bits() + b.bits());
    return switch (op) {
      case ADD -> new Range(a.min() + b.min(), a.max() + b.max());
      case SUB -> new Range(a.min() - b.max(), a.max() - b.min());
      default ->
          a.min() >= 0 && b.min() >= 0
              ? new Range(a.min() * b.min(), a.max() * b.max())
              : new Range(-bound, bound);
    };
  }
}
