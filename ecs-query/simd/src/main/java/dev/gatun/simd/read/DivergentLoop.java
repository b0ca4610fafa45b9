package dev.gatun.simd.read;

import dev.gatun.simd.flow.Dataflow;
import dev.gatun.simd.flow.Graph;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.flow.Repeat;
import dev.gatun.simd.flow.Repeat.Carried;
import dev.gatun.simd.flow.Type;
import dev.gatun.simd.read.Conditions.Condition;
import dev.gatun.simd.read.ReadContext.Fault;
import dev.gatun.simd.read.Value.Frozen;
import dev.gatun.simd.read.Value.Ordinal;
import dev.gatun.simd.read.Value.Primitive;
import dev.gatun.simd.read.Value.Shared;
import dev.gatun.simd.read.Value.Viewed;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One reading of a loop that rows leave at different times. All rows go round together until none
 * is left, so a plain counter stays uniform, and each row keeps what it had when it left.
 */
final class DivergentLoop {
  private final Graph graph;
  private final Conditions conditions;
  private final Repeat loop;
  private final Condition entry;
  private final Node active;

  /** What is known at the head, apart from which rows are left. */
  private final Condition possible;

  private final Map<Node, Node> kept = new HashMap<>();

  DivergentLoop(ReadContext context, Repeat loop, Condition entry) {
    graph = context.graph;
    conditions = context.conditions;
    this.loop = loop;
    this.entry = entry;
    possible = conditions.possibly(entry);
    active = loop.carryActive(conditions.node(entry));
  }

  /** Returns the rows that start a round. */
  Condition head() {
    return conditions.and(possible, conditions.of(active));
  }

  /** Ends the loop, and rewrites the faults and exits of one round to those of all rounds. */
  void close(Condition back, List<Fault> faults, Collection<State> exits) {
    Node stays = node(back);
    loop.repeatWhile(graph.any(stays));
    Condition faulty = gather(faults, back, false);
    var _ = gather(faults, back, true);
    // A row that scalar code will run again might never leave by itself.
    Carried.of(active).next(node(conditions.and(back, conditions.not(faulty))));

    Condition remaining = entry;
    int open = exits.size();
    for (State exit : exits) {
      Condition taken = Condition.ALWAYS;
      if (--open > 0) {
        taken = conditions.of(keep(conditions.node(conditions.assuming(exit.when, head())), stays));
      }
      exit.when = conditions.and(remaining, taken);
      remaining = conditions.and(remaining, conditions.not(taken));
      exit.locals.replaceAll((_, value) -> keep(value, stays));
      exit.stack.replaceAll(value -> keep(value, stays));
      exit.heap.replaceAll((_, value) -> keep(value, stays));
    }
  }

  private Node node(Condition rows) {
    return conditions.node(conditions.assuming(rows, possible));
  }

  /** Makes the loop carry the faults of one kind, and returns those of a round. */
  private Condition gather(List<Fault> faults, Condition back, boolean uniform) {
    Node gathered = loop.carry(graph.bool(false), uniform);
    Condition ofRound = Condition.NEVER;
    for (int i = 0; i < faults.size(); i++) {
      Fault fault = faults.get(i);
      if (fault.when().uniform == uniform && changesIn(conditions.node(fault.when()), loop)) {
        ofRound = conditions.or(ofRound, fault.when());
        // In the last round no row goes back.
        Condition last = conditions.and(fault.when(), conditions.not(back));
        faults.set(
            i, fault.with(conditions.or(uniform ? fault.when() : last, conditions.of(gathered))));
      }
    }
    Carried.of(gathered).next(graph.or(gathered, conditions.node(ofRound)));
    return ofRound;
  }

  private Value keep(Value value, Node stays) {
    return switch (value) {
      case Primitive(Node node) -> new Primitive(keep(node, stays));
      case Ordinal(Node node, Class<?> type) -> new Ordinal(keep(node, stays), type);
      case Viewed viewed -> new Viewed(keep(viewed.node(), stays), viewed.view());
      case Frozen frozen -> {
        Map<Field, Value> fields = new LinkedHashMap<>(frozen.fields());
        fields.replaceAll((_, inner) -> keep(inner, stays));
        yield new Frozen(frozen.type(), fields);
      }
      case Shared shared when changesIn(shared.node(), loop) -> Value.Opaque.UNSETTLED;
      default -> value;
    };
  }

  /** Returns what a node was in each row's last round. */
  private Node keep(Node node, Node stays) {
    return kept.computeIfAbsent(
        node,
        _ -> {
          if (!changesIn(node, loop)) {
            return node;
          }
          if (node.op() == Op.CARRIED
              && !node.isUniform()
              && Carried.of(node).loop().equals(loop)) {
            Carried.of(node).next(graph.select(stays, Carried.of(node).next(), node));
            return node;
          }
          boolean condition = node.type() == Type.BOOL;
          Node earlier =
              loop.carry(condition ? graph.bool(false) : graph.constant(node.type(), 0), false);
          Node latest = graph.select(active, node, earlier);
          Carried.of(earlier).next(latest);
          return latest;
        });
  }

  /** Returns whether a node depends on what a loop carries. Loops around it are still open. */
  static boolean changesIn(Node root, Repeat loop) {
    Set<Node> seen = new HashSet<>();
    Deque<Node> unseen = new ArrayDeque<>(List.of(root));
    while (!unseen.isEmpty()) {
      Node node = unseen.remove();
      Repeat owner = node.op() == Op.CARRIED ? Carried.of(node).loop() : null;
      if (loop.equals(owner)) {
        return true;
      }
      if (seen.add(node) && (owner == null || owner.isClosed())) {
        unseen.addAll(Dataflow.needs(node));
      }
    }
    return false;
  }
}
