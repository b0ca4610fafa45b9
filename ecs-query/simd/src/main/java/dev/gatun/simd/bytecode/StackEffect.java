package dev.gatun.simd.bytecode;

import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ArrayStoreInstruction;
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
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;

/** How many words an instruction takes from the operand stack, and how many it then gives. */
public record StackEffect(int taken, int given) {
  public static StackEffect of(Instruction instruction) {
    return switch (instruction) {
      case LoadInstruction load -> new StackEffect(0, load.typeKind().slotSize());
      case StoreInstruction store -> new StackEffect(store.typeKind().slotSize(), 0);
      case ConstantInstruction constant -> new StackEffect(0, constant.typeKind().slotSize());
      case ArrayLoadInstruction load -> new StackEffect(2, load.typeKind().slotSize());
      case ArrayStoreInstruction store -> new StackEffect(2 + store.typeKind().slotSize(), 0);
      case ConvertInstruction cast ->
          new StackEffect(cast.fromType().slotSize(), cast.toType().slotSize());
      case ReturnInstruction exit -> new StackEffect(exit.typeKind().slotSize(), 0);
      case NewMultiArrayInstruction array -> new StackEffect(array.dimensions(), 1);
      case OperatorInstruction operator -> ofOperator(operator);
      case FieldInstruction field -> ofField(field);
      case InvokeDynamicInstruction call -> ofCall(call.typeSymbol(), 0);
      case InvokeInstruction call ->
          ofCall(call.typeSymbol(), call.opcode() == Opcode.INVOKESTATIC ? 0 : 1);
      default -> of(instruction.opcode());
    };
  }

  /** Returns the words that a value of a type takes. */
  public static int sizeOf(ClassDesc type) {
    return TypeKind.from(type).slotSize();
  }

  private static StackEffect ofOperator(OperatorInstruction operator) {
    int size = operator.typeKind().slotSize();
    return switch (operator.opcode()) {
      case ARRAYLENGTH, INEG, LNEG, FNEG, DNEG -> new StackEffect(size, size);
      case LSHL, LSHR, LUSHR -> new StackEffect(3, 2);
      case LCMP, DCMPL, DCMPG -> new StackEffect(4, 1);
      default -> new StackEffect(2 * size, size);
    };
  }

  private static StackEffect ofField(FieldInstruction field) {
    int size = sizeOf(field.typeSymbol());
    return switch (field.opcode()) {
      case GETSTATIC -> new StackEffect(0, size);
      case PUTSTATIC -> new StackEffect(size, 0);
      case GETFIELD -> new StackEffect(1, size);
      default -> new StackEffect(1 + size, 0);
    };
  }

  public static StackEffect ofCall(MethodTypeDesc type, int receivers) {
    int taken = receivers;
    for (ClassDesc parameter : type.parameterList()) {
      taken += sizeOf(parameter);
    }
    return new StackEffect(taken, sizeOf(type.returnType()));
  }

  private static StackEffect of(Opcode opcode) {
    return switch (opcode) {
      case NOP, IINC, IINC_W, GOTO, GOTO_W, RET, RET_W -> new StackEffect(0, 0);
      case NEW, JSR, JSR_W -> new StackEffect(0, 1);
      case NEWARRAY, ANEWARRAY, CHECKCAST, INSTANCEOF -> new StackEffect(1, 1);
      case DUP -> new StackEffect(1, 2);
      case DUP_X1 -> new StackEffect(2, 3);
      case DUP_X2 -> new StackEffect(3, 4);
      case DUP2 -> new StackEffect(2, 4);
      case DUP2_X1 -> new StackEffect(3, 5);
      case DUP2_X2 -> new StackEffect(4, 6);
      case SWAP -> new StackEffect(2, 2);
      case POP2, IF_ACMPEQ, IF_ACMPNE -> new StackEffect(2, 0);
      case IF_ICMPEQ, IF_ICMPNE, IF_ICMPLT, IF_ICMPGE, IF_ICMPGT, IF_ICMPLE ->
          new StackEffect(2, 0);
      // The other branches, the switches, the monitors, a throw and a pop.
      default -> new StackEffect(1, 0);
    };
  }
}
