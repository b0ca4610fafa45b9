package dev.gatun.simd.copy;

import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.bytecode.StackEffect;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Finds which views each instruction of a method may take, through locals, branches and loops. A
 * value is a set of bits: one for each view that it may be, and {@link #OTHER}.
 */
final class ViewFlow {
  /** Any value that is not one of the views. */
  static final long OTHER = 1;

  private final Code code;
  private final ViewUses views;
  private final int locals;

  /** The locals and then the stack before each instruction, which is null if none leads there. */
  private final long[][] frames;

  private final BitSet open = new BitSet();

  /** {@code parameters} has a value for each local that the receiver and the parameters take. */
  ViewFlow(Code code, long[] parameters, ViewUses views) {
    this.code = code;
    this.views = views;
    locals = ((CodeAttribute) code.model().code().orElseThrow()).maxLocals();
    frames = new long[code.size()][];
    flow(0, Arrays.copyOf(parameters, locals));
    for (int at = 0; at >= 0; at = open.nextSetBit(0)) {
      open.clear(at);
      execute(at);
    }
  }

  /** Returns the words that an instruction takes from the stack. */
  long[] operands(int at) {
    long[] frame = frames[at];
    int taken = StackEffect.of(code.at(at)).taken();
    return frame == null
        ? new long[taken]
        : Arrays.copyOfRange(frame, frame.length - taken, frame.length);
  }

  /**
   * Returns whether an instruction only moves or drops what it takes, in ways that are followed.
   */
  static boolean onlyMoves(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    return instruction instanceof StoreInstruction || opcode == Opcode.DUP || opcode == Opcode.POP;
  }

  /** Returns the name of the method or field that an instruction uses, or an empty string. */
  static String member(Instruction instruction) {
    if (instruction instanceof InvokeInstruction call && call.opcode() != Opcode.INVOKESTATIC) {
      return call.name().stringValue();
    }
    return instruction.opcode() == Opcode.GETFIELD
        ? ((FieldInstruction) instruction).name().stringValue()
        : "";
  }

  private void execute(int at) {
    long[] before = frames[at];
    for (int handler : code.handlers(at)) {
      long[] caught = Arrays.copyOf(before, locals + 1);
      caught[locals] = OTHER;
      flow(handler, caught);
    }
    Instruction instruction = code.at(at);
    StackEffect effect = StackEffect.of(instruction);
    int base = before.length - effect.taken();
    long[] after = Arrays.copyOf(before, base + effect.given());
    long given = OTHER;
    if (instruction instanceof LoadInstruction load && load.typeKind() == TypeKind.REFERENCE) {
      given = before[load.slot()];
    } else if (instruction instanceof StoreInstruction store) {
      after[store.slot()] = before[base];
    } else if (instruction.opcode() == Opcode.DUP) {
      given = before[base];
    } else if (effect.taken() == 1 && before[base] != OTHER) {
      given = views.part(before[base], member(instruction));
    }
    Arrays.fill(after, base, after.length, given);
    for (int next : code.successors(at)) {
      flow(next, after);
    }
  }

  private void flow(int to, long[] values) {
    long[] known = frames[to];
    if (known == null) {
      frames[to] = values.clone();
      open.set(to);
      return;
    }
    for (int word = 0; word < known.length; word++) {
      if ((values[word] & ~known[word]) != 0) {
        known[word] |= values[word];
        open.set(to);
      }
    }
  }
}
