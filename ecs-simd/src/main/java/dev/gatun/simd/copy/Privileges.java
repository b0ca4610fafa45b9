package dev.gatun.simd.copy;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.flow.Refusal;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodHandleDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the instructions of a method that another class of its package could not perform. */
final class Privileges {
  private final Lookup inside;
  private final Class<?> user;
  private final ClassFiles classes;
  private final Set<ClassDesc> privatelyConstructed = new HashSet<>();

  /**
   * Checks a method.
   *
   * @throws Refusal if some instruction cannot be replaced by a call of a handle
   */
  Privileges(Lookup inside, Code code, ClassFiles classes) {
    this.inside = inside;
    this.classes = classes;
    user = code.owner();
    for (int at = 0; at < code.size(); at++) {
      String obstacle = survey(code, at);
      if (obstacle != null) {
        throw new Refusal(obstacle + " (" + code.position(at) + ")");
      }
    }
  }

  private @Nullable String survey(Code code, int at) {
    Instruction instruction = code.at(at);
    if (instruction instanceof InvokeDynamicInstruction call
        && call.bootstrapArgs().stream().anyMatch(MethodHandleDesc.class::isInstance)) {
      return "creates a lambda";
    }
    if (instruction instanceof NewObjectInstruction && code.at(at + 1).opcode() != Opcode.DUP) {
      return "constructs an object in an unusual way";
    }
    if (instruction instanceof InvokeInstruction call && call.opcode() == Opcode.INVOKESPECIAL) {
      if (!call.name().equalsString(ConstantDescs.INIT_NAME)) {
        return "calls a method of its superclass";
      }
      if (isRestricted(call)) {
        privatelyConstructed.add(call.owner().asSymbol());
      }
    }
    return null;
  }

  /** Returns whether {@code new} must push null, for the constructor's handle to drop. */
  boolean isConstructedByHandle(ClassDesc type) {
    return privatelyConstructed.contains(type);
  }

  /** Returns a handle with the effect of an instruction, or null if it can be copied. */
  @Nullable MethodHandle replacement(Instruction instruction) {
    try {
      return switch (instruction) {
        case FieldInstruction access -> replacement(access);
        case InvokeInstruction call -> replacement(call);
        default -> null;
      };
    } catch (ReflectiveOperationException e) {
      throw new Refusal("uses a member that cannot be linked: " + e.getMessage());
    }
  }

  private @Nullable MethodHandle replacement(FieldInstruction access)
      throws IllegalAccessException {
    Class<?> owner = ClassFiles.resolve(access.owner().asSymbol(), user);
    Field field = ClassFiles.field(owner, access.name().stringValue());
    if (field == null || (field.getModifiers() & (Modifier.PRIVATE | Modifier.PROTECTED)) == 0) {
      return null;
    }
    boolean reads = access.opcode() == Opcode.GETFIELD || access.opcode() == Opcode.GETSTATIC;
    return reads ? inside.unreflectGetter(field) : inside.unreflectSetter(field);
  }

  private @Nullable MethodHandle replacement(InvokeInstruction call)
      throws ReflectiveOperationException {
    Class<?> owner = ClassFiles.resolve(call.owner().asSymbol(), user);
    MethodType type = ClassFiles.resolve(call.typeSymbol(), user);
    String name = call.name().stringValue();
    if (call.opcode() == Opcode.INVOKESPECIAL) {
      return isConstructedByHandle(call.owner().asSymbol())
          ? MethodHandles.dropArguments(
              inside.findConstructor(owner, type), 0, Object.class, Object.class)
          : null;
    }
    if (!isRestricted(call)) {
      return null;
    }
    return call.opcode() == Opcode.INVOKESTATIC
        ? inside.findStatic(owner, name, type)
        : inside.findVirtual(owner, name, type);
  }

  private boolean isRestricted(InvokeInstruction call) {
    Class<?> owner = ClassFiles.resolve(call.owner().asSymbol(), user);
    MethodType type = ClassFiles.resolve(call.typeSymbol(), user);
    Code target = owner.isArray() ? null : classes.method(owner, call.name().stringValue(), type);
    return target != null && (target.has(AccessFlag.PRIVATE) || target.has(AccessFlag.PROTECTED));
  }
}
