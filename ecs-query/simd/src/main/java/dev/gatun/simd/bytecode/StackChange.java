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

/** How many slots an instruction takes from the operand stack, and how many it then gives. */
public record StackChange(int taken, int given) {
  public static StackChange of(Instruction instruction) {
    return switch (instruction) {
      case LoadInstruction load -> new StackChange(0, load.typeKind().slotSize());
      case StoreInstruction store -> new StackChange(store.typeKind().slotSize(), 0);
      case ConstantInstruction constant -> new StackChange(0, constant.typeKind().slotSize());
      case ArrayLoadInstruction load -> new StackChange(2, load.typeKind().slotSize());
      case ArrayStoreInstruction store -> new StackChange(2 + store.typeKind().slotSize(), 0);
      case ConvertInstruction cast ->
          new StackChange(cast.fromType().slotSize(), cast.toType().slotSize());
      case ReturnInstruction exit -> new StackChange(exit.typeKind().slotSize(), 0);
      case NewMultiArrayInstruction array -> new StackChange(array.dimensions(), 1);
      case OperatorInstruction operator -> ofOperator(operator);
      case FieldInstruction field -> ofField(field);
      case InvokeDynamicInstruction call -> ofCall(call.typeSymbol(), 0);
      case InvokeInstruction call ->
          ofCall(call.typeSymbol(), call.opcode() == Opcode.INVOKESTATIC ? 0 : 1);
      default -> of(instruction.opcode());
    };
  }

  /** Returns the slots that a value of a type takes. */
  public static int sizeOf(ClassDesc type) {
    return TypeKind.from(type).slotSize();
  }

  private static StackChange ofOperator(OperatorInstruction operator) {
    int size = operator.typeKind().slotSize();
    return switch (operator.opcode()) {
      case ARRAYLENGTH, INEG, LNEG, FNEG, DNEG -> new StackChange(size, size);
      case LSHL, LSHR, LUSHR -> new StackChange(3, 2);
      case LCMP, DCMPL, DCMPG -> new StackChange(4, 1);
      default -> new StackChange(2 * size, size);
    };
  }

  private static StackChange ofField(FieldInstruction field) {
    int size = sizeOf(field.typeSymbol());
    return switch (field.opcode()) {
      case GETSTATIC -> new StackChange(0, size);
      case PUTSTATIC -> new StackChange(size, 0);
      case GETFIELD -> new StackChange(1, size);
      default -> new StackChange(1 + size, 0);
    };
  }

  private static StackChange ofCall(MethodTypeDesc type, int receivers) {
    int taken = receivers;
    for (ClassDesc parameter : type.parameterList()) {
      taken += sizeOf(parameter);
    }
    return new StackChange(taken, sizeOf(type.returnType()));
  }

  private static StackChange of(Opcode opcode) {
    return switch (opcode) {
      case NOP, IINC, IINC_W, GOTO, GOTO_W, RET, RET_W -> new StackChange(0, 0);
      case NEW, JSR, JSR_W -> new StackChange(0, 1);
      case NEWARRAY, ANEWARRAY, CHECKCAST, INSTANCEOF -> new StackChange(1, 1);
      case DUP -> new StackChange(1, 2);
      case DUP_X1 -> new StackChange(2, 3);
      case DUP_X2 -> new StackChange(3, 4);
      case DUP2 -> new StackChange(2, 4);
      case DUP2_X1 -> new StackChange(3, 5);
      case DUP2_X2 -> new StackChange(4, 6);
      case SWAP -> new StackChange(2, 2);
      case POP2, IF_ACMPEQ, IF_ACMPNE -> new StackChange(2, 0);
      case IF_ICMPEQ, IF_ICMPNE, IF_ICMPLT, IF_ICMPGE, IF_ICMPGT, IF_ICMPLE ->
          new StackChange(2, 0);
      // The other branches, the switches, the monitors, a throw and a pop.
      default -> new StackChange(1, 0);
    };
  }
}
