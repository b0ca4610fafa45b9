package dev.gatun.internal.schedule.plan;

import dev.gatun.error.GatunException;
import dev.gatun.error.ScheduleError;
import dev.gatun.internal.schedule.model.Access;
import dev.gatun.internal.schedule.model.Body;
import dev.gatun.internal.schedule.model.Definition;
import dev.gatun.internal.schedule.model.Methods;
import dev.gatun.spi.SystemDescriptor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * The order of one phase's systems. Explicit orderings come first. Each conflicting pair that those
 * leave open then runs in the order of adding, unless earlier edges already imply the opposite.
 */
public final class Ordering {
  /** Says that one system finishes before another starts. Both are places in {@link #systems}. */
  public record Edge(int from, int to, String reason) {}

  private final List<Access> added;
  private final List<Access> systems = new ArrayList<>();
  private final List<Edge> edges = new ArrayList<>();

  /** By order of adding: the systems that each one comes before, directly or not. */
  private final BitSet[] later;

  /** The same, by explicit orderings alone. */
  private final BitSet[] chosen;

  /** Takes the systems in the order of adding. Orderings that name other systems are ignored. */
  public Ordering(List<Access> added) {
    this.added = added;
    this.later = Stream.generate(BitSet::new).limit(added.size()).toArray(BitSet[]::new);
    addExplicitEdges();
    this.chosen = Stream.of(later).map(set -> (BitSet) set.clone()).toArray(BitSet[]::new);
    addConflictEdges();
    sort();
  }

  /** Returns the systems in the order of a serial run. */
  public List<Access> systems() {
    return systems;
  }

  public String nameAt(int place) {
    return systems.get(place).definition().name;
  }

  public List<Edge> edges() {
    return edges;
  }

  /** Returns the conflicting pairs that only the order of adding decides. */
  public List<Edge> ambiguities() {
    List<Edge> pairs = new ArrayList<>();
    int[] origin = systems.stream().mapToInt(added::indexOf).toArray();
    for (int first = 0; first < systems.size(); first++) {
      // A sync point is placed by the order of adding on purpose.
      for (int second = first + 1;
          second < systems.size() && !isSync(first) && !isSync(second);
          second++) {
        String reason = systems.get(first).conflictWith(systems.get(second));
        if (reason != null && !chosen[origin[first]].get(origin[second])) {
          pairs.add(new Edge(first, second, reason));
        }
      }
    }
    return pairs;
  }

  private boolean isSync(int place) {
    return systems.get(place).definition().body.kind() == Body.Kind.SYNC;
  }

  private void addExplicitEdges() {
    Map<String, BitSet> byLabel = new HashMap<>();
    for (int i = 0; i < added.size(); i++) {
      for (String label : added.get(i).definition().labels()) {
        byLabel.computeIfAbsent(label, _ -> new BitSet()).set(i);
      }
    }
    for (int i = 0; i < added.size(); i++) {
      Definition system = added.get(i).definition();
      for (boolean before : new boolean[] {true, false}) {
        for (String label : before ? system.before : system.after) {
          BitSet others = byLabel.getOrDefault(label, new BitSet());
          for (int other = others.nextSetBit(0); other >= 0; other = others.nextSetBit(other + 1)) {
            String reason =
                "%s is declared %s %s"
                    .formatted(system.name, before ? "before" : "after", describe(label, other));
            // A member may be ordered against the rest of its own set.
            if (other != i || label.equals(system.name)) {
              addExplicit(new Edge(before ? i : other, before ? other : i, reason));
            }
          }
        }
      }
    }
  }

  private String describe(String label, int member) {
    Definition system = added.get(member).definition();
    SystemDescriptor method = system.body.descriptor();
    boolean named =
        label.equals(system.name) || (method != null && label.equals(Methods.setOf(method)));
    return named ? system.name : "the set " + label;
  }

  private void addExplicit(Edge edge) {
    if (edge.from == edge.to || later[edge.to].get(edge.from)) {
      throw cycleThrough(edge);
    }
    if (!later[edge.from].get(edge.to)) {
      add(edge);
    }
  }

  private void addConflictEdges() {
    for (int second = 1; second < added.size(); second++) {
      // Nearest first, so that most edges which others imply are never made.
      for (int first = second - 1; first >= 0; first--) {
        if (!later[first].get(second) && !later[second].get(first)) {
          String reason = added.get(first).conflictWith(added.get(second));
          if (reason != null) {
            add(new Edge(first, second, reason));
          }
        }
      }
    }
  }

  private void add(Edge edge) {
    edges.add(edge);
    for (int i = 0; i < later.length; i++) {
      if ((i == edge.from || later[i].get(edge.from)) && !later[i].get(edge.to)) {
        later[i].set(edge.to);
        later[i].or(later[edge.to]);
      }
    }
  }

  private void sort() {
    int[] waitingFor = new int[added.size()];
    List<List<Edge>> outgoing =
        Stream.<List<Edge>>generate(ArrayList::new).limit(added.size()).toList();
    for (Edge edge : edges) {
      waitingFor[edge.to]++;
      outgoing.get(edge.from).add(edge);
    }
    BitSet ready = new BitSet();
    for (int i = 0; i < waitingFor.length; i++) {
      ready.set(i, waitingFor[i] == 0);
    }
    int[] place = new int[added.size()];
    for (int next = ready.nextSetBit(0); next >= 0; next = ready.nextSetBit(0)) {
      ready.clear(next);
      place[next] = systems.size();
      systems.add(added.get(next));
      outgoing.get(next).forEach(edge -> ready.set(edge.to, --waitingFor[edge.to] == 0));
    }
    edges.replaceAll(edge -> new Edge(place[edge.from], place[edge.to], edge.reason));
    edges.sort(Comparator.comparingInt(Edge::to).thenComparingInt(Edge::from));
  }

  private GatunException cycleThrough(Edge closing) {
    StringJoiner path = new StringJoiner(" -> ").add(added.get(closing.from).definition().name);
    StringJoiner reasons = new StringJoiner("; ");
    for (Edge edge = closing; ; edge = stepTowards(edge.to, closing.from)) {
      path.add(added.get(edge.to).definition().name);
      reasons.add(edge.reason);
      if (edge.to == closing.from) {
        return ScheduleError.ORDER_CYCLE.exception(
            "The systems form a cycle: %s (%s). Remove one of these orderings."
                .formatted(path, reasons));
      }
    }
  }

  private Edge stepTowards(int from, int goal) {
    return edges.stream()
        .filter(edge -> edge.from == from && (edge.to == goal || later[edge.to].get(goal)))
        .findFirst()
        .orElseThrow();
  }
}
