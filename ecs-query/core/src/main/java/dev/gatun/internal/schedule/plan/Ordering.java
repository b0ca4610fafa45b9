package dev.gatun.internal.schedule.plan;

import dev.gatun.error.GatunException;
import dev.gatun.error.ScheduleError;
import dev.gatun.internal.schedule.model.Access;
import dev.gatun.internal.schedule.model.Body;
import dev.gatun.internal.schedule.model.Definition;
import dev.gatun.internal.schedule.model.Methods;
import dev.gatun.internal.schedule.model.Use;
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
 * leave open then runs in the order of adding, unless earlier dependencies already imply the
 * opposite.
 */
public final class Ordering {
  /** Says that one system finishes before another starts. Both are places in {@link #systems}. */
  public record Dependency(int from, int to, String reason) {}

  /** Short schedules are the ones that programs build again and again. */
  private static final int MOST_REMEMBERED_SYSTEMS = 64;

  private static final int MOST_REMEMBERED_PHASES = 256;

  /** By all that decides them, which is numbers and names, and so keeps no class alive. */
  private static final Map<List<Object>, Found> KNOWN = new ConcurrentHashMap<>();

  /** The fields below that do not refer to the systems. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Found(
      List<Dependency> dependencies, BitSet[] chosen, int[] origin, int comparisons) {}

  private final List<Access> added;
  private final List<Access> systems = new ArrayList<>();
  private final List<Dependency> dependencies;

  /** By order of adding: the dependencies that leave each system. */
  private final List<List<Dependency>> outgoing = new ArrayList<>();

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
      this.dependencies = known.dependencies;
      this.chosen = known.chosen;
      this.origin = known.origin;
      this.comparisons = known.comparisons;
      for (int place : origin) {
        systems.add(added.get(place));
      }
      return;
    }
    this.dependencies = new ArrayList<>();
    this.origin = new int[added.size()];
    for (int i = 0; i < earlier.length; i++) {
      outgoing.add(new ArrayList<>());
      earlier[i] = new BitSet();
    }
    addExplicitDependencies();
    this.chosen = Stream.of(earlier).map(set -> (BitSet) set.clone()).toArray(BitSet[]::new);
    addConflictDependencies();
    sort();
    if (key != null) {
      if (KNOWN.size() >= MOST_REMEMBERED_PHASES) {
        KNOWN.clear();
      }
      KNOWN.put(key, new Found(List.copyOf(dependencies), chosen, origin, comparisons));
    }
  }

  /** Returns the systems in the order of a serial run. */
  public List<Access> systems() {
    return systems;
  }

  public String nameAt(int place) {
    return systems.get(place).definition().name;
  }

  public List<Dependency> dependencies() {
    return dependencies;
  }

  /** Returns the conflicting pairs that only the order of adding decides. */
  public List<Dependency> ambiguities() {
    List<Dependency> pairs = new ArrayList<>();
    ConflictIndex index = new ConflictIndex();
    // A sync point is placed by the order of adding on purpose.
    for (int second = 0, sinceSync = 0; second < systems.size(); second++) {
      BitSet firsts = index.add(systems.get(second));
      sinceSync = isSync(second) ? second + 1 : sinceSync;
      for (int first = firsts.nextSetBit(sinceSync);
          first >= 0;
          first = firsts.nextSetBit(first + 1)) {
        String reason =
            chosen[origin[second]].get(origin[first])
                ? null
                : systems.get(first).conflictWith(systems.get(second));
        if (reason != null) {
          pairs.add(new Dependency(first, second, reason));
        }
      }
    }
    pairs.sort(Comparator.comparingInt(Dependency::from));
    return pairs;
  }

  /** Returns how many pairs of systems were compared to find the dependencies. */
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

  private void addExplicitDependencies() {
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
              addExplicit(new Dependency(from, to, reason));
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

  private void addExplicit(Dependency dependency) {
    if (dependency.from == dependency.to || earlier[dependency.from].get(dependency.to)) {
      throw cycleThrough(dependency);
    }
    add(dependency);
  }

  private void addConflictDependencies() {
    ConflictIndex index = new ConflictIndex();
    for (int second = 0; second < added.size(); second++) {
      BitSet open = index.add(added.get(second));
      open.andNot(earlier[second]);
      // Nearest first, so that most dependencies which others imply are never made.
      for (int first = open.length() - 1; first >= 0; first = open.previousSetBit(first - 1)) {
        if (!earlier[first].get(second)) {
          comparisons++;
          String reason = added.get(first).conflictWith(added.get(second));
          if (reason != null) {
            add(new Dependency(first, second, reason));
            open.andNot(earlier[second]);
          }
        }
      }
    }
  }

  private void add(Dependency dependency) {
    dependencies.add(dependency);
    outgoing.get(dependency.from).add(dependency);
    Deque<Dependency> open = new ArrayDeque<>(List.of(dependency));
    while (!open.isEmpty()) {
      int next = open.pop().to;
      if (!earlier[next].get(dependency.from)) {
        earlier[next].set(dependency.from);
        earlier[next].or(earlier[dependency.from]);
        open.addAll(outgoing.get(next));
      }
    }
  }

  private void sort() {
    int[] waitingFor = new int[added.size()];
    dependencies.forEach(dependency -> waitingFor[dependency.to]++);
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
      outgoing
          .get(next)
          .forEach(dependency -> ready.set(dependency.to, --waitingFor[dependency.to] == 0));
    }
    dependencies.replaceAll(dependency ->
        new Dependency(place[dependency.from], place[dependency.to], dependency.reason));
    dependencies.sort(Comparator.comparingInt(Dependency::to).thenComparingInt(Dependency::from));
  }

  private GatunException cycleThrough(Dependency closing) {
    StringJoiner path = new StringJoiner(" -> ").add(added.get(closing.from).definition().name);
    StringJoiner reasons = new StringJoiner("; ");
    for (Dependency dependency = closing; ; dependency = stepTowards(dependency.to, closing.from)) {
      path.add(added.get(dependency.to).definition().name);
      reasons.add(dependency.reason);
      if (dependency.to == closing.from) {
        return ScheduleError.ORDER_CYCLE.exception(
            "The systems form a cycle: %s (%s). Remove one of these orderings."
                .formatted(path, reasons));
      }
    }
  }

  private Dependency stepTowards(int from, int goal) {
    return outgoing.get(from).stream()
        .filter(dependency -> dependency.to == goal || earlier[goal].get(dependency.to))
        .findFirst()
        .orElseThrow();
  }

  /** An index of systems by what they use, so that only those that may conflict are compared. */
  private static final class ConflictIndex {
    private final Map<Use.Key, BitSet> users = new HashMap<>();
    private final Map<Use.Key, BitSet> writers = new HashMap<>();
    private final BitSet unbounded = new BitSet();
    private int count;

    /**
     * Gives a system the next number, and returns those of the earlier ones that it may conflict
     * with.
     */
    BitSet add(Access system) {
      BitSet candidates = (BitSet) unbounded.clone();
      if (system.isUnbounded()) {
        candidates.set(0, count);
        unbounded.set(count);
      }
      for (Use use : system.uses()) {
        for (Use.Key key : use.conflictKeys()) {
          candidates.or((use.writes() ? users : writers).getOrDefault(key, unbounded));
        }
        for (Use.Key key : use.keys()) {
          users.computeIfAbsent(key, _ -> new BitSet()).set(count);
          if (use.writes()) {
            writers.computeIfAbsent(key, _ -> new BitSet()).set(count);
          }
        }
      }
      candidates.clear(count++);
      return candidates;
    }
  }
}
