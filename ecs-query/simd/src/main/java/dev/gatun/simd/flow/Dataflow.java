package dev.gatun.simd.flow;

import dev.gatun.simd.source.Column;
import java.lang.invoke.MethodHandle;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All that a method does to one row, with no control flow left but loops.
 *
 * @param stores the new value of each column that may change
 * @param calls the calls of sinks, in program order
 * @param escape true for a row that scalar code must run instead, for a side effect or a throw
 * @param bail uniform: true if scalar code must run all rows
 * @param enumColumns those that are read, each with the number that its ordinals must be below
 * @param sideEffects what escaping rows go on to do, leaving out throws
 */
public record Dataflow(
    Map<Column, Node> stores,
    List<Call> calls,
    ArrayWrites writes,
    Node escape,
    Node bail,
    Map<Column, Integer> enumColumns,
    List<Refusal> sideEffects) {

  /**
   * A call that is made for the rows where {@code when} holds.
   *
   * @param target takes the sink as an {@code Object}, then the carriers of the values
   * @param forRange does the same for a range of rows, if the sink has such a method
   */
  public record Call(
      int argument,
      MethodHandle target,
      @Nullable MethodHandle forRange,
      Node when,
      List<Node> values) {}

  /**
   * A method's writes to shared arrays. Lanes compute the operands for a block, and scalar code
   * then makes each row's writes in turn, so rows that meet in one element see each other.
   *
   * @param operands the numbers and conditions that lanes compute. Scalar code computes the rest.
   * @param writes in program order
   */
  public record ArrayWrites(List<Node> operands, List<Write> writes) {
    public static final ArrayWrites NONE = new ArrayWrites(List.of(), List.of());

    /**
     * A write that is made for the rows where {@code when} holds. Its index has been checked.
     *
     * @param reads those of written arrays that come just before it, and that later writes need
     * @param store takes the array as an {@code Object}, the index, and the carrier of the value
     * @param inputs the arguments of the store
     */
    public record Write(List<Node> reads, Node when, MethodHandle store, List<Node> inputs) {}
  }

  public Dataflow with(ArrayWrites arrayWrites, Node newEscape, Node newBail) {
    return new Dataflow(stores, calls, arrayWrites, newEscape, newBail, enumColumns, sideEffects);
  }

  /** Returns the results: all that is stored, passed to an effect, or decides who runs a row. */
  public List<Node> roots() {
    List<Node> roots = new ArrayList<>(stores.values());
    roots.add(escape);
    roots.add(bail);
    for (Call call : calls) {
      roots.add(call.when());
      roots.addAll(call.values());
    }
    roots.addAll(writes.operands());
    return roots;
  }

  /** Returns the nodes that the results need. */
  public Set<Node> liveNodes() {
    return reachedFrom(roots());
  }

  /** Returns some nodes and all that they need. */
  public static Set<Node> reachedFrom(List<Node> nodes) {
    Deque<Node> open = new ArrayDeque<>(nodes);
    Set<Node> live = new LinkedHashSet<>();
    while (!open.isEmpty()) {
      Node node = open.remove();
      if (live.add(node)) {
        open.addAll(needs(node));
      }
    }
    return live;
  }

  /** Returns the sources and all that needs them. Carried values make cycles, so it repeats. */
  public static Set<Node> dependents(Set<Node> live, Predicate<Node> source) {
    Set<Node> found = new HashSet<>();
    live.stream().filter(source).forEach(found::add);
    int before;
    do {
      before = found.size();
      for (Node node : live) {
        if (needs(node).stream().anyMatch(found::contains)) {
          found.add(node);
        }
      }
    } while (found.size() > before);
    return found;
  }

  /** Returns the columns that are read or written. */
  public Set<Column> columns() {
    Set<Column> columns = new LinkedHashSet<>(stores.keySet());
    liveNodes().stream()
        .filter(node -> node.op() == Op.LOAD)
        .forEach(node -> columns.add(node.payload(Column.class)));
    return columns;
  }

  /** Returns a node's inputs, or for a carried value what its loop computes it from. */
  public static List<Node> needs(Node node) {
    if (node.op() != Op.CARRIED) {
      return node.inputs();
    }
    Repeat.Carried carried = Repeat.Carried.of(node);
    return List.of(carried.first(), carried.next(), carried.loop().condition());
  }
}
