package dev.gatun.simd.copy;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.bytecode.Operands;
import dev.gatun.simd.source.Argument;
import dev.gatun.simd.source.Column;
import dev.gatun.simd.source.Leaf;
import dev.gatun.simd.source.LookupView;
import dev.gatun.simd.source.RowMethod;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.invoke.MethodType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says which calls in a method are on its views and lookups, so that a loop can expand them. */
final class CallSites {
  /** A call that is one load or store if its receiver is the given argument, as may be certain. */
  record Access(int argument, boolean certain, Column column, boolean writes) {}

  private static final int UNKNOWN = -1;

  final RowMethod method;
  final Code source;
  private final List<Integer> locals;
  private final Operands operands;

  /** By instruction, the moves whose addresses are found in advance. */
  final Map<Integer, Prediction> predictions = new LinkedHashMap<>();

  CallSites(RowMethod method, Code source) {
    this.method = method;
    this.source = source;
    locals = method.argumentsByLocal();
    operands = new Operands(source, locals.size());
    // Finding the entities of a move that few rows make would be a loss.
    for (int at = 0; at < source.size() && !branchesOnValue(at); at++) {
      LookupView view = lookup(receiver(at));
      int getter = likelySourceOf(at);
      Access field = getter == UNKNOWN ? null : access(getter);
      if (view != null
          && !escapes(receiver(at))
          && LookupCode.isMove((InvokeInstruction) source.at(at))
          && field != null
          && field.column().carrier() == long.class) {
        predictions.put(at, new Prediction(view, predictions.size(), field.column()));
      }
    }
  }

  /** Returns the argument whose method an instruction is certain to call, or a negative number. */
  int receiver(int at) {
    boolean known =
        source.at(at).opcode() == Opcode.INVOKEVIRTUAL
            && operands.ofCall(at).getFirst() != Operands.OTHER;
    return known ? locals.get(operands.ofCall(at).getFirst()) : UNKNOWN;
  }

  /** Returns whether an argument is used in any other way than as such a receiver. */
  boolean escapes(int argument) {
    int local = locals.indexOf(argument);
    for (int at = 0; at < source.size(); at++) {
      int place = operands.ofCall(at).lastIndexOf(local);
      if (place > 0 || (place == 0 && receiver(at) != argument)) {
        return true;
      }
    }
    return operands.escapes(local);
  }

  /** Returns the lookup that an argument is, if it is one. */
  @Nullable LookupView lookup(int argument) {
    return argument != UNKNOWN && method.arguments().get(argument) instanceof Argument.Lookup lookup
        ? lookup.view()
        : null;
  }

  /** Returns what an instruction does to the current row, if it is a plain accessor's call. */
  @Nullable Access access(int at) {
    if (!(source.at(at) instanceof InvokeInstruction call)
        || call.opcode() != Opcode.INVOKEVIRTUAL) {
      return null;
    }
    Class<?> owner = ClassFiles.resolve(call.owner().asSymbol(), method.owner());
    MethodType type = ClassFiles.resolve(call.typeSymbol(), method.owner());
    boolean certain = receiver(at) != UNKNOWN;
    for (int i = 0; i < method.arguments().size(); i++) {
      if ((!certain || receiver(at) == i)
          && method.arguments().get(i) instanceof Argument.PerRow row
          && owner.isAssignableFrom(row.view().type())
          && row.view().leaves().get(call.name().stringValue()) instanceof Leaf.Field field
          && !field.indexed()) {
        Column column = field.elements().getFirst();
        if (type.equals(MethodType.methodType(column.carrier()))) {
          return new Access(i, certain, column, false);
        }
        if (type.equals(MethodType.methodType(void.class, column.carrier()))
            && field.stamp() == null) {
          return new Access(i, certain, column, true);
        }
      }
    }
    return null;
  }

  /** Returns the instruction that probably gives a call its last operand, also through a local. */
  private int likelySourceOf(int call) {
    if (call > 0 && source.at(call - 1) instanceof LoadInstruction load) {
      for (int at = call - 2; at > 0; at--) {
        if (source.at(at) instanceof StoreInstruction store && store.slot() == load.slot()) {
          return at - 1;
        }
      }
    }
    return call - 1;
  }

  /** A test of what a lookup has just answered, such as {@code tryMoveTo}, does not count. */
  private boolean branchesOnValue(int at) {
    return switch (source.at(at)) {
      case BranchInstruction _ -> at == 0 || lookup(receiver(at - 1)) == null;
      case TableSwitchInstruction _, LookupSwitchInstruction _ -> true;
      default -> false;
    };
  }
}
