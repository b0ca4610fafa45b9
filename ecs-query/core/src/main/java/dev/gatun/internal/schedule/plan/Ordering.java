package dev.gatun.internal.schedule.plan;

import dev.gatun.error.GatunException;
import dev.gatun.error.ScheduleError;
import dev.gatun.internal.schedule.model.Access;
import dev.gatun.internal.schedule.model.Body;
import dev.gatun.internal.schedule.model.Definition;
import dev.gatun.internal.schedule.model.Methods;
import dev.gatun.spi.SystemDescriptor;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The order of one phase's systems. Explicit orderings come first. Each conflicting pair that those
 * leave open then runs in the order of adding, unless earlier edges already imply the opposite.
 */
public final class Ordering {
  /** Says that one system finishes before another starts. Both are places in {@link #systems}. */
  public record Edge(int from, int to, String reason) {}

  /** Short schedules are the ones that programs build again and again. */
  private static final int MOST_REMEMBERED_SYSTEMS = 64;

  private static final int MOST_REMEMBERED_PHASES = 256;

  /** By all that decides them, which is numbers and names, and so keeps no class alive. */
  private static final Map<List<Object>, Found> KNOWN = new ConcurrentHashMap<>();

  /** The fields below that do not refer to the systems. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Found(List<Edge> edges, BitSet[] chosen, int[] origin, int comparisons) {}

  private final List<Access> added;
  private final List<Access> systems = new ArrayList<>();
  private final List<Edge> edges;

  /** By order of adding: the edges that leave each system. */
  private final List<List<Edge>> outgoing = new ArrayList<>();

  /** By order of adding: the systems that each one comes after, directly or not. */
  private final BitSet[] earlier;

  /** The same, by explicit orderings alone. */
  private final BitSet[] chosen;

  /** For each place of a serial run, its system's place in the order of adding. */
  private final int[] origin;

  private int comparisons;

  /** Takes the systems in the order of adding. Orderings that name other systems are ignored. */
  public Ordering(List<Access> added) {
    this.added = added;
    this.earlier = new BitSet[added.size()];
    List<Object> key = added.size() <= MOST_REMEMBERED_SYSTEMS ? keyOf(added) : null;
    Found known = key == null ? null : KNOWN.get(key);
    if (known != null) {
      this.edges = known.edges;
      this.chosen = known.chosen;
      this.origin = known.origin;
      this.comparisons = known.comparisons;
      for (int place : origin) {
        systems.add(added.get(place));
      }
      return;
    }
    this.edges = new ArrayList<>();
    this.origin = new int[added.size()];
    for (int i = 0; i < earlier.length; i++) {
      outgoing.add(new ArrayList<>());
      earlier[i] = new BitSet();
    }
    addExplicitEdges();
    this.chosen = Stream.of(earlier).map(set -> (BitSet) set.clone()).toArray(BitSet[]::new);
    addConflictEdges();
    sort();
    if (key != null) {
      if (KNOWN.size() >= MOST_REMEMBERED_PHASES) {
        KNOWN.clear();
      }
      KNOWN.put(key, new Found(List.copyOf(edges), chosen, origin, comparisons));
    }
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
    ConflictIndex rivals = new ConflictIndex();
    // A sync point is placed by the order of adding on purpose.
    for (int second = 0, sinceSync = 0; second < systems.size(); second++) {
      BitSet firsts = rivals.add(systems.get(second));
      sinceSync = isSync(second) ? second + 1 : sinceSync;
      for (int first = firsts.nextSetBit(sinceSync);
          first >= 0;
          first = firsts.nextSetBit(first + 1)) {
        String reason =
            chosen[origin[second]].get(origin[first])
                ? null
                : systems.get(first).conflictWith(systems.get(second));
        if (reason != null) {
          pairs.add(new Edge(first, second, reason));
        }
      }
    }
    pairs.sort(Comparator.comparingInt(Edge::from));
    return pairs;
  }

  /** Returns how many pairs of systems were compared to find the edges. */
  int comparisons() {
    return comparisons;
  }

  private static List<Object> keyOf(List<Access> added) {
    List<Object> key = new ArrayList<>();
    for (Access access : added) {
      Definition system = access.definition();
      Collections.addAll(key, access.number(), system.labels());
      Collections.addAll(key, List.copyOf(system.before), List.copyOf(system.after));
    }
    return key;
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
            int from = before ? i : other;
            int to = before ? other : i;
            // A member may be ordered against the rest of its own set.
            if ((other != i || label.equals(system.name)) && !earlier[to].get(from)) {
              String reason =
                  "%s is declared %s %s"
                      .formatted(system.name, before ? "before" : "after", describe(label, other));
              addExplicit(new Edge(from, to, reason));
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
    if (edge.from == edge.to || earlier[edge.from].get(edge.to)) {
      throw cycleThrough(edge);
    }
    add(edge);
  }

  private void addConflictEdges() {
    ConflictIndex rivals = new ConflictIndex();
    for (int second = 0; second < added.size(); second++) {
      BitSet open = rivals.add(added.get(second));
      open.andNot(earlier[second]);
      // Nearest first, so that most edges which others imply are never made.
      for (int first = open.length() - 1; first >= 0; first = open.previousSetBit(first - 1)) {
        if (!earlier[first].get(second)) {
          comparisons++;
          String reason = added.get(first).conflictWith(added.get(second));
          if (reason != null) {
            add(new Edge(first, second, reason));
            open.andNot(earlier[second]);
          }
        }
      }
    }
  }

  private void add(Edge edge) {
    edges.add(edge);
    outgoing.get(edge.from).add(edge);
    Deque<Edge> open = new ArrayDeque<>(List.of(edge));
    while (!open.isEmpty()) {
      int next = open.pop().to;
      if (!earlier[next].get(edge.from)) {
        earlier[next].set(edge.from);
        earlier[next].or(earlier[edge.from]);
        open.addAll(outgoing.get(next));
      }
    }
  }

  private void sort() {
    int[] waitingFor = new int[added.size()];
    edges.forEach(edge -> waitingFor[edge.to]++);
    BitSet ready = new BitSet();
    for (int i = 0; i < waitingFor.length; i++) {
      ready.set(i, waitingFor[i] == 0);
    }
    int[] place = new int[added.size()];
    for (int next = ready.nextSetBit(0); next >= 0; next = ready.nextSetBit(0)) {
      ready.clear(next);
      place[next] = systems.size();
      origin[systems.size()] = next;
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
    return outgoing.get(from).stream()
        .filter(edge -> edge.to == goal || earlier[goal].get(edge.to))
        .findFirst()
        .orElseThrow();
  }
}
