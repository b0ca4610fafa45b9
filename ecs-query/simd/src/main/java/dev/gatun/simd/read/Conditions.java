package dev.gatun.simd.read;

import static dev.gatun.simd.read.Conditions.Condition.ALWAYS;
import static dev.gatun.simd.read.Conditions.Condition.NEVER;

import dev.gatun.simd.flow.Graph;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.flow.Refusal;
import dev.gatun.simd.flow.Remedy;
import dev.gatun.simd.flow.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Boolean algebra on {@link Condition}s, and their translation to and from dataflow nodes. */
final class Conditions {
  private static final int MAX_RESULTS = 200_000;
  private static final int MAX_TESTS = 2_000;

  /**
   * A node of a binary decision diagram over comparisons. Equivalent conditions are one object, so
   * the two sides of an {@code if} join to exactly the condition that led to it.
   */
  static final class Condition {
    static final Condition ALWAYS = new Condition(Integer.MAX_VALUE, null, null, null);
    static final Condition NEVER = new Condition(Integer.MAX_VALUE, null, null, null);

    /** The place of the test in the order of all tests. */
    final int rank;

    final Condition ifTrue;
    final Condition ifFalse;
    final boolean uniform;
    private final @Nullable Node test;

    Condition(
        int rank, @Nullable Node test, @Nullable Condition ifTrue, @Nullable Condition ifFalse) {
      this.rank = rank;
      this.test = test;
      this.ifTrue = ifTrue == null ? this : ifTrue;
      this.ifFalse = ifFalse == null ? this : ifFalse;
      uniform = test == null || (test.isUniform() && this.ifTrue.uniform && this.ifFalse.uniform);
    }

    Node test() {
      return Objects.requireNonNull(test);
    }

    boolean isConstant() {
      return test == null;
    }

    boolean isNever() {
      return equals(NEVER);
    }

    Condition given(int testRank, boolean outcome) {
      return rank != testRank ? this : outcome ? ifTrue : ifFalse;
    }
  }

  private final Graph graph;
  private final List<Node> tests = new ArrayList<>();
  private final Map<List<Object>, Condition> results = new HashMap<>();
  private final Map<Condition, Node> nodes = new HashMap<>();

  /** For each value, how many constants it is compared with. */
  private final Map<Node, Integer> cases = new HashMap<>();

  Conditions(Graph graph) {
    this.graph = graph;
  }

  Condition of(Node node) {
    return remember(
        List.of(node),
        () ->
            switch (node.op()) {
              case CONSTANT -> node.is(true) ? ALWAYS : NEVER;
              case NOT -> not(of(node.input(0)));
              case AND -> and(of(node.input(0)), of(node.input(1)));
              case OR -> or(of(node.input(0)), of(node.input(1)));
              default -> {
                tests.add(node);
                if (isCase(node)) {
                  cases.merge(node.input(0), 1, Integer::sum);
                }
                yield branch(tests.size() - 1, ALWAYS, NEVER);
              }
            });
  }

  Node node(Condition condition) {
    if (condition.isConstant()) {
      return graph.bool(!condition.isNever());
    }
    Node node = nodes.get(condition);
    if (node == null) {
      node = graph.select(condition.test(), node(condition.ifTrue), node(condition.ifFalse));
      nodes.put(condition, node);
    }
    return node;
  }

  /**
   * Returns a node that joins each of a run of alternatives to those before it. A plain {@link
   * #node} joins them from the last, and so keeps all of them until then.
   */
  Node accumulated(Condition condition) {
    return accumulated(condition, new HashMap<>());
  }

  private Node accumulated(Condition condition, Map<Condition, Node> done) {
    Node any = done.get(condition);
    if (any != null) {
      return any;
    }
    any = graph.bool(false);
    Condition rest = condition;
    while (!rest.isConstant() && (rest.ifTrue.equals(ALWAYS) || rest.ifFalse.equals(ALWAYS))) {
      boolean holds = rest.ifTrue.equals(ALWAYS);
      any = graph.select(any, graph.bool(true), holds ? rest.test() : graph.not(rest.test()));
      rest = holds ? rest.ifFalse : rest.ifTrue;
    }
    Node others =
        rest.isConstant()
            ? node(rest)
            : graph.select(
                rest.test(), accumulated(rest.ifTrue, done), accumulated(rest.ifFalse, done));
    any = graph.select(any, graph.bool(true), others);
    done.put(condition, any);
    return any;
  }

  /**
   * Returns {@code test ? a : b}. Where several paths keep one value, it is selected once for all
   * of them, by a condition that is mostly much simpler than each of theirs.
   */
  Node select(Node test, Node a, Node b) {
    if (a.op() == Op.SELECT && a.inputs().lastIndexOf(b) > 0) {
      return select(graph.not(test), b, a);
    }
    if (b.op() != Op.SELECT || b.inputs().lastIndexOf(a) <= 0) {
      return graph.select(test, a, b);
    }
    boolean first = b.input(1).equals(a);
    Condition either = or(of(test), first ? of(b.input(0)) : not(of(b.input(0))));
    return graph.select(node(either), a, b.input(first ? 2 : 1));
  }

  Condition not(Condition a) {
    return choose(a, NEVER, ALWAYS);
  }

  Condition and(Condition a, Condition b) {
    return choose(a, b, NEVER);
  }

  Condition or(Condition a, Condition b) {
    return choose(a, ALWAYS, b);
  }

  /** Returns the uniform condition under which some row could meet {@code a}. */
  Condition possibly(Condition a) {
    if (a.uniform) {
      return a;
    }
    return remember(
        List.of("possibly", a),
        () ->
            a.test().isUniform()
                ? branch(a.rank, possibly(a.ifTrue), possibly(a.ifFalse))
                : or(possibly(a.ifTrue), possibly(a.ifFalse)));
  }

  /** Returns the condition under which {@code a} holds for some outcome of the unknown tests. */
  Condition whatever(Condition a, Set<Node> unknown) {
    return whatever(a, unknown, new HashMap<>());
  }

  private Condition whatever(Condition a, Set<Node> unknown, Map<Condition, Condition> done) {
    Condition result = a.isConstant() ? a : done.get(a);
    if (result == null) {
      Condition ifTrue = whatever(a.ifTrue, unknown, done);
      Condition ifFalse = whatever(a.ifFalse, unknown, done);
      result = unknown.contains(a.test()) ? or(ifTrue, ifFalse) : branch(a.rank, ifTrue, ifFalse);
      done.put(a, result);
    }
    return result;
  }

  /** Returns a simpler condition that agrees with {@code a} wherever {@code known} holds. */
  Condition assuming(Condition a, Condition known) {
    if (a.isConstant() || known.isConstant()) {
      return a;
    }
    return remember(List.of("assuming", a, known), () -> restrict(a, known));
  }

  private Condition restrict(Condition a, Condition known) {
    if (known.rank < a.rank) {
      return assuming(a, or(known.ifTrue, known.ifFalse));
    }
    Condition ifTrue = known.given(a.rank, true);
    Condition ifFalse = known.given(a.rank, false);
    if (ifTrue.isNever() || ifFalse.isNever()) {
      return ifTrue.isNever() ? assuming(a.ifFalse, ifFalse) : assuming(a.ifTrue, ifTrue);
    }
    return branch(a.rank, assuming(a.ifTrue, ifTrue), assuming(a.ifFalse, ifFalse));
  }

  private Condition choose(Condition test, Condition a, Condition b) {
    if (test.isConstant() || a.equals(b)) {
      return test.isNever() ? b : a;
    }
    int rank = Math.min(test.rank, Math.min(a.rank, b.rank));
    return remember(
        List.of(test, a, b),
        () ->
            branch(
                rank,
                choose(test.given(rank, true), a.given(rank, true), b.given(rank, true)),
                choose(test.given(rank, false), a.given(rank, false), b.given(rank, false))));
  }

  private Condition branch(int rank, Condition ifTrue, Condition ifFalse) {
    Node test = tests.get(rank);
    Condition given = excluding(ifTrue, test);
    if (given.equals(excluding(ifFalse, test))) {
      return ifFalse;
    }
    return remember(List.of(rank, given, ifFalse), () -> new Condition(rank, test, given, ifFalse));
  }

  /**
   * Returns a condition for the rows that pass a test. If that is a case of a switch, they match no
   * other case, and without knowing so each case's condition would name all those before it.
   */
  private Condition excluding(Condition a, Node test) {
    if (a.isConstant() || !isCase(test) || cases.getOrDefault(test.input(0), 0) < 2) {
      return a;
    }
    return remember(
        List.of("excluding", a, test),
        () ->
            isCase(a.test()) && a.test().input(0).equals(test.input(0))
                ? excluding(a.ifFalse, test)
                : branch(a.rank, excluding(a.ifTrue, test), excluding(a.ifFalse, test)));
  }

  private static boolean isCase(Node test) {
    return test.op() == Op.EQ && test.input(0).type() == Type.INT && test.input(1).isConstant();
  }

  private Condition remember(List<Object> key, Supplier<Condition> compute) {
    Condition result = results.get(key);
    if (result == null) {
      if (results.size() > MAX_RESULTS || tests.size() > MAX_TESTS) {
        throw new Refusal("has too many branches", Remedy.SMALLER);
      }
      result = compute.get();
      results.put(key, result);
    }
    return result;
  }
}
