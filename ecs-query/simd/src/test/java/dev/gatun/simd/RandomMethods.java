package dev.gatun.simd;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Writes the source of random systems over the fake view. */
final class RandomMethods {
  private static final List<String> TYPES = List.of("float", "double", "int", "long");

  /** The statements that make, leave or escape from loops. */
  private static final int[] LOOPY_KINDS = {7, 12, 13, 15};

  private final SplittableRandom random;
  private final List<String[]> locals = new ArrayList<>();
  private final List<String> counters = new ArrayList<>();
  private boolean sideEffects;
  private boolean loopy;
  private int names;

  RandomMethods(long seed) {
    random = new SplittableRandom(seed);
  }

  static String wrap(String className, List<String> methods) {
    return """
    import dev.gatun.simd.fake.*;
    public class %s {
      public static java.lang.invoke.MethodHandles.Lookup lookup() {
        return java.lang.invoke.MethodHandles.lookup();
      }
      static final class Shared {
        float f = -1.25f; double d = 1e10; int i = 5; long l = -3; boolean yes = true, no;
        int count = 3;
        final float[] table = {0f, -0f, 7f, Float.NaN};
        final float[] floats = new float[64];
        final double[] doubles = new double[64];
        final byte[] bytes = new byte[64];
        final int[][] jagged = new int[64][];
        final Pair[] pairs = new Pair[64];
        final java.util.List<Pair> list = new java.util.ArrayList<>();
        {
          for (int k = 0; k < 64; k++) {
            floats[k] = 7.5f - k;
            doubles[k] = 1.0 / (k - 9);
            bytes[k] = (byte) (k * 37);
            jagged[k] = java.util.stream.IntStream.rangeClosed(k, k + k %% 3).toArray();
            pairs[k] = new Pair(k * k, -3L << k);
            list.addFirst(pairs[k]);
          }
        }
      }
      static final long[] LONGS = new java.util.Random(1).longs(64).toArray();
      private static int last(int[] values) { return values[values.length - 1]; }
      record Pair(float a, long b) {
        Pair swap() { return new Pair(b, (long) a); }
      }
      private static float half(float a, boolean b) { if (b) { return a; } return a / 2; }
    %s
    }
    """
        .formatted(className, String.join("\n", methods));
  }

  /**
   * Only a method with side effects may throw, or leave rows to scalar code.
   *
   * @param ofLoops whether it spends its length on nested loops, and not on arithmetic
   */
  String method(String name, boolean withSideEffects, boolean ofLoops) {
    sideEffects = withSideEffects;
    loopy = ofLoops;
    String body;
    do {
      locals.clear();
      body = loopy ? block(4, 3) : block(3, 3 + random.nextInt(4));
    } while (!fits(body));
    return "static void %s(Cell c, Shared s, long id, Journal log, Journal.Total sum, Dice dice) %s"
        .formatted(name, body);
  }

  /** Longer methods may pass the compiler's limits. */
  private boolean fits(String body) {
    int loops = body.split("for |while ", -1).length - 1;
    return loops <= 4 && (loopy ? loops >= 2 && body.length() < 700 : body.length() < 1400);
  }

  private String block(int depth, int statements) {
    int outer = locals.size();
    StringBuilder text = new StringBuilder("{\n");
    for (int i = 0; i < statements; i++) {
      text.append(statement(depth)).append('\n');
    }
    locals.subList(outer, locals.size()).clear();
    return text + "}";
  }

  private String nested(int depth) {
    return block(depth - 1, 1 + random.nextInt(2));
  }

  private String statement(int depth) {
    String type = pick(TYPES);
    boolean looping = !counters.isEmpty();
    int kind = random.nextInt(depth > 0 ? 16 : 8);
    if (loopy && random.nextBoolean()) {
      kind = depth > 0 ? LOOPY_KINDS[random.nextInt(LOOPY_KINDS.length)] : 15;
    }
    return switch (kind) {
      case 0, 1 -> "c.%s(%s);".formatted(field(type), value(type, 3));
      case 2 -> {
        String value = value(type, 2);
        locals.add(new String[] {type, "v" + names++});
        yield "%s %s = %s;".formatted(type, locals.getLast()[1], value);
      }
      case 3, 4 -> {
        String name = local(type);
        yield name != null
            ? "%s %s %s;".formatted(name, pick("=", "+=", "*="), value(type, 2))
            : "c.tracked(%s);".formatted(value("float", 2));
      }
      case 5 -> pick("c.b((byte) %s);", "c.s((short) %s);", "c.c((char) %s);").formatted(any(2));
      case 6 ->
          pick("c.on(%s);", "c.kind(%s ? Cell.Kind.BIRD : c.kind());").formatted(condition(2));
      case 7 ->
          looping
              ? "if (%s) %s;".formatted(condition(1), jump())
              : pick("if (%s) return;", "if (%s) sum.note(c.x());").formatted(condition(1));
      case 8, 9 -> "if (%s) %s".formatted(condition(2), nested(depth));
      case 10 -> "if (%s) %s else %s".formatted(condition(2), nested(depth), nested(depth));
      case 11 ->
          random.nextBoolean()
              ? enumSwitch(depth)
              : "switch (%s & 3) { case 0: %s case 1: %s break; default: %s }"
                  .formatted(value("int", 1), nested(depth), nested(depth), nested(depth));
      case 12 -> loop(depth);
      case 13, 14 -> divergentLoop(depth);
      default ->
          sideEffects
              ? "if (c.%s > 60) { %s }".formatted(pick("w(1)", "x()"), sideEffect())
              : "c.w(%s, c.w(0) + %s);".formatted(pick("0", "2", "c.i() & 1"), value("float", 2));
    };
  }

  /** A switch on the ordinal is what the compiler writes for an enum of the same file. */
  private String enumSwitch(int depth) {
    return pick(
            "switch (c.kind()) { case BIRD -> %s case ROCK -> %s case FISH -> %s }",
            "switch (c.kind().ordinal()) { case 2: %s case 0: %s break; case 1: %s break;"
                + " default: c.i(0); }")
        .formatted(nested(depth), nested(depth), nested(depth));
  }

  private String sideEffect() {
    return pick("log.note(c.u());", "s.i++;", "s.floats[c.j() & 63]++;", "s.bytes[0]++;");
  }

  private String jump() {
    return pick("continue", "break", pick("return", pick("continue ", "break ") + pick(counters)));
  }

  private String loop(int depth) {
    String counter = "k" + names++;
    String limit = counters.isEmpty() ? pick("2", "s.count", "s.count - 3", "18") : "s.count";
    return pick(
            "%1$s: for (int %1$s = 0; %1$s < %2$s; %1$s++) %3$s",
            "int %1$s = 0; %1$s: do %3$s while (++%1$s < %2$s);")
        .formatted(counter, limit, body(counter, depth));
  }

  /** The counter ends each of these loops, whatever its body does to the rest of its condition. */
  private String divergentLoop(int depth) {
    String counter = "k" + names++;
    return pick(
            "%1$s: for (int %1$s = 0; %1$s < (%2$s & 7); %1$s++) %4$s",
            "%1$s: for (int %1$s = %2$s & 7; %1$s > 1; %1$s--) %4$s",
            "int %1$s = 0; %1$s: while (%3$s && %1$s++ < 5) %4$s",
            "int %1$s = %2$s & 3; %1$s: do %4$s while (++%1$s < 5 && %3$s);")
        .formatted(
            counter, "(c.j() ^ " + value("int", 1) + ")", condition(0), body(counter, depth));
  }

  /** A loop's label is the name of its counter. */
  private String body(String counter, int depth) {
    counters.add(counter);
    String body = block(depth - 1, 1 + random.nextInt(3));
    counters.removeLast();
    return body;
  }

  private String condition(int most) {
    int depth = loopy ? 0 : most;
    return switch (random.nextInt(depth > 0 ? 9 : 5)) {
      case 0 -> pick("c.on()", "s.yes", "s.no", "c.kind() == Cell.Kind.FISH");
      case 1, 2, 3, 4 -> {
        String left = value(pick(TYPES), depth);
        yield "%s %s %s".formatted(left, pick("<", "<=", ">", ">=", "==", "!="), any(0));
      }
      case 5 -> "!(%s)".formatted(condition(depth - 1));
      default ->
          "((%s) %s (%s))"
              .formatted(
                  condition(depth - 1), pick("&&", "||", "^", "&", "=="), condition(depth - 1));
    };
  }

  private String any(int depth) {
    return value(pick(TYPES), depth);
  }

  private String value(String type, int most) {
    int depth = loopy ? Math.min(most, 1) : most;
    if (depth == 0) {
      return leaf(type);
    }
    String a = value(type, depth - 1);
    return switch (random.nextInt(11)) {
      case 10 -> element(type).formatted(index(depth - 1));
      case 0, 1, 2 -> "(%s %s %s)".formatted(a, pick("+", "-", "*"), value(type, depth - 1));
      case 3 -> "((%s) %s)".formatted(type, any(depth - 1));
      case 4 -> "(%s ? %s : %s)".formatted(condition(depth - 1), a, value(type, depth - 1));
      case 5 -> "Math.%s(%s, %s)".formatted(pick("min", "max"), a, value(type, depth - 1));
      case 6 -> pick("(-(%s))", "Math.abs(%s)").formatted(a);
      default ->
          type.equals("float") || type.equals("double")
              ? real(type, a, depth - 1)
              : whole(type, a, depth - 1);
    };
  }

  private String element(String type) {
    return switch (type) {
      case "float" -> pick("s.floats[%s]", "s.pairs[%s].a()");
      case "double" -> "s.doubles[%s]";
      case "int" -> pick("(+s.bytes[%s])", "last(s.jagged[%s])");
      default -> pick("LONGS[%s]", "s.list.get(%s).b()");
    };
  }

  /** A bad index is rare, so that many rows come before the one that throws. */
  private String index(int depth) {
    String index = "(c.i() + %s)".formatted(value("int", depth));
    return sideEffects && random.nextBoolean()
        ? "(%s * 40503 >>> 8) %% 65 - %s".formatted(index, random.nextInt(2))
        : index + " & 63";
  }

  private String real(String type, String a, int depth) {
    String cast = "((" + type + ") ";
    return switch (random.nextInt(7)) {
      case 0, 1 -> "(%s %s %s)".formatted(a, pick("/", "/", "%"), value(type, depth));
      case 2 -> cast + "Math.%s(%s))".formatted(pick("sqrt", "floor", "ceil"), a);
      case 3 -> "Math.fma(%s, %s, %s)".formatted(a, leaf(type), leaf(type));
      case 4 -> cast + "Math.clamp(%s, -2, 3))".formatted(a);
      case 5 -> cast + "half((float) %s, %s))".formatted(a, condition(0));
      default ->
          cast
              + "(%s ? new Pair((float) %s, c.m()).swap() : new Pair(1, id)).a())"
                  .formatted(condition(0), a);
    };
  }

  private String whole(String type, String a, int depth) {
    return switch (random.nextInt(5)) {
      case 0 -> "(%s %s %s)".formatted(a, pick("&", "|", "^"), value(type, depth));
      case 1, 2 ->
          "(%s %s %s)".formatted(a, pick("<<", ">>", ">>>"), value(pick("int", "long"), depth));
      case 3 -> "(%s %s %s)".formatted(a, pick("/", "%"), pick("1", "-1", "4", "7", "-60", "1024"));
      default -> {
        String divisor = "c." + field(type) + "()";
        String quotient = "%s %s %s".formatted(a, pick("/", "%"), divisor);
        yield sideEffects && random.nextInt(4) == 0
            ? "(" + quotient + ")"
            : "(%s == 0 ? 9 : %s)".formatted(divisor, quotient);
      }
    };
  }

  private String leaf(String type) {
    String name = random.nextInt(3) == 0 ? local(type) : null;
    if (name != null) {
      return name;
    }
    if (random.nextBoolean()) {
      return "c." + field(type) + "()";
    }
    String counter = counters.isEmpty() ? "s.i" : pick(counters);
    return switch (type) {
      case "float" ->
          pick("s.f", "-0f", "0.1f", "Float.NaN", "dice.roll()", "s.table[" + counter + " & 3]");
      case "double" -> pick("s.d", "0.5", "0.1", "Double.NEGATIVE_INFINITY", "((double) c.x())");
      case "int" ->
          pick("(+c.b())", "(+c.s())", "(+c.c())", "33", "-1", "Integer.MIN_VALUE", counter);
      default -> pick("id", "s.l", "65L", "Long.MIN_VALUE", "((long) c.i())");
    };
  }

  private String local(String type) {
    List<String> matching = locals.stream().filter(l -> l[0].equals(type)).map(l -> l[1]).toList();
    return matching.isEmpty() ? null : pick(matching);
  }

  private String field(String type) {
    return switch (type) {
      case "float" -> pick("x", "y", "z", "x", "y", "z", "packed");
      case "double" -> pick("u", "v");
      case "int" -> pick("i", "j");
      default -> pick("m", "n");
    };
  }

  private String pick(String... options) {
    return pick(List.of(options));
  }

  private String pick(List<String> options) {
    return options.get(random.nextInt(options.size()));
  }
}
