package dev.gatun.simd.copy;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.bytecode.Origin;
import dev.gatun.simd.flow.Refusal;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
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
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the instructions of a method that another class of its package could not perform. */
final class PrivateAccess {
  private final Lookup inside;
  private final Class<?> user;
  private final ClassFiles classes;
  private final Set<ClassDesc> privatelyConstructed = new HashSet<>();

  /**
   * Checks a method.
   *
   * @throws Refusal if some instruction cannot be replaced by a call of a handle
   */
  PrivateAccess(Lookup inside, Code code, ClassFiles classes) {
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

  static boolean canName(Lookup inside, Class<?> type) {
    try {
      inside.accessClass(type);
      return true;
    } catch (IllegalAccessException denied) {
      return false;
    }
  }

  /** Returns whether a copy of a view's method, which may be from another package, would link. */
  static boolean usesOnlyWhatIsPublic(Lookup inside, Code code, ClassFiles classes) {
    Class<?> view = code.owner();
    boolean beside =
        Objects.equals(view.getClassLoader(), inside.lookupClass().getClassLoader())
            && view.getPackageName().equals(inside.lookupClass().getPackageName());
    for (int at = 0; !beside && at < code.size(); at++) {
      if (code.at(at) instanceof InvokeInstruction call) {
        Class<?> owner = ClassFiles.resolve(call.owner().asSymbol(), view);
        MethodType type = ClassFiles.resolve(call.typeSymbol(), view);
        Code target =
            owner.isArray() ? null : classes.method(owner, call.name().stringValue(), type);
        if (target == null || !target.has(AccessFlag.PUBLIC) || !canName(inside, owner)) {
          return false;
        }
      } else if (code.at(at) instanceof FieldInstruction
          || code.at(at) instanceof NewReferenceArrayInstruction
          || code.at(at) instanceof TypeCheckInstruction) {
        return false;
      }
    }
    return canName(inside, view);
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
      if (instruction instanceof FieldInstruction access) {
        return replacement(access);
      }
      return instruction instanceof InvokeInstruction call ? replacement(call) : null;
    } catch (ReflectiveOperationException e) {
      throw new Refusal("uses a member that cannot be linked: " + e.getMessage());
    }
  }

  private @Nullable MethodHandle replacement(FieldInstruction access)
      throws IllegalAccessException {
    Field field = ClassFiles.field(access, user);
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
    // Only a subclass can call what is not public in the JDK, whose class files are slow to find.
    boolean open = owner.isArray() || (Origin.isJdk(owner) && !owner.isAssignableFrom(user));
    Code target = open ? null : classes.method(owner, call.name().stringValue(), type);
    return target != null && (target.has(AccessFlag.PRIVATE) || target.has(AccessFlag.PROTECTED));
  }
}
