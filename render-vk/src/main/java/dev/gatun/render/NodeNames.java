package dev.gatun.render;

import dev.gatun.render.asset.Model;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Says which of a model's nodes become entities, and gives each a name that none of its siblings
 * has. Keys in saves come from these names, so the rule must not change.
 */
final class NodeNames {
  private static final String UNNAMED = "node";

  private record Sibling(int parent, String name) implements Comparable<Sibling> {
    @Override
    public int compareTo(Sibling other) {
      return parent == other.parent
          ? name.compareTo(other.name)
          : Integer.compare(parent, other.parent);
    }
  }

  private final BitSet kept = new BitSet();
  private final BitSet named = new BitSet();
  private final String[] names;

  NodeNames(Model model) {
    List<Model.Node> nodes = model.nodes();
    names = new String[nodes.size()];
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Model.Node node = nodes.get(i);
      // A path to a name needs a name at each step.
      named.set(i, named.get(i) || !node.name().isBlank());
      kept.set(i, kept.get(i) || named.get(i) || !node.parts().isEmpty());
      if (kept.get(i) && node.parent() >= 0) {
        kept.set(node.parent());
        named.set(node.parent(), named.get(node.parent()) || named.get(i));
      }
    }
    // Names that can stay as they are come first, so that no made-up name takes one.
    Set<Sibling> taken = new HashSet<>();
    for (int i = 0; i < names.length; i++) {
      Model.Node node = nodes.get(i);
      if (wanted(node).equals(node.name()) && taken.add(new Sibling(node.parent(), node.name()))) {
        names[i] = node.name();
      }
    }
    Map<Sibling, Integer> lastNumbers = new HashMap<>();
    for (int i = kept.nextSetBit(0); i >= 0; i = kept.nextSetBit(i + 1)) {
      var wish = new Sibling(nodes.get(i).parent(), wanted(nodes.get(i)));
      while (names[i] == null) {
        int number = lastNumbers.merge(wish, 1, Integer::sum);
        String name = number == 1 ? wish.name : wish.name + "#" + number;
        if (taken.add(new Sibling(wish.parent, name))) {
          names[i] = name;
        }
      }
    }
  }

  private static String wanted(Model.Node node) {
    return node.name().isBlank() ? UNNAMED : node.name().replace('/', '_');
  }

  /** Returns the nodes that lead to a part or to a name, each after its parent. */
  int[] kept() {
    return kept.stream().toArray();
  }

  /** Returns whether a kept node's entity bears the name, which otherwise serves only for keys. */
  boolean isNamed(int node) {
    return named.get(node);
  }

  String nameOf(int node) {
    return names[node];
  }
}
