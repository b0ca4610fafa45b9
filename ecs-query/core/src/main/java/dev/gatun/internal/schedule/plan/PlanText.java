package dev.gatun.internal.schedule.plan;

import java.util.Iterator;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Prints the orderings of phases, which come in the order in which they run. */
public final class PlanText {
  private PlanText() {}

  /** {@code traits} describes a system by its name. */
  public static String text(Map<String, Ordering> phases, Function<String, String> traits) {
    StringBuilder text = new StringBuilder();
    phases.forEach((phase, ordering) -> {
      text.append("Phase ").append(phase).append('\n');
      Iterator<Ordering.Edge> edges = ordering.edges().iterator();
      Ordering.Edge edge = edges.hasNext() ? edges.next() : null;
      for (int place = 0; place < ordering.systems().size(); place++) {
        String name = ordering.nameAt(place);
        text.append("  ").append(name).append(": ").append(traits.apply(name)).append('\n');
        for (; edge != null && edge.to() == place; edge = edges.hasNext() ? edges.next() : null) {
          text.append("    after ").append(ordering.nameAt(edge.from()));
          text.append(": ").append(edge.reason()).append('\n');
        }
      }
    });
    return text.toString();
  }

  public static String mermaid(Map<String, Ordering> phases) {
    StringBuilder text = new StringBuilder("flowchart TD\n");
    int number = 0;
    for (Map.Entry<String, Ordering> phase : phases.entrySet()) {
      Ordering ordering = phase.getValue();
      String id = "p" + number;
      text.append("  subgraph " + id + "[" + quote(phase.getKey()) + "]\n");
      for (int place = 0; place < ordering.systems().size(); place++) {
        text.append("    " + id + "s" + place + "[" + quote(ordering.nameAt(place)) + "]\n");
      }
      for (Ordering.Edge edge : ordering.edges()) {
        text.append("    " + id + "s" + edge.from() + " -->|" + quote(edge.reason()) + "| ");
        text.append(id + "s" + edge.to() + "\n");
      }
      text.append("  end\n");
      if (number++ > 0) {
        text.append("  p" + (number - 2) + " ==> " + id + "\n");
      }
    }
    return text.toString();
  }

  /** All but plain characters become entity codes, so that no name is taken for markup. */
  private static String quote(String label) {
    return label
        .codePoints()
        .mapToObj(c ->
            Character.isLetterOrDigit(c) || " .,-_".indexOf(c) >= 0
                ? Character.toString(c)
                : "#" + c + ";")
        .collect(Collectors.joining("", "\"", "\""));
  }
}
