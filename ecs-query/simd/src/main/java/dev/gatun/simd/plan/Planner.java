package dev.gatun.simd.plan;

import dev.gatun.simd.flow.Batch;
import dev.gatun.simd.flow.Dataflow;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.flow.Refusal;
import dev.gatun.simd.flow.Remedy;
import dev.gatun.simd.flow.Repeat;
import dev.gatun.simd.flow.Repeat.Carried;
import dev.gatun.simd.flow.Type;
import dev.gatun.simd.plan.Plan.Revalidation;
import dev.gatun.simd.plan.Stage.Kind;
import dev.gatun.simd.source.Column;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Places each node that the results need, on demand. A loop goes around whole stages, so no vector
 * lives across a branch, and its exits are computed after it from its last values.
 */
public final class Planner {
  /** C2 runs out of nodes, and gives a method up for good, at about twice this size. */
  public static final int STAGE_SIZE = 72;

  /** Bounds the time of a warm-up. A division on lanes takes many steps, so it is generous. */
  private static final int MAX_STAGES = 192;

  /** Where a node that has been placed can be had. A uniform one has neither stage nor temp. */
  private static final class Location {
    final @Nullable Stage stage;
    @Nullable Temp temp;

    Location(@Nullable Stage stage, @Nullable Temp temp) {
      this.stage = stage;
      this.temp = temp;
    }
  }

  private final Target target;
  private final int stageSize;
  private final Set<Node> live;
  private final Dependences dependences;
  private final CostModel costs;
  private final List<Stage> stages = new ArrayList<>();
  private final Map<Type, Integer> temps = new EnumMap<>(Type.class);
  private Map<Node, Location> locations = new HashMap<>();
  private List<Step> steps = new ArrayList<>();
  private @Nullable Stage open;

  private final Set<Batch> batches = new LinkedHashSet<>();
  private final Set<Node> computedInDivergentLoops = new HashSet<>();
  private int divergentDepth;

  private Planner(Dataflow flow, Target target, int stageSize) {
    this.stageSize = stageSize;
    this.target = target;
    live = flow.liveNodes();
    dependences = new Dependences(live);
    costs = new CostModel(flow, target);
  }

  /**
   * Plans a dataflow, in stages of about so many calls of the Vector API.
   *
   * @throws Refusal if it is too large
   */
  public static Plan plan(Dataflow flow, Target target, int stageSize) {
    return new Planner(flow, target, stageSize).plan(flow);
  }

  private Plan plan(Dataflow flow) {
    live.stream()
        .filter(node -> node.op() == Op.LOAD && !isAtHand(node))
        .sorted(
            Comparator.comparing(load -> load.payload(Column.class), costs.inOrder().reversed()))
        .toList()
        .forEach(this::place);
    if (!flow.bail().is(false)) {
      place(flow.bail());
      steps.add(new Step.Bail(flow.bail()));
    }
    Map<Temp, Node> spills = new LinkedHashMap<>();
    Temp escape = flow.escape().is(false) ? null : spill(flow.escape(), spills);
    List<Plan.Call> calls = new ArrayList<>();
    Map<Node, Temp> marks = new HashMap<>();
    for (Dataflow.Call call : flow.calls()) {
      Temp when =
          call.when().is(true) ? null : marks.computeIfAbsent(call.when(), n -> spill(n, spills));
      List<Temp> values = call.values().stream().map(value -> spill(value, spills)).toList();
      calls.add(new Plan.Call(call.argument(), call.target(), call.forRange(), when, values));
    }
    Map<Node, Temp> operands = new LinkedHashMap<>();
    flow.writes().operands().forEach(operand -> operands.put(operand, spill(operand, spills)));
    Map<Column, Temp> results = new LinkedHashMap<>();
    if (escape != null) {
      flow.stores().forEach((column, value) -> results.put(column, spill(value, spills)));
    }
    write(spills, escape == null ? flow.stores() : Map.of());
    close();
    Revalidation revalidation =
        escape == null
            ? Revalidation.NOTHING
            : Revalidation.of(flow, live, computedInDivergentLoops);
    int most = temps.values().stream().max(Integer::compare).orElse(0);
    return new Plan(
        target,
        steps,
        stages,
        most,
        escape,
        results,
        calls,
        flow.writes().writes(),
        operands,
        revalidation,
        batches,
        flow.enumColumns());
  }

  private void place(Node node) {
    if (isAtHand(node)) {
      return;
    }
    if (node.op() == Op.CARRIED) {
      // An outer loop's exit may need an inner one's results, and would otherwise end up inside it.
      dependences.ofOuterLoops(Carried.of(node).loop(), this::isAtHand).forEach(this::place);
      if (!isAtHand(node)) {
        placeLoop(Carried.of(node).loop());
      }
      return;
    }
    if (node.op() == Op.RESULT) {
      placeBatch(node.input(0));
      return;
    }
    node.inputs().forEach(this::place);
    if (node.isUniform()) {
      steps.add(
          node.op() == Op.ANY ? new Step.Any(node, tempOf(node.input(0))) : new Step.Compute(node));
      locations.put(node, new Location(null, null));
      noteComputed(node);
      return;
    }
    if (node.type() == Type.REF) {
      return;
    }
    Stage stage = stage(costs.kind(node));
    node.inputs().forEach(input -> supply(stage, input, locations.get(input)));
    if (node.op() == Op.LOAD) {
      stage.columns.add(node.payload(Column.class));
    }
    stage.nodes.add(node);
    locations.put(node, new Location(stage, null));
  }

  /** Any stage can have a constant, and can load a column as cheaply as a temp. */
  private boolean isAtHand(Node node) {
    boolean loadable =
        node.op() == Op.LOAD
            && (costs.isScalar()
                || (node.payload(Column.class).isDense() && costs.kind(node) == Kind.VECTOR));
    return node.isConstant() || loadable || locations.containsKey(node);
  }

  private void supply(Stage stage, Node node, @Nullable Location location) {
    if (node.isUniform()) {
      (node.isConstant() ? stage.constants : stage.uniforms).add(node);
    } else if (node.type() == Type.REF) {
      // Reading it again costs less than the barrier of storing it.
      node.inputs().forEach(input -> supply(stage, input, locations.get(input)));
    } else if (location == null) {
      stage.columns.add(node.payload(Column.class));
    } else if (!stage.equals(location.stage)) {
      stage.fetches.put(node, tempAt(location, node));
    }
  }

  /** Returns temps that have some placed values by the time of the next step. */
  private Map<Node, Temp> tempsOf(List<Node> nodes) {
    Map<Node, Temp> found = new HashMap<>();
    Map<Temp, Node> spills = new LinkedHashMap<>();
    boolean inOpenStage = false;
    for (Node node : new LinkedHashSet<>(nodes)) {
      Location location = locations.get(node);
      if (node.isUniform() || location == null) {
        found.put(node, spill(node, spills));
      } else {
        found.put(node, tempAt(location, node));
        inOpenStage |= location.stage != null && location.stage.equals(open);
      }
    }
    write(spills, Map.of());
    if (inOpenStage || !spills.isEmpty()) {
      close();
    }
    return found;
  }

  private Temp tempOf(Node node) {
    return Objects.requireNonNull(tempsOf(List.of(node)).get(node));
  }

  private Temp tempAt(Location location, Node node) {
    if (location.temp == null) {
      location.temp = spill(node, Objects.requireNonNull(location.stage).spills);
    }
    return location.temp;
  }

  /** A batch goes before the open stage, unless it needs it, so that several can feed one stage. */
  private void placeBatch(Node call) {
    call.inputs().forEach(this::place);
    Batch batch = call.payload(Batch.class);
    Map<Integer, Node> operands = new LinkedHashMap<>();
    Map<Integer, Temp> passed = new HashMap<>();
    Iterator<Node> inputs = call.inputs().iterator();
    for (int i = 0; i < batch.parameters().size(); i++) {
      Batch.Role role = batch.parameters().get(i).role();
      Node input = role == Batch.Role.RESULT ? null : inputs.next();
      if (input != null && role == Batch.Role.OPERAND) {
        operands.put(i, input);
      } else if (input == null && batch.parameters().get(i).type() == Type.REF) {
        passed.put(i, newTemp(Type.REF));
      }
    }
    Map<Node, Temp> filled = tempsOf(List.copyOf(operands.values()));
    operands.forEach((parameter, input) -> passed.put(parameter, filled.get(input)));
    Map<Integer, Node> shared = new HashMap<>();
    for (Node result : live) {
      if (result.op() == Op.RESULT && result.input(0).equals(call)) {
        int parameter = result.payload(Integer.class);
        if (result.isUniform()) {
          shared.put(parameter, result);
        } else {
          passed.put(parameter, newTemp(result.type()));
        }
        locations.put(
            result, new Location(null, result.isUniform() ? null : passed.get(parameter)));
      }
    }
    steps.add(new Step.Call(call, passed, shared));
    batches.add(batch);
  }

  private void noteComputed(Node uniform) {
    if (divergentDepth > 0) {
      computedInDivergentLoops.add(uniform);
    }
  }

  /** Writes values as if all at once, although the places may be where some of them come from. */
  private void write(Map<Temp, Node> spills, Map<Column, Node> stores) {
    List<Node> values = new ArrayList<>(spills.values());
    values.addAll(stores.values());
    values.forEach(this::place);
    Map<Node, Location> sources = new HashMap<>(locations);
    for (Node value : values) {
      Location location = locations.get(value);
      if (!value.isUniform() && (location == null || location.stage == null)) {
        Stage stage = stage(costs.plainKind());
        supply(stage, value, location);
        sources.put(value, new Location(stage, null));
      }
    }
    spills.forEach((temp, value) -> {
      Stage stage =
          open != null && open.size() < stageSize && open.kind != Kind.NARROW
              ? open
              : stage(costs.plainKind());
      supply(stage, value, sources.get(value));
      stage.spills.put(temp, value);
    });
    for (Column column : stores.keySet().stream().sorted(costs.inOrder()).toList()) {
      Node value = Objects.requireNonNull(stores.get(column));
      if (!column.isDense()
          && costs.kind(column) == Kind.VECTOR
          && open != null
          && !fits(open, column, stores)) {
        close();
      }
      Stage stage = stage(costs.kind(column));
      supply(stage, value, sources.get(value));
      stage.columns.add(column);
      stage.stores.put(column, value);
    }
  }

  /**
   * Returns whether a stage should store a column that is shuffled. Its rows are best written once,
   * and never as words of two widths, of which the second would undo the first.
   */
  private boolean fits(Stage stage, Column column, Map<Column, Node> stores) {
    Interleaving rows = Interleaving.of(column);
    for (Column stored : stage.stores.keySet()) {
      if (stored.place().struct().equals(rows.struct())) {
        return Interleaving.of(stored).equals(rows);
      }
    }
    long fields = stores.keySet().stream().map(Interleaving::of).filter(rows::equals).count();
    return stage.size() + 2 * rows.costOfRows() + fields * rows.costOfField() <= stageSize;
  }

  private void placeLoop(Repeat loop) {
    List<Node> carried = dependences.carried(loop);
    Set<Node> seen = new HashSet<>();
    hoist(loop.condition(), loop, seen);
    Map<Temp, Node> firsts = new LinkedHashMap<>();
    Map<Temp, Node> nexts = new LinkedHashMap<>();
    Map<Node, Location> carriers = new HashMap<>();
    for (Node node : carried) {
      Carried value = Carried.of(node);
      hoist(value.next(), loop, seen);
      place(value.first());
      Temp temp = node.isUniform() ? null : spill(value.first(), firsts);
      carriers.put(node, new Location(null, temp));
      if (temp != null) {
        nexts.put(temp, value.next());
      }
    }
    Node active = live.contains(loop.active()) ? loop.active() : null;
    if (active != null) {
      // Rows will change lanes, which those of a column cannot.
      for (Node load : dependences.loadsIn(loop, locations::containsKey)) {
        carriers.put(load, new Location(null, spill(load, firsts)));
      }
    }
    write(firsts, Map.of());
    close();
    locations.putAll(carriers);
    Map<Node, Location> atEntry = new HashMap<>(locations);
    carried.forEach(this::noteComputed);
    divergentDepth += active == null ? 0 : 1;

    List<Step> outside = steps;
    List<Step> head = new ArrayList<>();
    steps = head;
    place(loop.condition());
    close();
    Map<Node, Location> afterwards = new HashMap<>(locations);
    List<Step> body = new ArrayList<>();
    steps = body;
    carried.forEach(node -> place(Carried.of(node).next()));
    write(nexts, Map.of());
    close();
    steps = outside;
    Step.Divergence divergent = null;
    if (active == null) {
      locations = afterwards;
    } else {
      divergentDepth--;
      locations = atEntry;
      divergent = divergent(tempOf(active), nexts.keySet(), List.of(head, body));
    }
    List<Node> uniform = carried.stream().filter(Node::isUniform).toList();
    steps.add(new Step.Loop(uniform, head, loop.condition(), body, divergent));
  }

  private static Step.Divergence divergent(Temp active, Set<Temp> carried, List<List<Step>> parts) {
    Set<Temp> read = new LinkedHashSet<>();
    Set<Temp> written = new HashSet<>();
    parts.forEach(part -> part.forEach(step -> step.listTemps(read, written)));
    read.removeAll(written);
    read.addAll(carried);
    return new Step.Divergence(active, read);
  }

  /** Places the parts of a node that do not change while a loop runs. */
  private void hoist(Node node, Repeat loop, Set<Node> seen) {
    if (isAtHand(node) || !seen.add(node)) {
      return;
    }
    if (!dependences.changesIn(node, loop, this::isAtHand)) {
      place(node);
    } else if (node.op() != Op.CARRIED) {
      node.inputs().forEach(input -> hoist(input, loop, seen));
    }
  }

  private Temp spill(Node value, Map<Temp, Node> spills) {
    Temp temp = newTemp(value.type() == Type.BOOL ? Type.INT : value.type());
    spills.put(temp, value);
    return temp;
  }

  private Temp newTemp(Type type) {
    return new Temp(type, temps.merge(type, 1, Integer::sum) - 1);
  }

  private Stage stage(Kind kind) {
    Stage stage = open;
    if (stage == null || stage.kind != kind || stage.size() >= stageSize) {
      close();
      stage = new Stage(kind);
      stages.add(stage);
      open = stage;
      if (stages.stream().filter(s -> s.kind == Kind.VECTOR).count() > MAX_STAGES) {
        throw new Refusal(
            "needs more than " + MAX_STAGES + " passes over its rows", Remedy.SMALLER);
      }
    }
    return stage;
  }

  private void close() {
    if (open != null) {
      steps.add(new Step.Run(open));
      open = null;
    }
  }
}
