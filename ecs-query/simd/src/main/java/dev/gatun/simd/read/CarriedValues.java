package dev.gatun.simd.read;

import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Repeat;
import dev.gatun.simd.read.Conditions.Condition;
import dev.gatun.simd.read.Value.Frozen;
import dev.gatun.simd.read.Value.Opaque;
import dev.gatun.simd.read.Value.Ordinal;
import dev.gatun.simd.read.Value.Primitive;
import dev.gatun.simd.read.Value.Shared;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a loop carries from round to round. It first assumes that nothing changes, and gives
 * up what each reading of the body disproves.
 */
final class CarriedValues {
  private static final int MAX_NESTING = 8;

  /** How a place is carried, from the strongest assumption to the weakest. */
  private enum Mode {
    UNCHANGED,
    UNIFORM,
    VARYING,
    LOST
  }

  private final ReadContext context;
  private final Merges merges;
  private final State entry;

  /** A place is a local's number or a heap key, then the fields of immutable objects within. */
  private final Map<List<Object>, Mode> modes = new HashMap<>();

  private final Set<Object> heapKeys;
  private Repeat loop = new Repeat(0);
  private State opened;
  private boolean settled;

  CarriedValues(ReadContext context, State entry) {
    this.context = context;
    this.entry = entry;
    merges = new Merges(context);
    heapKeys = new LinkedHashSet<>(entry.heap.keySet());
    opened = entry;
  }

  Repeat loop() {
    return loop;
  }

  /** Returns the state at the head of the loop, under the present assumptions. */
  State open() {
    loop = new Repeat(context.loopDepth);
    opened = entry.copy(entry.when);
    opened.locals.replaceAll((local, value) -> open(value, List.of(local)));
    for (Object key : heapKeys) {
      Value value = Objects.requireNonNull(context.heapValue(entry, key));
      opened.heap.put(key, open(value, List.of(key)));
    }
    return opened.copy(entry.when);
  }

  /** Links the state at the end of the body to the head, and returns whether it fits. */
  boolean close(State back) {
    settled = true;
    opened.locals.forEach(
        (local, value) -> close(value, back.locals.get(local), back.when, List.of(local)));
    for (Object key : Merges.heapKeys(opened, back)) {
      Value value = context.heapValue(opened, key);
      if (value != null) {
        heapKeys.add(key);
        close(value, context.heapValue(back, key), back.when, List.of(key));
      }
    }
    return settled;
  }

  private Value open(Value value, List<Object> place) {
    Mode mode = modes.getOrDefault(place, Mode.UNCHANGED);
    if (mode == Mode.UNCHANGED || mode == Mode.LOST) {
      return mode == Mode.LOST ? Opaque.UNSETTLED : value;
    }
    if (value instanceof Primitive(Node node)) {
      return new Primitive(loop.carry(node, mode == Mode.UNIFORM && node.isUniform()));
    }
    if (value instanceof Shared shared && mode == Mode.UNIFORM && shared.node().isUniform()) {
      return new Shared(loop.carry(shared.node(), true), shared.type());
    }
    Class<?> type = value instanceof Shared shared ? shared.type() : TypeTests.exactType(value);
    try {
      if (type != null && type.isEnum()) {
        return new Ordinal(loop.carry(merges.ordinal(value, type, entry.when), false), type);
      }
      if (type != null && !value.isNull()) {
        Map<Field, Value> fields = new LinkedHashMap<>(merges.fields(value, type, entry.when));
        fields.replaceAll((field, inner) -> open(inner, within(place, field)));
        return new Frozen(type, fields);
      }
      return Opaque.UNSETTLED;
    } catch (SideExit unreadable) {
      return Opaque.UNSETTLED;
    }
  }

  private void close(Value head, @Nullable Value back, Condition path, List<Object> place) {
    if (head instanceof Opaque || head.equals(back)) {
      return;
    }
    if (head instanceof Primitive(Node a) && back instanceof Primitive(Node b)) {
      Mode mode = a.isUniform() && b.isUniform() ? Mode.UNIFORM : Mode.VARYING;
      link(a, b, a.type() == b.type() ? mode : Mode.LOST, place);
      return;
    }
    if (head instanceof Shared a && back instanceof Shared b) {
      boolean uniform = a.node().isUniform() && b.node().isUniform();
      link(a.node(), b.node(), uniform ? Mode.UNIFORM : Mode.LOST, place);
      return;
    }
    Class<?> type = back == null ? null : Merges.commonType(head, back);
    if (back == null || type == null || place.size() > MAX_NESTING) {
      weaken(place, Mode.LOST);
    } else if (!weaken(place, Mode.VARYING)) {
      closeValue(head, back, type, path, place);
    }
  }

  private void closeValue(
      Value head, Value back, Class<?> type, Condition path, List<Object> place) {
    try {
      if (head instanceof Ordinal ordinal) {
        link(ordinal.node(), merges.ordinal(back, type, path), Mode.VARYING, place);
        return;
      }
      Map<Field, Value> fields = merges.fields(back, type, path);
      ((Frozen) head)
          .fields()
          .forEach((field, inner) -> close(inner, fields.get(field), path, within(place, field)));
    } catch (SideExit unreadable) {
      weaken(place, Mode.LOST);
    }
  }

  private void link(Node head, Node back, Mode mode, List<Object> place) {
    if (!weaken(place, mode)) {
      Repeat.Carried.of(head).next(back);
    }
  }

  /** Makes sure that a place is carried in at least this mode, and returns whether it was not. */
  private boolean weaken(List<Object> place, Mode mode) {
    if (mode.compareTo(modes.getOrDefault(place, Mode.UNCHANGED)) <= 0) {
      return false;
    }
    modes.put(place, mode);
    settled = false;
    return true;
  }

  private static List<Object> within(List<Object> place, Field field) {
    List<Object> inner = new ArrayList<>(place);
    inner.add(field);
    return inner;
  }
}
