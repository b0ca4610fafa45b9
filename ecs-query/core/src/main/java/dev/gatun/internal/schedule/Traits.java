package dev.gatun.internal.schedule;

import dev.gatun.internal.schedule.edge.EdgePlan;
import dev.gatun.internal.schedule.edge.Groups;
import dev.gatun.internal.schedule.kernel.SystemKernel;
import dev.gatun.internal.schedule.model.Access;
import dev.gatun.internal.schedule.model.Definition;
import dev.gatun.internal.schedule.run.SystemRun;
import java.util.StringJoiner;

/** Puts into words how a system runs. */
public final class Traits {
  private Traits() {}

  public static String of(SystemRun system) {
    Definition definition = system.definition();
    EdgePlan edges = system.edges();
    StringJoiner traits = new StringJoiner("; ");
    traits.add(
        switch (definition.body.kind()) {
          case EACH -> edges == null ? "each entity" : "each edge" + grouping(edges);
          case EACH_CHUNK -> "each chunk";
          case ONCE -> system.access().isExclusive() ? "once, alone" : "once";
          case SYNC -> "applies commands";
        });
    String whyUnsplit = system.access().whyUnsplit();
    if (definition.body.query() != null) {
      traits.add(whyUnsplit == null ? "may be split" : "not split, because " + whyUnsplit);
    } else if (definition.pinned) {
      traits.add("on the calling thread");
    }
    SystemKernel kernel = system.kernel();
    if (system.access().keepsViews()) {
      traits.add("scalar, because " + Access.KEEPS_VIEWS);
    } else if (edges != null && edges.whyNotGathered() != null) {
      traits.add("scalar, because " + edges.whyNotGathered());
    } else if (kernel != null) {
      traits.add(kernel.explain());
    }
    if (definition.trigger != null) {
      traits.add("on " + definition.phase + " of " + definition.trigger.name());
    }
    if (!definition.states.isEmpty()) {
      traits.add("in the states " + definition.states);
    }
    if (!definition.conditions.isEmpty()) {
      traits.add("has a run condition");
    }
    if (!system.state().enabled) {
      traits.add("disabled");
    }
    return traits.toString();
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
