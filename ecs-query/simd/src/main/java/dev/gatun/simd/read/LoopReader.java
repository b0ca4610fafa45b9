package dev.gatun.simd.read;

import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Repeat;
import dev.gatun.simd.read.Conditions.Condition;
import dev.gatun.simd.read.ReadContext.Fault;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads one loop: unrolled if it has a small constant count, else as a {@link Repeat}. */
final class LoopReader {
  private static final int MAX_UNROLLED = 16;

  private final Activation activation;
  private final ReadContext context;
  private final Conditions conditions;
  private final int head;
  private final int end;

  LoopReader(Activation activation, int head) {
    this.activation = activation;
    this.head = head;
    context = activation.context;
    conditions = context.conditions;
    end = activation.code.loopEnd(head);
  }

  void read() {
    // Some compilers put the test last, and enter the loop there.
    if (!activation.waiting.subMap(head, false, end, true).isEmpty()) {
      readBody();
    }
    if (!activation.waiting.containsKey(head)) {
      return;
    }
    NavigableMap<Integer, State> before = new TreeMap<>();
    activation.waiting.forEach((at, state) -> before.put(at, state.copy(state.when)));
    int faults = context.faults.size();
    int sinkCalls = context.sinkCalls.size();
    int stores = context.stores.size();
    if (!unroll(faults)) {
      context.stores.subList(stores, context.stores.size()).clear();
      context.sinkCalls.subList(sinkCalls, context.sinkCalls.size()).clear();
      repeat(before, faults);
    }
  }

  private void readBody() {
    activation.decided.subMap(head, true, end, true).clear();
    activation.read(head, end, head);
  }

  private boolean unroll(int firstFault) {
    for (int round = 0; round <= MAX_UNROLLED; round++) {
      readBody();
      if (!activation.waiting.containsKey(head)) {
        refuseIfEveryRowEscapes(firstFault);
        return true;
      }
      boolean counted =
          activation.decided.subMap(head, true, end, true).entrySet().stream()
              .anyMatch(b -> b.getKey() == end || b.getValue() > end || b.getValue() < head);
      if (!counted) {
        break;
      }
    }
    return false;
  }

  /** A loop that lanes can run only when it is empty is better reported than tolerated. */
  private void refuseIfEveryRowEscapes(int firstFault) {
    for (Fault fault : faultsSince(firstFault)) {
      if (!fault.failure() && fault.when().uniform) {
        throw fault.reason();
      }
    }
  }

  private void repeat(NavigableMap<Integer, State> outside, int firstFault) {
    State entry = Objects.requireNonNull(outside.remove(head));
    CarriedValues carried = new CarriedValues(context, entry);
    context.loopDepth++;
    boolean together = true;
    DivergentLoop divergent;
    State back;
    boolean settled;
    do {
      faultsSince(firstFault).clear();
      State start = carried.open();
      divergent = together ? null : new DivergentLoop(context, carried.loop(), entry.when);
      back = readRound(start, carried.loop(), divergent);
      settled = back == null || carried.close(back);
      if (together && back != null && leavesEarly(conditions.possibly(back.when))) {
        together = false;
        settled = false;
      }
    } while (!settled);
    context.loopDepth--;

    activation.position = head;
    NavigableMap<Integer, State> exits = activation.waiting;
    activation.waiting = outside;
    if (back == null) {
      refuseIfEveryRowEscapes(firstFault);
    }
    Condition stays = back == null ? Condition.NEVER : back.when;
    if (divergent == null) {
      Condition again = conditions.possibly(stays);
      carried.loop().repeatWhile(conditions.node(again));
      gatherFaults(carried.loop(), again, firstFault);
      exits
          .values()
          .forEach(exit -> exit.when = conditions.assuming(exit.when, conditions.not(again)));
    } else {
      divergent.close(stays, faultsSince(firstFault), exits.values());
    }
    exits.forEach(activation::send);
  }

  /** Reads the body once, and returns the state that comes back to the head, if any does. */
  private @Nullable State readRound(State start, Repeat loop, @Nullable DivergentLoop divergent) {
    if (divergent != null) {
      start.when = divergent.head();
      context.divergentLoops.add(loop);
    }
    activation.waiting = new TreeMap<>();
    activation.waiting.put(head, start);
    readBody();
    context.divergentLoops.remove(loop);
    return activation.waiting.remove(head);
  }

  /** Returns whether a row can leave while others go round again. */
  private boolean leavesEarly(Condition again) {
    return activation.waiting.values().stream()
        .anyMatch(exit -> !conditions.and(exit.when, again).isNever());
  }

  /** Replaces the faults of one round by those of all rounds, which the loop has to carry. */
  private void gatherFaults(Repeat loop, Condition again, int firstFault) {
    List<Fault> body = List.copyOf(faultsSince(firstFault));
    faultsSince(firstFault).clear();
    for (boolean uniform : new boolean[] {true, false}) {
      Node gathered = loop.carry(context.graph.bool(false), uniform);
      Condition anyRound = Condition.NEVER;
      for (Fault fault : body) {
        if (fault.when().uniform == uniform) {
          Condition during = conditions.assuming(fault.when(), again);
          Condition when = conditions.assuming(fault.when(), conditions.not(again));
          if (!during.isNever()) {
            anyRound = conditions.or(anyRound, during);
            when = conditions.or(when, conditions.of(gathered));
          }
          context.faults.add(fault.with(when));
        }
      }
      Repeat.Carried.of(gathered).next(context.graph.or(gathered, conditions.node(anyRound)));
    }
  }

  private List<Fault> faultsSince(int first) {
    return context.faults.subList(first, context.faults.size());
  }
}
