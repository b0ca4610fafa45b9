package dev.gatun.simd.read;

import static java.util.Objects.requireNonNull;

import dev.gatun.simd.flow.Dataflow;
import dev.gatun.simd.flow.Dataflow.ArrayWrites;
import dev.gatun.simd.flow.Graph;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.flow.ScalarRead;
import dev.gatun.simd.flow.Type;
import dev.gatun.simd.read.Conditions.Condition;
import dev.gatun.simd.read.ReadContext.Store;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Divides a method that writes to shared arrays between lanes and scalar code. What depends on an
 * element that some row may write is late: it can be computed only in that row's turn.
 */
final class WrittenArrays {
  private final ReadContext context;
  private final Graph graph;
  private final Set<Node> operands = new LinkedHashSet<>();
  private final Set<Node> inTurn = new LinkedHashSet<>();
  private Set<Node> late = Set.of();

  WrittenArrays(ReadContext context) {
    this.context = context;
    graph = context.graph;
  }

  /**
   * Returns the dataflow with the writes, or null if anything else depends on what they write.
   *
   * @param returning holds for the rows that stay on lanes
   */
  @Nullable Dataflow addTo(Dataflow flow, Condition returning) {
    List<Node> whens = new ArrayList<>();
    List<Node> needed = new ArrayList<>();
    for (Store store : context.stores) {
      whens.add(context.conditions.node(context.conditions.assuming(store.when(), returning)));
      needed.add(whens.getLast());
      needed.addAll(store.inputs());
    }
    Set<Node> live = new LinkedHashSet<>(flow.liveNodes());
    live.addAll(Dataflow.reachedFrom(needed));
    late = Dataflow.dependents(live, this::mayBeWritten);
    Node escape = whateverIsWritten(flow.escape());
    Node bail = graph.or(whateverIsWritten(flow.bail()), anyAlias(live));
    if (escape.is(true) || bail.is(true) || !needed.stream().allMatch(this::place)) {
      return null;
    }
    List<ArrayWrites.Write> writes = new ArrayList<>();
    Set<Node> neededLater = new LinkedHashSet<>();
    for (int place = whens.size() - 1; place >= 0; place--) {
      Store store = context.stores.get(place);
      List<Node> reads = readsBefore(place, neededLater);
      writes.addFirst(
          new ArrayWrites.Write(reads, whens.get(place), store.handle(), store.inputs()));
      neededLater.addAll(Dataflow.reachedFrom(store.inputs()));
      neededLater.addAll(Dataflow.reachedFrom(List.of(whens.get(place))));
    }
    Dataflow whole = flow.with(new ArrayWrites(List.copyOf(operands), writes), escape, bail);
    return whole.liveNodes().stream().anyMatch(late::contains) ? null : whole;
  }

  private List<Node> readsBefore(int write, Set<Node> nodes) {
    return nodes.stream()
        .filter(node -> mayBeWritten(node) && elementOf(node).writesBefore() == write)
        .toList();
  }

  /** Scalar code is always right, so it may also get the rows that only might need it. */
  private Node whateverIsWritten(Node fault) {
    Conditions conditions = context.conditions;
    return conditions.node(conditions.whatever(conditions.of(fault), late));
  }

  /** Gives a node to lanes or to scalar code, and returns false if neither can compute it. */
  private boolean place(Node node) {
    if (node.isConstant() || inTurn.contains(node)) {
      return true;
    }
    if (!late.contains(node) && node.type() != Type.REF) {
      operands.add(node);
      return true;
    }
    inTurn.add(node);
    return switch (node.op()) {
      case CARRIED, RESULT, ANY, UNKNOWN -> false;
      default -> node.inputs().stream().allMatch(this::place);
    };
  }

  private boolean mayBeWritten(Node node) {
    return writtenArraysLike(node).stream().anyMatch(array -> !canTellApart(array, node.input(0)));
  }

  /** Returns whether an array that is read on lanes turns out to be one that is written. */
  private Node anyAlias(Collection<Node> live) {
    Node any = graph.bool(false);
    for (Node node : live) {
      if (!mayBeWritten(node)) {
        for (Node array : writtenArraysLike(node)) {
          any = graph.or(any, graph.compare(Op.EQ, array, node.input(0)));
        }
      }
    }
    return any;
  }

  /** Returns the written arrays of the same element type, if the node reads an element. */
  private List<Node> writtenArraysLike(Node node) {
    if (!isElement(node)) {
      return List.of();
    }
    return context.stores.stream()
        .filter(store -> ScalarReads.typeOf(store.kind()) == elementOf(node).type())
        .map(store -> store.inputs().getFirst())
        .toList();
  }

  /** Two arrays that are the same for all rows, whatever is written, are compared once a block. */
  private static boolean canTellApart(Node array, Node other) {
    return !array.equals(other)
        && array.isUniform()
        && other.isUniform()
        && Dataflow.reachedFrom(List.of(array, other)).stream()
            .noneMatch(node -> node.op() == Op.CARRIED || isElement(node));
  }

  private static boolean isElement(Node node) {
    return node.op() == Op.READ && node.payload(ScalarRead.class).element() != null;
  }

  private static ScalarRead.Element elementOf(Node read) {
    return requireNonNull(read.payload(ScalarRead.class).element());
  }
}
