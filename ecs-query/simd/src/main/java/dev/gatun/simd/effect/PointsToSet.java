package dev.gatun.simd.effect;

import java.util.LinkedHashSet;
import java.util.Set;

/** A field or a result, whose value only grows. Those who read it are read again when it does. */
final class PointsToSet {
  private final Set<Invocation> readers = new LinkedHashSet<>();
  private Set<Referent> value = Referent.NOTHING;

  Set<Referent> read(Invocation reader) {
    readers.add(reader);
    return value;
  }

  /** Returns the value, once the analysis has ended. */
  Set<Referent> last() {
    return value;
  }

  void add(Set<Referent> more) {
    if (!value.containsAll(more)) {
      value = Referent.union(value, more);
      readers.forEach(Invocation::invalidate);
      readers.clear();
    }
  }
}
