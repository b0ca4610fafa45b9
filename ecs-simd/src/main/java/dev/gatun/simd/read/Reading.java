package dev.gatun.simd.read;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.flow.Graph;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Refusal;
import dev.gatun.simd.source.Column;
import dev.gatun.simd.source.RowMethod;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is shared by all parts of the reader while it reads one method, and what they found. */
final class Reading {
  private static final int MAX_STEPS = 200_000;

  /** Rows that scalar code must run. A failure is an exception, or an assumption that is false. */
  record Fault(Condition when, String reason, boolean failure) {}

  record SinkCall(Condition when, int argument, MethodHandle target, List<Node> values) {}

  final RowMethod method;
  final ClassFiles classes;
  final Graph graph = new Graph();
  final Conditions conditions = new Conditions(graph);
  final HostReads host;
  final List<Fault> faults = new ArrayList<>();
  final List<SinkCall> sinkCalls = new ArrayList<>();

  /** The arrays through which compilers switch on enums. Nothing writes them. */
  final Set<Node> switchMaps = new HashSet<>();

  /** The calls in progress, outermost first. */
  final List<Activation> callers = new ArrayList<>();

  /** How many loops that are not unrolled enclose the current instruction. */
  int loopDepth;

  private int steps;
  private int objects;

  Reading(RowMethod method, ClassFiles classes) {
    this.method = method;
    this.classes = classes;
    host = new HostReads(method, graph);
  }

  void step() {
    if (++steps > MAX_STEPS) {
      throw new Refusal("is too long once its calls and loops are expanded");
    }
  }

  int nextObject() {
    return objects++;
  }

  /** Leaves to scalar code the rows of a path for which a condition does not hold. */
  void require(Condition path, Node holds) {
    if (holds.is(false)) {
      throw Obstacle.failure();
    }
    Condition rows = holds.isUniform() ? conditions.possibly(path) : path;
    fault(conditions.and(rows, conditions.of(graph.not(holds))), "throws an exception", true);
  }

  void fault(Condition when, String reason, boolean failure) {
    if (!when.isNever()) {
      boolean doomed = callers.stream().anyMatch(a -> a.code.leadsToThrow(a.position));
      faults.add(new Fault(when, located(reason), failure || doomed));
    }
  }

  /** Returns the frames that a stack trace would show here, innermost first. */
  List<StackTraceElement> frames() {
    return callers.reversed().stream().map(a -> a.code.frame(a.position)).toList();
  }

  /** Adds the current source position to a phrase. */
  String located(String phrase) {
    List<String> positions =
        callers.stream().filter(Activation::isUsers).map(a -> a.code.position(a.position)).toList();
    if (positions.isEmpty()) {
      return phrase;
    }
    String outer = positions.size() > 1 ? ", reached from " + positions.getFirst() : "";
    return phrase + " (" + positions.getLast() + outer + ")";
  }

  /** Returns what the heap holds for a key, or null for a member of an object not yet made. */
  @Nullable Value heapValue(State state, Object key) {
    Value value = state.heap.get(key);
    if (value != null || key instanceof State.Member) {
      return value;
    }
    return new Value.Primitive(key instanceof Column c ? graph.load(c) : graph.constant(0));
  }
}
