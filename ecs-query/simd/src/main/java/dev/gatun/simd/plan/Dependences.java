package dev.gatun.simd.plan;

import dev.gatun.simd.flow.Dataflow;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.flow.Repeat;
import dev.gatun.simd.flow.Repeat.Carried;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What placing a node would place with it. One carried value brings its whole loop. Each search
 * ends at the nodes that the caller has {@code placed}.
 */
final class Dependences {
  private final Set<Node> live;

  Dependences(Set<Node> live) {
    this.live = live;
  }

  /** Returns the carried values of a loop that the results need. */
  List<Node> carried(Repeat loop) {
    return loop.carried().stream().filter(live::contains).toList();
  }

  /** Returns the carried values of outer loops that a loop needs. */
  List<Node> ofOuterLoops(Repeat loop, Predicate<Node> placed) {
    Predicate<Node> outer =
        node -> node.op() == Op.CARRIED && Carried.of(node).loop().depth() < loop.depth();
    return reach(carried(loop), placed, outer).filter(outer).toList();
  }

  /** Returns the columns that a loop would read while it runs. */
  List<Node> loadsIn(Repeat loop, Predicate<Node> placed) {
    List<Node> carried = carried(loop);
    List<Node> roots =
        carried.stream()
            .flatMap(node -> Stream.of(Carried.of(node).next(), loop.condition()))
            .toList();
    return reach(roots, placed.or(carried::contains), _ -> false)
        .filter(node -> node.op() == Op.LOAD)
        .toList();
  }

  /** Returns whether a node may change while a loop runs. */
  boolean changesIn(Node root, Repeat loop, Predicate<Node> placed) {
    Predicate<Node> own = node -> node.op() == Op.CARRIED && Carried.of(node).loop().equals(loop);
    return reach(List.of(root), placed, own).anyMatch(own);
  }

  /** Returns the roots and what they need, nearest first, but looks past no {@code last} node. */
  private Stream<Node> reach(Collection<Node> roots, Predicate<Node> placed, Predicate<Node> last) {
    Set<Node> seen = new LinkedHashSet<>();
    Deque<Node> unseen = new ArrayDeque<>(roots);
    while (!unseen.isEmpty()) {
      Node node = unseen.remove();
      if (!placed.test(node) && seen.add(node) && !last.test(node)) {
        if (node.op() == Op.CARRIED) {
          unseen.addAll(carried(Carried.of(node).loop()));
        }
        unseen.addAll(Dataflow.needs(node));
      }
    }
    return seen.stream();
  }
}
