package dev.gatun.simd.bytecode;

import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.NopInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.constant.DynamicConstantDesc;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * JaCoCo's probes in one method. The method first puts its class's {@code boolean[]} in a local
 * variable, and each probe sets one element. Both are read as a {@code nop}.
 */
public final class CoverageProbes {
  /** The names of the members that JaCoCo adds to a class begin with this. */
  public static final String PREFIX = "$jacoco";

  private static final String SOURCE = PREFIX + "Init";

  private final Map<Integer, Integer> elements = new HashMap<>();
  private int local = -1;

  CoverageProbes() {}

  /** Returns the method that gives a loaded class's array, or null if it is not instrumented. */
  public static @Nullable Method sourceIn(Class<?> type) {
    for (Method method : type.getDeclaredMethods()) {
      if (method.getName().equals(SOURCE)) {
        return method;
      }
    }
    return null;
  }

  /** Returns whether the class file has none here, although an agent may have added some since. */
  public boolean isEmpty() {
    return local < 0;
  }

  /** Returns the element that an instruction stands for setting, or -1 if it is no probe. */
  public int at(int index) {
    return elements.getOrDefault(index, -1);
  }

  /** Replaces JaCoCo's code at the end of a method's first instructions, if they end in any. */
  void collapse(List<Instruction> instructions) {
    int size = instructions.size();
    int start = -1;
    if (local < 0
        && size <= 3
        && instructions.getLast() instanceof StoreInstruction store
        && fetchesArray(instructions.getFirst())) {
      local = store.slot();
      start = 0;
    } else if (local >= 0
        && size > 4
        && instructions.getLast().opcode() == Opcode.BASTORE
        && instructions.get(size - 4) instanceof LoadInstruction load
        && load.slot() == local
        && instructions.get(size - 3) instanceof ConstantInstruction element
        && element.constantValue() instanceof Integer number) {
      start = size - 4;
      elements.put(start, number);
    }
    if (start >= 0) {
      instructions.subList(start, size).clear();
      instructions.add(NopInstruction.of());
    }
  }

  private static boolean fetchesArray(Instruction first) {
    return first instanceof InvokeInstruction call
        ? call.name().equalsString(SOURCE)
        : first instanceof ConstantInstruction.LoadConstantInstruction load
            && load.constantValue() instanceof DynamicConstantDesc<?> constant
            && constant.constantName().startsWith(PREFIX);
  }
}
