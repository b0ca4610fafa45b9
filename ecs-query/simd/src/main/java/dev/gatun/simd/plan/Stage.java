package dev.gatun.simd.plan;

import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.source.Column;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One loop over the rows of a block. It has no branches, so the JIT has no cold path to meet later,
 * and it is short, so the JIT inlines all of it. It reads all that it needs before it writes.
 */
public final class Stage {
  /** What a stage may hold. */
  enum Kind {
    VECTOR,
    /** Only moves of narrow columns, which would not fill a vector beside longs or doubles. */
    NARROW,
    /** Anything, one row at a time. */
    SERIAL
  }

  final Kind kind;
  final List<Node> nodes = new ArrayList<>();
  final Set<Node> uniforms = new LinkedHashSet<>();
  final Set<Node> constants = new HashSet<>();
  final Set<Column> columns = new LinkedHashSet<>();
  final Map<Node, Temp> fetches = new LinkedHashMap<>();
  final Map<Temp, Node> spills = new LinkedHashMap<>();
  final Map<Column, Node> stores = new LinkedHashMap<>();

  Stage(Kind kind) {
    this.kind = kind;
  }

  /** Returns how many rows one round of the loop handles. */
  public int lanes(Target target) {
    if (kind == Kind.SERIAL) {
      return 1;
    }
    boolean wide =
        Stream.of(nodes, spills.values(), stores.values())
            .flatMap(values -> values.stream())
            .flatMap(node -> Stream.concat(Stream.of(node), operands(node)))
            .anyMatch(node -> node.type().isWide());
    return target.vectorBits() / (wide ? Long.SIZE : Integer.SIZE);
  }

  private Stream<Node> operands(Node node) {
    return fetches.containsKey(node) || node.isUniform() ? Stream.empty() : node.inputs().stream();
  }

  /** Returns what it computes, each node after its inputs. */
  public List<Node> nodes() {
    return nodes;
  }

  /** Returns the uniform values that it is given, which leaves out constants. */
  public Set<Node> uniforms() {
    return uniforms;
  }

  /** Returns the columns that it reads or writes. */
  public Set<Column> columns() {
    return columns;
  }

  /** Returns the values that earlier stages left for it. */
  public Map<Node, Temp> fetches() {
    return fetches;
  }

  /** Returns the values that it leaves for later. */
  public Map<Temp, Node> spills() {
    return spills;
  }

  public Map<Column, Node> stores() {
    return stores;
  }

  /** Returns roughly how many calls of the Vector API it takes. A cast costs the JIT several. */
  int size() {
    long casts = nodes.stream().filter(n -> n.op() == Op.CONVERT || n.op() == Op.BITS).count();
    int operands = constants.size() + uniforms.size() + columns.size() + fetches.size();
    return nodes.size() + (int) casts + operands + spills.size() + stores.size() + shuffles();
  }

  private int shuffles() {
    if (kind == Kind.SERIAL) {
      return 0;
    }
    Stream<Column> loads =
        nodes.stream().filter(n -> n.op() == Op.LOAD).map(n -> n.payload(Column.class));
    return shuffles(columns.stream(), true)
        + shuffles(stores.keySet().stream(), true)
        + shuffles(Stream.concat(loads, stores.keySet().stream()), false);
  }

  private static int shuffles(Stream<Column> columns, boolean ofRows) {
    Stream<Interleaving> moved = columns.filter(column -> !column.isDense()).map(Interleaving::of);
    return ofRows
        ? moved.distinct().mapToInt(Interleaving::costOfRows).sum()
        : moved.mapToInt(Interleaving::costOfField).sum();
  }
}
