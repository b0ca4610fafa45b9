package dev.gatun.simd.flow;

/** Computes operations on constants, which lets loops unroll and dead branches vanish. */
final class Folding {
  private Folding() {}

  static Number integers(Op op, Type type, long a, long b) {
    int count = (int) b & (type == Type.INT ? 31 : 63);
    long result =
        switch (op) {
          case ADD -> a + b;
          case SUB -> a - b;
          case MUL -> a * b;
          case DIV -> a / b;
          case REM -> a % b;
          case MIN -> Math.min(a, b);
          case MAX -> Math.max(a, b);
          case AND -> a & b;
          case OR -> a | b;
          case XOR -> a ^ b;
          case SHL -> a << count;
          case SHR -> a >> count;
          case USHR -> (type == Type.INT ? a & 0xffff_ffffL : a) >>> count;
          default -> throw new IllegalArgumentException(op.name());
        };
    return convert(result, type);
  }

  static Number convert(Number value, Type to) {
    return switch (to) {
      case INT -> Integer.valueOf(value.intValue());
      case LONG -> Long.valueOf(value.longValue());
      case FLOAT -> Float.valueOf(value.floatValue());
      case DOUBLE -> Double.valueOf(value.doubleValue());
      case BOOL, REF -> throw new IllegalArgumentException(to.name());
    };
  }

  static boolean compare(Op op, Node left, Node right) {
    if (left.type().isFloating()) {
      double a = left.payload(Number.class).doubleValue();
      double b = right.payload(Number.class).doubleValue();
      return op == Op.LT ? a < b : op == Op.LE ? a <= b : a == b;
    }
    long a = left.longValue();
    long b = right.longValue();
    return op == Op.LT ? a < b : op == Op.LE ? a <= b : a == b;
  }
}
