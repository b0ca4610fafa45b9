package dev.gatun.simd.effect;

import dev.gatun.simd.bytecode.Code;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A lambda or a method reference, as the instruction that creates it describes it.
 *
 * @param host the class that has the instruction
 * @param type the functional interface
 * @param name that interface's method
 * @param parameters the types that the interface's type arguments give the arguments
 * @param body takes the captured values, and then the arguments
 */
record Lambda(
    Class<?> host,
    Class<?> type,
    String name,
    List<ClassDesc> captures,
    List<ClassDesc> parameters,
    DirectMethodHandleDesc body) {

  /** Returns how many arguments a call has. */
  int arity() {
    return parameters.size();
  }

  /** Returns what an instruction creates, or null if that is no lambda. */
  static @Nullable Lambda at(Code code, int index) {
    if (!(code.at(index) instanceof InvokeDynamicInstruction site)
        || !site.bootstrapMethod().owner().displayName().equals("LambdaMetafactory")) {
      return null;
    }
    Class<?> type = Targets.load(site.typeSymbol().returnType(), code.owner());
    return type == null
        ? null
        : new Lambda(
            code.owner(),
            type,
            site.name().stringValue(),
            site.typeSymbol().parameterList(),
            ((MethodTypeDesc) site.bootstrapArgs().get(2)).parameterList(),
            (DirectMethodHandleDesc) site.bootstrapArgs().get(1));
  }
}
