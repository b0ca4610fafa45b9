package dev.gatun.simd.flow;

import dev.gatun.simd.source.Column;
import java.lang.invoke.MethodHandle;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes nodes, sharing equal ones. It simplifies only where every bit of the result stays the same,
 * so floating-point arithmetic is never reassociated or fused.
 */
public final class Graph {
  private static final int MAX_CHOICES = 64;

  /** A division takes some 20 nodes, which must not carry a long method past the limit. */
  private static final int MAX_NODES_TO_EXPAND = 600;

  private record Key(Op op, Type type, List<Node> inputs, @Nullable Object payload) {}

  private final Map<Key, Node> nodes = new HashMap<>();
  private final IdentityHashMap<@Nullable Object, Node> references = new IdentityHashMap<>();

  /** For selections among constants alone, how many constants there are. */
  private final Map<Node, Integer> choices = new HashMap<>();

  private final Division division = new Division(this);

  public Node constant(Number value) {
    Type type =
        switch (value) {
          case Long _ -> Type.LONG;
          case Float _ -> Type.FLOAT;
          case Double _ -> Type.DOUBLE;
          default -> Type.INT;
        };
    return node(Op.CONSTANT, type, cast(value, type));
  }

  public Node constant(Type type, Number value) {
    return constant(cast(value, type));
  }

  public Node bool(boolean value) {
    return node(Op.CONSTANT, Type.BOOL, value);
  }

  public Node reference(@Nullable Object value) {
    return references.computeIfAbsent(
        value, _ -> new Node(Op.CONSTANT, Type.REF, List.of(), value, true));
  }

  public Node argument(int index) {
    return node(Op.ARGUMENT, Type.REF, index);
  }

  public Node context(MethodHandle handle) {
    return node(Op.CONTEXT, Type.of(handle.type().returnType()), handle);
  }

  public Node read(ScalarRead read, Node... inputs) {
    Class<?> result = read.handle().type().returnType();
    return node(Op.READ, result == boolean.class ? Type.BOOL : Type.of(result), read, inputs);
  }

  public Node batch(Batch batch, List<Node> inputs) {
    return node(Op.BATCH, Type.BOOL, batch, inputs, false);
  }

  /** Returns a result of a batch. A reference is one for all rows. */
  public Node result(Node batch, int parameter) {
    Type type = batch.payload(Batch.class).parameters().get(parameter).type();
    return node(Op.RESULT, type, parameter, List.of(batch), type == Type.REF);
  }

  public Node any(Node condition) {
    return condition.isUniform()
        ? condition
        : node(Op.ANY, Type.BOOL, null, List.of(condition), true);
  }

  public Node load(Column column) {
    return node(Op.LOAD, Type.of(column.carrier()), column);
  }

  public Node unknown(Type type, Refusal reason) {
    return new Node(Op.UNKNOWN, type, List.of(), reason, false);
  }

  public Node binary(Op op, Node a, Node b) {
    Type type = a.type();
    if (type.isFloating()) {
      return node(op, type, null, a, b);
    }
    if (op == Op.DIV || op == Op.REM) {
      return divide(op, a, b);
    }
    if (a.isConstant() && b.isConstant()) {
      return constant(fold(op, type, a.longValue(), b.longValue()));
    }
    if ((op == Op.AND || op == Op.OR || op == Op.XOR) && isFlag(a) && isFlag(b)) {
      Node x = isNonZero(a);
      Node y = isNonZero(b);
      return flag(op == Op.AND ? and(x, y) : op == Op.OR ? or(x, y) : select(x, not(y), y));
    }
    return node(op, type, null, a, b);
  }

  private Node divide(Op op, Node a, Node b) {
    Type type = a.type();
    Node divisor = select(isNonZero(b), b, constant(type, 1));
    if (a.isConstant() && divisor.isConstant()) {
      return constant(fold(op, type, a.longValue(), divisor.longValue()));
    }
    if (a.isUniform() && divisor.isUniform()) {
      return node(op, type, null, a, divisor);
    }
    boolean shifts = divisor.isConstant() && Long.bitCount(divisor.longValue()) == 1;
    if (!shifts && nodes.size() > MAX_NODES_TO_EXPAND) {
      return node(op, type, null, a, divisor);
    }
    if (divisor.isConstant()) {
      return division.byConstant(op, a, divisor.longValue());
    }
    return type == Type.INT ? division.ofInts(op, a, divisor) : node(op, type, null, a, divisor);
  }

  public Node unary(Op op, Node a) {
    Type type = a.type();
    if (!type.isFloating() && op == Op.NEG) {
      return binary(Op.SUB, constant(type, 0), a);
    }
    if (type == Type.LONG && op == Op.ABS) {
      return binary(Op.MAX, a, unary(Op.NEG, a));
    }
    if (op != Op.SQRT && isWidenedFloat(a)) {
      return convert(unary(op, a.input(0)), Type.DOUBLE);
    }
    return node(op, type, null, a);
  }

  /** Returns {@code Math.floor}, for which the Vector API has no operation. */
  public Node floor(Node a) {
    if (isWidenedFloat(a)) {
      return convert(floor(a.input(0)), Type.DOUBLE);
    }
    Type type = a.type();
    Type raw = type.isWide() ? Type.LONG : Type.INT;
    // From here on every value is an integer, so adding it rounds.
    Node whole = constant(type, type.isWide() ? 0x1p52 : 0x1p23);
    Node magnitude = unary(Op.ABS, a);
    Node rounded = binary(Op.SUB, binary(Op.ADD, magnitude, whole), whole);
    Node sign = binary(Op.XOR, bits(a, raw), bits(magnitude, raw));
    Node nearest = bits(binary(Op.OR, bits(rounded, raw), sign), type);
    Node below = binary(Op.SUB, nearest, constant(type, 1));
    Node floor = select(compare(Op.LT, a, nearest), below, nearest);
    return select(compare(Op.LT, magnitude, whole), floor, a);
  }

  public Node fma(Node a, Node b, Node c) {
    return node(Op.FMA, a.type(), null, a, b, c);
  }

  public Node convert(Node a, Type to) {
    if (a.type() == to) {
      return a;
    }
    if (a.isConstant()) {
      return constant(to, a.payload(Number.class));
    }
    if (isWidenedFloat(a) || (a.op() == Op.CONVERT && isIntAsLong(a))) {
      return convert(a.input(0), to);
    }
    if (to == Type.INT && a.op() == Op.AND && a.input(1).is(0xffff_ffffL)) {
      return convert(a.input(0), to);
    }
    // A double has more than twice a float's digits, so rounding a root twice does no harm.
    if (to == Type.FLOAT && a.op() == Op.SQRT && isWidenedFloat(a.input(0))) {
      return unary(Op.SQRT, a.input(0).input(0));
    }
    return node(Op.CONVERT, to, null, a);
  }

  public Node bits(Node a, Type to) {
    return node(Op.BITS, to, null, a);
  }

  /** Returns {@code a < b}, {@code a <= b} or {@code a == b}. */
  public Node compare(Op op, Node a, Node b) {
    Type type = a.type();
    if (a.isConstant() && b.isConstant()) {
      return bool(type == Type.REF ? a.equals(b) : holds(op, a, b));
    }
    if (!type.isFloating() && a.equals(b)) {
      return bool(op != Op.LT);
    }
    if (!type.isFloating() && op == Op.LE) {
      return not(compare(Op.LT, b, a));
    }
    if (choices.containsKey(a) && b.isConstant()) {
      return select(a.input(0), compare(op, a.input(1), b), compare(op, a.input(2), b));
    }
    if (choices.containsKey(b) && a.isConstant()) {
      return select(b.input(0), compare(op, a, b.input(1)), compare(op, a, b.input(2)));
    }
    if (fitsFloat(a) && fitsFloat(b)) {
      return compare(op, convert(a, Type.FLOAT), convert(b, Type.FLOAT));
    }
    return node(op, Type.BOOL, null, a, b);
  }

  public Node isNonZero(Node a) {
    return not(compare(Op.EQ, a, constant(a.type(), 0)));
  }

  /** Returns a condition as Java stores it: the int one or zero. */
  public Node flag(Node condition) {
    return select(condition, constant(1), constant(0));
  }

  public Node not(Node a) {
    if (a.isConstant()) {
      return bool(a.is(false));
    }
    return a.op() == Op.NOT ? a.input(0) : node(Op.NOT, Type.BOOL, null, a);
  }

  public Node and(Node a, Node b) {
    return logic(Op.AND, true, a, b);
  }

  public Node or(Node a, Node b) {
    return logic(Op.OR, false, a, b);
  }

  private Node logic(Op op, boolean identity, Node a, Node b) {
    if (a.is(identity) || b.is(!identity) || a.equals(b)) {
      return b;
    }
    return b.is(identity) || a.is(!identity) ? a : node(op, Type.BOOL, null, a, b);
  }

  public Node select(Node condition, Node a, Node b) {
    if (condition.isConstant() || a.equals(b)) {
      return condition.is(true) ? a : b;
    }
    if (a.type() == Type.BOOL) {
      if (a.is(true) || b.is(true)) {
        return a.is(true) ? or(condition, b) : or(not(condition), a);
      }
      return or(and(condition, a), and(not(condition), b));
    }
    if (condition.op() == Op.NOT) {
      return select(condition.input(0), b, a);
    }
    Node selection = node(Op.SELECT, a.type(), null, condition, a, b);
    int count = choiceCount(a) + choiceCount(b);
    if (count <= MAX_CHOICES) {
      choices.put(selection, count);
    }
    return selection;
  }

  private int choiceCount(Node a) {
    return a.isConstant() ? 1 : choices.getOrDefault(a, MAX_CHOICES);
  }

  /** Computing on constants lets loops unroll and dead branches vanish. */
  private static Number fold(Op op, Type type, long a, long b) {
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
    return cast(result, type);
  }

  private static Number cast(Number value, Type to) {
    return switch (to) {
      case INT -> Integer.valueOf(value.intValue());
      case LONG -> Long.valueOf(value.longValue());
      case FLOAT -> Float.valueOf(value.floatValue());
      case DOUBLE -> Double.valueOf(value.doubleValue());
      case BOOL, REF -> throw new IllegalArgumentException(to.name());
    };
  }

  private static boolean holds(Op op, Node left, Node right) {
    if (left.type().isFloating()) {
      double a = left.payload(Number.class).doubleValue();
      double b = right.payload(Number.class).doubleValue();
      return op == Op.LT ? a < b : op == Op.LE ? a <= b : a == b;
    }
    long a = left.longValue();
    long b = right.longValue();
    return op == Op.LT ? a < b : op == Op.LE ? a <= b : a == b;
  }

  private static boolean isFlag(Node a) {
    return isBit(a) || (a.op() == Op.SELECT && isBit(a.input(1)) && isBit(a.input(2)));
  }

  private static boolean isBit(Node a) {
    return a.is(0) || a.is(1);
  }

  private static boolean isIntAsLong(Node conversion) {
    return conversion.type() == Type.LONG && conversion.input(0).type() == Type.INT;
  }

  private static boolean isWidenedFloat(Node a) {
    return a.op() == Op.CONVERT && a.type() == Type.DOUBLE && a.input(0).type() == Type.FLOAT;
  }

  private static boolean fitsFloat(Node a) {
    if (a.isConstant() && a.type() == Type.DOUBLE) {
      double value = a.payload(Double.class);
      return (float) value == value;
    }
    return isWidenedFloat(a);
  }

  private Node node(Op op, Type type, @Nullable Object payload, Node... inputs) {
    List<Node> list = List.of(inputs);
    boolean uniform = op != Op.LOAD && list.stream().allMatch(Node::isUniform);
    return node(op, type, payload, list, uniform);
  }

  private Node node(Op op, Type type, @Nullable Object payload, List<Node> list, boolean uniform) {
    return nodes.computeIfAbsent(
        new Key(op, type, list, payload), _ -> new Node(op, type, list, payload, uniform));
  }
}
