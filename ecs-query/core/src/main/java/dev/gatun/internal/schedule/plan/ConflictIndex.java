package dev.gatun.internal.schedule.plan;

import dev.gatun.internal.schedule.model.Access;
import dev.gatun.internal.schedule.model.Use;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** An index of systems by what they use, so that only those that may conflict are compared. */
final class ConflictIndex {
  private final Map<Use.Key, BitSet> users = new HashMap<>();
  private final Map<Use.Key, BitSet> writers = new HashMap<>();
  private final BitSet unbounded = new BitSet();
  private int count;

  /**
   * Gives a system the next number, and returns those of the earlier ones that it may conflict
   * with.
   */
  BitSet add(Access system) {
    BitSet rivals = (BitSet) unbounded.clone();
    if (system.isUnbounded()) {
      rivals.set(0, count);
      unbounded.set(count);
    }
    for (Use use : system.uses()) {
      for (Use.Key key : use.rivalKeys()) {
        rivals.or((use.writes() ? users : writers).getOrDefault(key, unbounded));
      }
      for (Use.Key key : use.keys()) {
        users.computeIfAbsent(key, _ -> new BitSet()).set(count);
        if (use.writes()) {
          writers.computeIfAbsent(key, _ -> new BitSet()).set(count);
        }
      }
    }
    rivals.clear(count++);
    return rivals;
  }
}
