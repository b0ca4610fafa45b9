package dev.gatun.internal.state.object;

import static java.util.Objects.requireNonNull;

import dev.gatun.memory.bits.Hashes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Hashes a graph as the tree that it unfolds to, so that it does not matter which nodes are shared.
 * A node's hash comes from the sum over its edges, once all of them have one.
 *
 * <p>Nodes that lead to a cycle never get that far. They are sorted into blocks that unfold alike,
 * by partition refinement, and one node of each block is kept. That smallest graph is the same for
 * all equal values, and a second refinement names its nodes by their structure alone. Both take
 * time in proportion to edges × log nodes.
 */
final class HashGraph {
  private final ArrayDeque<Node> ready = new ArrayDeque<>();

  /** The nodes that had to wait for another. Most have finished since. */
  private final List<Node> waiters = new ArrayList<>();

  /** One value with parts. */
  static class Node {
    private long sum;

    /** The edges with no hash yet, and one more until all edges are added. */
    private int waiting = 1;

    private @Nullable Edge parents;
    private @Nullable Block block;
  }

  /** An edge as its child knows it, in a list. */
  private record Edge(Node parent, long key, @Nullable Edge next) {}

  /** Nodes that nothing has told apart so far. */
  private static final class Block {
    final long colour;
    final Set<Node> members = new LinkedHashSet<>();

    Block(long colour) {
      this.colour = colour;
    }
  }

  /** Returns what an edge adds to its parent's sum. */
  static long term(long key, long hash) {
    return Hashes.mix(Hashes.mix(Hashes.mix(1, key), hash), 0);
  }

  /** Returns the hash of a node with this sum of terms. */
  static long hashOf(long sum) {
    return Hashes.mix(Hashes.mix(2, sum), 0);
  }

  void add(Node parent, long key, long hash) {
    parent.sum += term(key, hash);
  }

  void add(Node parent, long key, Node child) {
    if (child.waiting == 0) {
      add(parent, key, hashOf(child.sum));
    } else {
      parent.waiting++;
      child.parents = new Edge(parent, key, child.parents);
    }
  }

  /** Says that all of the node's edges are added. */
  void close(Node node) {
    if (--node.waiting > 0) {
      waiters.add(node);
      return;
    }
    for (Node done = node; done != null; done = ready.poll()) {
      for (Edge edge = done.parents; edge != null; edge = edge.next()) {
        add(edge.parent(), edge.key(), hashOf(done.sum));
        if (--edge.parent().waiting == 0) {
          ready.add(edge.parent());
        }
      }
      done.parents = null;
    }
  }

  /** Returns the hash of the node from which all others are reached. All must be closed. */
  long finish(Node root) {
    if (root.waiting == 0) {
      return hashOf(root.sum);
    }
    List<Node> cyclic = waiters.stream().filter(node -> node.waiting > 0).toList();
    Map<Block, Node> smallest = merge(cyclic);
    List<Node> nodes = List.copyOf(smallest.values());
    refine(nodes);
    long sum = 0;
    for (Node node : nodes) {
      sum += term(blockOf(node).colour, node.sum);
    }
    return Hashes.mix(hashOf(sum), blockOf(smallest.getOrDefault(blockOf(root), root)).colour);
  }

  /** Returns a graph with one new node for each block of nodes that unfold alike. */
  private static Map<Block, Node> merge(List<Node> nodes) {
    long[] sums = nodes.stream().mapToLong(node -> node.sum).toArray();
    refine(nodes);
    Map<Block, Node> merged = new LinkedHashMap<>();
    Map<Node, Node> standIns = new HashMap<>();
    for (int i = 0; i < sums.length; i++) {
      Node standIn = new Node();
      standIn.sum = sums[i];
      if (merged.putIfAbsent(blockOf(nodes.get(i)), standIn) == null) {
        standIns.put(nodes.get(i), standIn);
      }
    }
    for (Node node : nodes) {
      Node child = merged.getOrDefault(blockOf(node), node);
      for (Edge edge = node.parents; edge != null; edge = edge.next()) {
        Node parent = standIns.get(edge.parent());
        if (parent != null) {
          child.parents = new Edge(parent, edge.key(), child.parents);
        }
      }
    }
    return merged;
  }

  /** Splits blocks until the nodes in each have equal sums, with colours in place of hashes. */
  private static void refine(List<Node> nodes) {
    Block all = new Block(0);
    all.members.addAll(nodes);
    for (Node node : nodes) {
      node.block = all;
      for (Edge edge = node.parents; edge != null; edge = edge.next()) {
        edge.parent().sum += term(edge.key(), all.colour);
      }
    }
    Set<Node> touched = new LinkedHashSet<>(nodes);
    for (int round = 1; !touched.isEmpty(); round++) {
      Map<Block, Map<Long, List<Node>>> groups = new HashMap<>();
      for (Node node : touched) {
        blockOf(node).members.remove(node);
        groupOf(groups.computeIfAbsent(blockOf(node), _ -> new HashMap<>()), node.sum).add(node);
      }
      List<Block> parted = new ArrayList<>();
      for (Map.Entry<Block, Map<Long, List<Node>>> entry : groups.entrySet()) {
        split(entry.getKey(), entry.getValue(), round, parted);
      }
      touched = new LinkedHashSet<>();
      for (Block block : parted) {
        recolour(block, touched);
      }
    }
  }

  /**
   * Parts a block by the sums of its touched nodes, which have been taken out. The largest group
   * stays, so that no node moves more often than the logarithm of their number.
   */
  private static void split(
      Block block, Map<Long, List<Node>> groups, int round, List<Block> parted) {
    Map.Entry<Long, List<Node>> largest =
        groups.entrySet().stream()
            .max(
                Comparator.<Map.Entry<Long, List<Node>>>comparingInt(
                        group -> group.getValue().size())
                    .thenComparing(Map.Entry::getKey))
            .orElseThrow();
    if (largest.getValue().size() >= block.members.size()) {
      while (!block.members.isEmpty()) {
        Node untouched = block.members.iterator().next();
        block.members.remove(untouched);
        groupOf(groups, untouched.sum).add(untouched);
      }
      block.members.addAll(largest.getValue());
      groups.remove(largest.getKey());
    } else {
      block.members.addAll(groups.getOrDefault(block.members.iterator().next().sum, List.of()));
      groups.remove(block.members.iterator().next().sum);
    }
    groups.forEach((sum, members) -> {
      Block part = new Block(term(Hashes.mix(block.colour, round), sum));
      part.members.addAll(members);
      parted.add(part);
    });
  }

  private static void recolour(Block block, Set<Node> touched) {
    for (Node node : block.members) {
      long before = blockOf(node).colour;
      node.block = block;
      for (Edge edge = node.parents; edge != null; edge = edge.next()) {
        edge.parent().sum += term(edge.key(), block.colour) - term(edge.key(), before);
        touched.add(edge.parent());
      }
    }
  }

  private static List<Node> groupOf(Map<Long, List<Node>> groups, long sum) {
    return groups.computeIfAbsent(sum, _ -> new ArrayList<>());
  }

  private static Block blockOf(Node node) {
    return requireNonNull(node.block);
  }
}
