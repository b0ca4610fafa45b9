package dev.gatun.simd.bytecode;

import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.NewMultiArrayInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.BitSet;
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
      for (Label target : Code.targets(instruction)) {
        flow(at, code.indexOf(target));
      }
      if (fallsThrough(instruction)) {
        flow(at, at + 1);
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
    switch (instruction) {
      case LoadInstruction load when load.typeKind() == TypeKind.REFERENCE ->
          stack.add(followed.get(load.slot()) ? load.slot() : OTHER);
      case LoadInstruction load -> replace(0, load.typeKind().slotSize());
      case StoreInstruction store -> replace(store.typeKind().slotSize(), 0);
      case ConstantInstruction constant -> replace(0, constant.typeKind().slotSize());
      case ArrayLoadInstruction load -> replace(2, load.typeKind().slotSize());
      case ArrayStoreInstruction store -> replace(2 + store.typeKind().slotSize(), 0);
      case ConvertInstruction cast -> replace(cast.fromType().slotSize(), cast.toType().slotSize());
      case ReturnInstruction exit -> replace(exit.typeKind().slotSize(), 0);
      case NewMultiArrayInstruction array -> replace(array.dimensions(), 1);
      case OperatorInstruction operator -> operate(operator);
      case FieldInstruction field -> access(field);
      case InvokeDynamicInstruction call ->
          replace(sizeOf(call.typeSymbol()), sizeOf(call.typeSymbol().returnType()));
      case InvokeInstruction call -> {
        List<Integer> operands = new ArrayList<>();
        int count = sizeOf(call.typeSymbol()) + (call.opcode() == Opcode.INVOKESTATIC ? 0 : 1);
        while (operands.size() < count) {
          operands.addFirst(pop());
        }
        calls.put(at, operands);
        replace(0, sizeOf(call.typeSymbol().returnType()));
      }
      default -> shuffle(instruction.opcode());
    }
  }

  private void operate(OperatorInstruction operator) {
    int size = operator.typeKind().slotSize();
    switch (operator.opcode()) {
      case ARRAYLENGTH, INEG, LNEG, FNEG, DNEG -> replace(size, size);
      case LSHL, LSHR, LUSHR -> replace(3, 2);
      case LCMP, DCMPL, DCMPG -> replace(4, 1);
      default -> replace(2 * size, size);
    }
  }

  private void access(FieldInstruction field) {
    int size = sizeOf(field.typeSymbol());
    switch (field.opcode()) {
      case GETSTATIC -> replace(0, size);
      case PUTSTATIC -> replace(size, 0);
      case GETFIELD -> replace(1, size);
      default -> replace(1 + size, 0);
    }
  }

  private void shuffle(Opcode opcode) {
    switch (opcode) {
      case NOP, IINC, IINC_W, GOTO, GOTO_W, RET, RET_W -> {}
      case NEW, JSR, JSR_W -> replace(0, 1);
      case NEWARRAY, ANEWARRAY, CHECKCAST, INSTANCEOF -> replace(1, 1);
      case DUP -> replace(1, 2);
      case DUP_X1 -> replace(2, 3);
      case DUP_X2 -> replace(3, 4);
      case DUP2 -> replace(2, 4);
      case DUP2_X1 -> replace(3, 5);
      case DUP2_X2 -> replace(4, 6);
      case SWAP -> replace(2, 2);
      case POP2, IF_ACMPEQ, IF_ACMPNE -> replace(2, 0);
      case IF_ICMPEQ, IF_ICMPNE, IF_ICMPLT, IF_ICMPGE, IF_ICMPGT, IF_ICMPLE -> replace(2, 0);
      // The other branches, the switches, the monitors, a throw and a pop.
      default -> replace(1, 0);
    }
  }

  private void replace(int taken, int given) {
    for (int i = 0; i < taken; i++) {
      escape(pop());
    }
    for (int i = 0; i < given; i++) {
      stack.add(OTHER);
    }
  }

  private int pop() {
    return stack.isEmpty() ? OTHER : stack.removeLast();
  }

  private void escape(int operand) {
    if (operand != OTHER) {
      escaped.set(operand);
    }
  }

  private static boolean fallsThrough(Instruction instruction) {
    if (instruction instanceof BranchInstruction branch) {
      return branch.opcode() != Opcode.GOTO && branch.opcode() != Opcode.GOTO_W;
    }
    return Code.targets(instruction).isEmpty()
        && !(instruction instanceof ReturnInstruction || instruction instanceof ThrowInstruction);
  }

  private static int sizeOf(MethodTypeDesc type) {
    return type.parameterList().stream().mapToInt(Operands::sizeOf).sum();
  }

  private static int sizeOf(ClassDesc type) {
    return TypeKind.from(type).slotSize();
  }
}
