package dev.gatun.simd.flow;

import dev.gatun.simd.source.Column;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;

/**
 * Writes integer division in operations that vectors have. By a constant it is a multiplication and
 * a shift, after Granlund and Montgomery. Ints are never widened for that, which would halve the
 * lanes of all that is around them.
 */
final class Division {
  /** Both ends are included. */
  private record Range(long min, long max) {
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

  private final Graph graph;

  /** Also has the bounds of results, which the operations that make them up do not show. */
  private final Map<Node, Range> ranges = new HashMap<>();

  Division(Graph graph) {
    this.graph = graph;
  }

  /** Returns {@code a / by} or {@code a % by}. The divisor is not zero. */
  Node byConstant(Op op, Node a, long by) {
    Type type = a.type();
    Range range = rangeOf(a);
    if (range.min() >= 0 && range.bits() == Integer.SIZE && by > 2 && by < 1 << 30) {
      Node result = ofUnsigned(op, graph.convert(a, Type.INT), by);
      ranges.put(result, new Range(0, op == Op.DIV ? range.max() / by : by - 1));
      return graph.convert(result, type);
    }
    Node quotient = quotient(a, by);
    if (op == Op.DIV) {
      return quotient;
    }
    Node remainder = remainder(a, quotient, graph.constant(type, by));
    long most = Math.abs(by) - 1;
    ranges.put(remainder, new Range(range.min() < 0 ? -most : 0, most));
    return remainder;
  }

  /** Divides ints as doubles, whose rounding is too fine to carry a quotient past an integer. */
  Node ofInts(Op op, Node a, Node b) {
    Node exact = graph.binary(Op.DIV, graph.convert(a, Type.DOUBLE), graph.convert(b, Type.DOUBLE));
    // The one quotient that overflows wraps around, where a cast would stop at the end.
    Node quotient =
        graph.select(
            graph.compare(Op.EQ, b, graph.constant(-1)),
            graph.unary(Op.NEG, a),
            graph.convert(exact, Type.INT));
    return op == Op.DIV ? quotient : remainder(a, quotient, b);
  }

  /** Divides all but the last bit, and then does one step of long division. */
  private Node ofUnsigned(Op op, Node a, long by) {
    Node half = shift(Op.USHR, a, 1);
    Node divisor = graph.constant((int) by);
    Node last = graph.binary(Op.AND, a, graph.constant(1));
    Node rest = graph.binary(Op.ADD, shift(Op.SHL, byConstant(Op.REM, half, by), 1), last);
    Node below = graph.compare(Op.LT, rest, divisor);
    return op == Op.DIV
        ? graph.binary(Op.ADD, shift(Op.SHL, quotient(half, by), 1), graph.flag(graph.not(below)))
        : graph.select(below, rest, graph.binary(Op.SUB, rest, divisor));
  }

  private Node remainder(Node a, Node quotient, Node b) {
    return graph.binary(Op.SUB, a, graph.binary(Op.MUL, quotient, b));
  }

  private Node quotient(Node a, long by) {
    Type type = a.type();
    if (by == Range.of(type).min()) {
      return graph.convert(graph.flag(graph.compare(Op.EQ, a, graph.constant(type, by))), type);
    }
    if (by < 0) {
      return graph.unary(Op.NEG, quotient(a, -by));
    }
    if (by == 1) {
      return a;
    }
    Range range = rangeOf(a);
    Node quotient = byPositive(a, range, by);
    ranges.put(quotient, new Range(range.min() / by, range.max() / by));
    return quotient;
  }

  private Node byPositive(Node a, Range range, long by) {
    Type type = a.type();
    int log = Long.SIZE - Long.numberOfLeadingZeros(by - 1);
    Node sign = range.min() < 0 ? shift(Op.SHR, a, -1) : null;
    if (Long.bitCount(by) == 1) {
      // A shift rounds down; the bias makes it round towards zero.
      Node biased =
          sign == null
              ? a
              : graph.binary(Op.ADD, a, graph.binary(Op.AND, sign, graph.constant(type, by - 1)));
      return shift(Op.SHR, biased, log);
    }
    int bits = Math.max(range.bits(), log);
    int size = type.isWide() ? Long.SIZE : Integer.SIZE;
    Node floor;
    if (2 * bits + 1 < size) {
      Node product = graph.binary(Op.MUL, a, graph.constant(type, reciprocal(by, bits + log)));
      floor = shift(sign == null ? Op.USHR : Op.SHR, product, bits + log);
    } else {
      // The factor has no room for a sign, so it is read as too little, which adding a makes up
      // for.
      Node factor = graph.constant(type, reciprocal(by, size - 1 + log));
      Node high = highProduct(a, factor.longValue(), size / 2);
      floor = shift(Op.SHR, graph.binary(Op.ADD, high, a), log - 1);
    }
    return sign == null ? floor : graph.binary(Op.SUB, floor, sign);
  }

  /** Returns the low 64 bits of the least integer above 2^power / by. */
  private static long reciprocal(long by, int power) {
    return BigInteger.ONE.shiftLeft(power).divide(BigInteger.valueOf(by)).longValue() + 1;
  }

  /** Returns the upper half of a signed product, from halves of so many bits. */
  private Node highProduct(Node a, long factor, int half) {
    Type type = a.type();
    Node mask = graph.constant(type, (1L << half) - 1);
    Node low = graph.binary(Op.AND, a, mask);
    Node high = shift(Op.SHR, a, half);
    Node factorLow = graph.constant(type, factor & mask.longValue());
    Node factorHigh = graph.constant(type, factor >> half);
    Node carry = shift(Op.USHR, graph.binary(Op.MUL, low, factorLow), half);
    Node first = graph.binary(Op.ADD, graph.binary(Op.MUL, high, factorLow), carry);
    Node second =
        graph.binary(
            Op.ADD, graph.binary(Op.MUL, low, factorHigh), graph.binary(Op.AND, first, mask));
    Node carries = graph.binary(Op.ADD, shift(Op.SHR, first, half), shift(Op.SHR, second, half));
    return graph.binary(Op.ADD, graph.binary(Op.MUL, high, factorHigh), carries);
  }

  private Node shift(Op op, Node a, int count) {
    return graph.binary(op, a, graph.constant(count));
  }

  /** Bounds an integer node, since a small dividend needs no wide multiplication. */
  private Range rangeOf(Node node) {
    Range range = ranges.get(node);
    if (range == null) {
      Range all = Range.of(node.type());
      range = derive(node, all);
      range = range.min() < all.min() || range.max() > all.max() ? all : range;
      ranges.put(node, range);
    }
    return range;
  }

  /** Returns the bounds that the result would have if it could not overflow. */
  private Range derive(Node node, Range all) {
    return switch (node.op()) {
      case CONSTANT -> new Range(node.longValue(), node.longValue());
      case LOAD -> ofCarrier(node.payload(Column.class).carrier(), all);
      case CONVERT -> node.input(0).type().isFloating() ? all : rangeOf(node.input(0));
      case SELECT, MIN, MAX -> {
        Range a = rangeOf(node.inputs().get(node.inputs().size() - 2));
        Range b = rangeOf(node.inputs().getLast());
        yield new Range(Math.min(a.min(), b.min()), Math.max(a.max(), b.max()));
      }
      case AND -> {
        Range a = rangeOf(node.input(0));
        Range b = rangeOf(node.input(1));
        long max = Math.min(a.min() < 0 ? all.max() : a.max(), b.min() < 0 ? all.max() : b.max());
        yield a.min() < 0 && b.min() < 0 ? all : new Range(0, max);
      }
      case SHR, USHR -> node.input(1).isConstant() ? shifted(node, all) : all;
      case ADD, SUB, MUL ->
          arithmetic(node.op(), rangeOf(node.input(0)), rangeOf(node.input(1)), all);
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
    Range a = rangeOf(node.input(0));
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
