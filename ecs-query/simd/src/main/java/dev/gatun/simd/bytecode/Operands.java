package dev.gatun.simd.bytecode;

import java.lang.classfile.Instruction;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Follows a method's reference parameters over the operand stack, to the calls that get them. A
 * parameter goes by the local variable that it arrives in.
 */
public final class Operands {
  /** An operand that is not known to be a parameter. */
  public static final int OTHER = -1;

  private final BitSet followed = new BitSet();
  private final BitSet escaped = new BitSet();
  private final Map<Integer, List<Integer>> calls = new HashMap<>();

  /** The stack before each instruction, where that is known so far. */
  private final Map<Integer, List<Integer>> stacks = new HashMap<>();

  private List<Integer> stack = new ArrayList<>();

  /** {@code locals} is how many local variables the receiver and the parameters take. */
  public Operands(Code code, int locals) {
    followed.set(0, locals);
    for (int at = 0; at < code.size(); at++) {
      if (code.at(at) instanceof StoreInstruction store) {
        followed.clear(store.slot());
      }
    }
    for (int at = 0; at < code.size(); at++) {
      // Only a handler or a jump backwards leads to code without a stack, and neither is followed.
      stack = new ArrayList<>(stacks.computeIfAbsent(at, _ -> List.of()));
      Instruction instruction = code.at(at);
      execute(instruction, at);
      for (int next : code.successors(at)) {
        flow(at, next);
      }
    }
  }

  /** Returns what a call puts in each local variable of its method: a parameter, or not. */
  public List<Integer> ofCall(int at) {
    return calls.getOrDefault(at, List.of());
  }

  /** Returns whether a parameter may go anywhere but to the calls that name it. */
  public boolean escapes(int local) {
    return escaped.get(local) || !followed.get(local);
  }

  private void flow(int from, int to) {
    List<Integer> known = stacks.putIfAbsent(to, List.copyOf(stack));
    if (known == null || known.equals(stack)) {
      return;
    }
    List<Integer> merged = new ArrayList<>();
    // Stacks are compared from the top, as one that a handler began lacks its exception.
    for (int depth = Math.max(known.size(), stack.size()); depth > 0; depth--) {
      int one = depth <= known.size() ? known.get(known.size() - depth) : OTHER;
      int other = depth <= stack.size() ? stack.get(stack.size() - depth) : OTHER;
      merged.add(one == other ? one : OTHER);
      if (one != other) {
        escape(one);
        escape(other);
      }
    }
    if (to > from) {
      stacks.put(to, merged);
    }
  }

  private void execute(Instruction instruction, int at) {
    if (instruction instanceof LoadInstruction load && load.typeKind() == TypeKind.REFERENCE) {
      stack.add(followed.get(load.slot()) ? load.slot() : OTHER);
      return;
    }
    StackEffect effect = StackEffect.of(instruction);
    List<Integer> taken = new ArrayList<>();
    while (taken.size() < effect.taken()) {
      taken.addFirst(pop());
    }
    if (instruction instanceof InvokeInstruction) {
      calls.put(at, taken);
    } else {
      taken.forEach(this::escape);
    }
    stack.addAll(Collections.nCopies(effect.given(), OTHER));
  }

  private int pop() {
    return stack.isEmpty() ? OTHER : stack.removeLast();
  }

  private void escape(int operand) {
    if (operand != OTHER) {
      escaped.set(operand);
    }
  }
}
