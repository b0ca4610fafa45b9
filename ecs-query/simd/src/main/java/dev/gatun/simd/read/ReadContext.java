package dev.gatun.simd.read;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.Origin;
import dev.gatun.simd.flow.Batch;
import dev.gatun.simd.flow.Graph;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Refusal;
import dev.gatun.simd.flow.Remedy;
import dev.gatun.simd.flow.Repeat;
import dev.gatun.simd.read.Conditions.Condition;
import dev.gatun.simd.source.Column;
import dev.gatun.simd.source.RowMethod;
import java.lang.classfile.TypeKind;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is shared by all parts of the reader while it reads one method, and what they found. */
final class ReadContext {
  private static final int MAX_STEPS = 200_000;

  /** Rows that scalar code must run. A failure is an exception, or an assumption that is false. */
  record Fault(Condition when, Refusal reason, boolean failure) {
    Fault with(Condition rows) {
      return new Fault(rows, reason, failure);
    }
  }

  record SinkCall(Condition when, int argument, Method method, List<Node> values) {}

  /** A write to a shared array. The inputs are the array, the index and the value. */
  record Store(Condition when, TypeKind kind, MethodHandle handle, List<Node> inputs) {}

  final RowMethod method;
  final ClassFiles classes;
  final Graph graph = new Graph();
  final Conditions conditions = new Conditions(graph);
  final ScalarReads scalars;
  final Lookups lookups;
  final List<Fault> faults = new ArrayList<>();
  final List<SinkCall> sinkCalls = new ArrayList<>();
  final List<Store> stores = new ArrayList<>();

  /** The arrays through which compilers switch on enums. Nothing writes them. */
  final Set<Node> switchMaps = new HashSet<>();

  /** The calls in progress, outermost first. */
  final List<Activation> callers = new ArrayList<>();

  /** How many loops that are not unrolled enclose the current instruction. */
  int loopDepth;

  /** Those of them that rows leave at different times. */
  final List<Repeat> divergentLoops = new ArrayList<>();

  final Map<Method, Batch> batches = new HashMap<>();

  /** The classes of objects that stand in for others. */
  final Set<Class<?>> standIns = new HashSet<>();

  /** The enum columns that are read, each with its number of constants. */
  final Map<Column, Integer> enumColumns = new LinkedHashMap<>();

  /** Whether a row that reaches a coverage probe which is not yet set is left to scalar code. */
  boolean setsProbes;

  /**
   * Whether writes to shared arrays wait for their row's turn, and do not take it off the lanes.
   */
  boolean defersStores;

  private int steps;
  private int objects;

  ReadContext(RowMethod method, ClassFiles classes) {
    this.method = method;
    this.classes = classes;
    scalars = new ScalarReads(method, graph);
    lookups = new Lookups(this);
  }

  void step() {
    if (++steps > MAX_STEPS) {
      throw new Refusal("is too long once its calls and loops are expanded", Remedy.SMALLER);
    }
  }

  int nextObject() {
    return objects++;
  }

  /** Leaves to scalar code the rows of a path for which a condition does not hold. */
  void require(Condition path, Node holds) {
    if (holds.is(false)) {
      throw SideExit.failure();
    }
    // What changes in a divergent loop may well fail in a round that no row is left for.
    boolean forAll =
        holds.isUniform()
            && divergentLoops.stream().noneMatch(loop -> DivergentLoop.changesIn(holds, loop));
    Condition rows = forAll ? conditions.possibly(path) : path;
    fault(conditions.and(rows, conditions.of(graph.not(holds))), SideExit.failure());
  }

  void fault(Condition when, SideExit sideExit) {
    if (!when.isNever()) {
      boolean doomed = callers.stream().anyMatch(a -> a.code.leadsToThrow(a.position));
      Refusal reason = refusal(String.valueOf(sideExit.getMessage()), sideExit.remedy);
      faults.add(new Fault(when, reason, sideExit.failure || doomed));
    }
  }

  /** Says a phrase about the current instruction in terms of the user's own code and lines. */
  Refusal refusal(String phrase, Remedy remedy) {
    List<Activation> users = callers.stream().filter(a -> a.origin == Origin.USER).toList();
    if (users.isEmpty()) {
      return new Refusal(phrase, remedy);
    }
    String outer = users.size() > 1 ? ", reached from " + users.getFirst().where() : "";
    String place = " (" + users.getLast().where() + outer + ")";
    int inner = callers.indexOf(users.getLast()) + 1;
    if (inner == callers.size()) {
      return new Refusal(phrase + place, remedy);
    }
    Activation called = callers.get(inner);
    if (callers.getLast().origin != Origin.PLATFORM) {
      return new Refusal("calls " + called.name + ", which " + phrase + place, remedy);
    }
    return called.isGivenAChoice
        ? new Refusal(
            "calls " + called.name + " with " + Value.Opaque.CHOICE + place, Remedy.EACH_BRANCH)
        : new Refusal("calls " + called.name + place, Remedy.SPLIT);
  }

  /** Returns what the heap holds for a key, or null for a member of an object not yet made. */
  @Nullable Value heapValue(State state, Object key) {
    Value value = state.heap.get(key);
    if (value != null || key instanceof State.Member) {
      return value;
    }
    return new Value.Primitive(
        switch (key) {
          case Column column -> graph.load(column);
          case State.Address _ -> graph.constant(-1L);
          default -> graph.constant(0);
        });
  }
}
