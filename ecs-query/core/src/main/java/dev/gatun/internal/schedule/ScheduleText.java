package dev.gatun.internal.schedule;

import dev.gatun.internal.schedule.edge.EdgePlan;
import dev.gatun.internal.schedule.edge.Groups;
import dev.gatun.internal.schedule.kernel.SystemKernel;
import dev.gatun.internal.schedule.model.Access;
import dev.gatun.internal.schedule.model.Definition;
import dev.gatun.internal.schedule.plan.Ordering;
import dev.gatun.internal.schedule.run.SystemRun;
import java.util.Iterator;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Puts into words how a schedule runs its systems, and why. */
public final class ScheduleText {
  private ScheduleText() {}

  /** Lists each phase's systems in the order in which they run, and what each waits for. */
  public static String plan(ScheduleGraph graph) {
    Iterator<SystemRun> systems = graph.inOrder().iterator();
    StringBuilder text = new StringBuilder();
    graph
        .orderings()
        .forEach((phase, ordering) -> {
          text.append("Phase ").append(phase).append('\n');
          Iterator<Ordering.Dependency> rest = ordering.dependencies().iterator();
          Ordering.Dependency dependency = rest.hasNext() ? rest.next() : null;
          for (int place = 0; place < ordering.systems().size(); place++) {
            String name = ordering.nameAt(place);
            text.append("  ")
                .append(name)
                .append(": ")
                .append(howItRuns(systems.next()))
                .append('\n');
            for (;
                dependency != null && dependency.to() == place;
                dependency = rest.hasNext() ? rest.next() : null) {
              text.append("    after ").append(ordering.nameAt(dependency.from()));
              text.append(": ").append(dependency.reason()).append('\n');
            }
          }
        });
    return text.toString();
  }

  public static String mermaid(ScheduleGraph graph) {
    StringBuilder text = new StringBuilder("flowchart TD\n");
    int number = 0;
    for (Map.Entry<String, Ordering> phase : graph.orderings().entrySet()) {
      Ordering ordering = phase.getValue();
      String id = "p" + number;
      text.append("  subgraph " + id + "[" + quote(phase.getKey()) + "]\n");
      for (int place = 0; place < ordering.systems().size(); place++) {
        text.append("    " + id + "s" + place + "[" + quote(ordering.nameAt(place)) + "]\n");
      }
      for (Ordering.Dependency dependency : ordering.dependencies()) {
        text.append(
            "    " + id + "s" + dependency.from() + " -->|" + quote(dependency.reason()) + "| ");
        text.append(id + "s" + dependency.to() + "\n");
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

  private static String howItRuns(SystemRun system) {
    Definition definition = system.definition();
    EdgePlan edges = system.edges();
    StringJoiner parts = new StringJoiner("; ");
    parts.add(
        switch (definition.body.kind()) {
          case EACH -> edges == null ? "each entity" : "each edge" + grouping(edges);
          case SHUFFLED -> "each entity in shuffled order, alone";
          case EACH_CELL -> "each cell";
          case EACH_CHUNK -> "each chunk";
          case ONCE -> system.access().isExclusive() ? "once, alone" : "once";
          case SYNC -> "applies commands";
        });
    String whyUnsplit = system.access().whyUnsplit();
    if (definition.body.hasRows()) {
      parts.add(whyUnsplit == null ? "may be split" : "not split, because " + whyUnsplit);
    } else if (definition.pinned) {
      parts.add("on the calling thread");
    }
    SystemKernel kernel = system.kernel();
    if (system.access().keepsViews()) {
      parts.add("scalar, because " + Access.KEEPS_VIEWS);
    } else if (edges != null && edges.whyNotGathered() != null) {
      parts.add("scalar, because " + edges.whyNotGathered());
    } else if (kernel != null) {
      parts.add(kernel.explain());
    }
    if (definition.trigger != null) {
      parts.add("on " + definition.phase + " of " + definition.trigger.name());
    }
    if (!definition.states.isEmpty()) {
      parts.add("in the states " + definition.states);
    }
    if (!definition.conditions.isEmpty()) {
      parts.add("has a run condition");
    }
    if (!system.state().enabled) {
      parts.add("disabled");
    }
    return parts.toString();
  }

  private static String grouping(EdgePlan edges) {
    Groups groups = edges.groups();
    int serial = groups.size(Groups.SERIAL);
    int count = groups.count();
    StringJoiner parts = new StringJoiner(", ", " (", ")").setEmptyValue("");
    if (count > 0) {
      parts.add(groups.grouped() + " in " + count + (count == 1 ? " group" : " groups"));
    }
    if (serial > 0) {
      parts.add(serial + " one by one");
    }
    if (edges.skipped() > 0) {
      parts.add(edges.skipped() + " skipped for a dead end");
    }
    return parts.toString();
  }

  /** Returns sentences on what else may keep the system from running, each after a space. */
  public static String obstacles(SystemRun system) {
    Definition definition = system.definition();
    return (system.state().enabled ? "" : " The system is disabled.")
        + (definition.isTriggered() ? " It runs only on " + definition.phase + "." : "")
        + (definition.states.isEmpty()
            ? ""
            : " It runs only in the states " + definition.states + ".")
        + (definition.conditions.isEmpty() ? "" : " It runs only while its conditions hold.");
  }
}
