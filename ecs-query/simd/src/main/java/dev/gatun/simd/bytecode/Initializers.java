package dev.gatun.simd.bytecode;

import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Tells whether a program could notice when a class is initialized. It cannot if the class is
 * <i>quiet</i>: it has no initializer, or one that only fills its own fields, as an enum's does.
 */
public final class Initializers {
  /** Code that reaches more methods is not worth a second search. */
  private static final int MAX_METHODS = 64;

  private static final int MAX_DEPTH = 3;

  private static final Set<Class<?>> HARMLESS_OWNERS =
      Set.of(Object.class, Record.class, Enum.class, Class.class);
  private static final Set<String> HARMLESS_CALLS =
      Set.of("<init>", "clone", "ordinal", "desiredAssertionStatus");

  private final Class<?> user;
  private final ClassFiles classes;
  private final Map<Class<?>, Boolean> quiet = new HashMap<>();

  /** {@code user} is the system's class, which is initialized already. */
  public Initializers(Class<?> user, ClassFiles classes) {
    this.user = user;
    this.classes = classes;
  }

  /**
   * Returns whether some code, and the methods that it names, use only quiet classes. Overriding
   * methods are not searched, so whoever relies on the answer must still ask {@link #isQuiet}.
   *
   * @param accessors the methods that need no search, by class and name
   */
  public boolean areAllQuiet(Code code, Map<Class<?>, Set<String>> accessors) {
    return search(code, accessors, new HashSet<>());
  }

  public boolean isQuiet(Class<?> type) {
    if (type == user || type.isArray() || Origin.of(type, user) == Origin.PLATFORM) {
      return true;
    }
    Boolean known = quiet.get(type);
    if (known == null) {
      quiet.put(type, false);
      Code initializer = classes.declared(type, ConstantDescs.CLASS_INIT_NAME, "()V");
      known = classes.has(type) && (initializer == null || keepsToItself(initializer, 0));
      known &= type.getSuperclass() == null || isQuiet(type.getSuperclass());
      for (Class<?> parent : type.getInterfaces()) {
        known &= isQuiet(parent);
      }
      quiet.put(type, known);
    }
    return known;
  }

  private boolean search(Code code, Map<Class<?>, Set<String>> accessors, Set<Code> seen) {
    if (!seen.add(code)) {
      return true;
    }
    for (int at = 0; at < code.size(); at++) {
      Instruction instruction = code.at(at);
      Class<?> owner = ownerOf(instruction, code);
      Opcode opcode = instruction.opcode();
      boolean initializes =
          opcode == Opcode.GETSTATIC || opcode == Opcode.INVOKESTATIC || opcode == Opcode.NEW;
      if (seen.size() > MAX_METHODS || (initializes && !isQuiet(owner))) {
        return false;
      }
      if (instruction instanceof InvokeInstruction call
          && !isAccessor(owner, call.name().stringValue(), accessors)
          && !owner.isArray()
          && Origin.of(owner, user) != Origin.PLATFORM
          && !(owner.isEnum() && call.name().equalsString("ordinal"))) {
        Code callee =
            classes.method(
                owner,
                call.name().stringValue(),
                ClassFiles.resolve(call.typeSymbol(), code.owner()));
        if (callee != null
            && Origin.of(callee.owner(), user) != Origin.PLATFORM
            && !search(callee, accessors, seen)) {
          return false;
        }
      }
    }
    return true;
  }

  /** A view that writes inherits its getters, and its inherited code names them by their class. */
  private static boolean isAccessor(
      Class<?> owner, String name, Map<Class<?>, Set<String>> accessors) {
    for (Map.Entry<Class<?>, Set<String>> view : accessors.entrySet()) {
      if (owner.isAssignableFrom(view.getKey()) && view.getValue().contains(name)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether code touches only its own class and the constants of quiet enums. */
  private boolean keepsToItself(Code code, int depth) {
    for (int at = 0; at < code.size(); at++) {
      Instruction instruction = code.at(at);
      Class<?> owner = ownerOf(instruction, code);
      boolean own = owner == code.owner();
      boolean harmless;
      if (instruction instanceof InvokeInstruction call) {
        harmless = isHarmless(call, owner, own, depth);
      } else if (instruction instanceof FieldInstruction field) {
        harmless =
            own
                || (field.opcode() == Opcode.GETSTATIC
                    && owner.isEnum()
                    && field.typeSymbol().equals(field.owner().asSymbol())
                    && isQuiet(owner));
      } else {
        harmless =
            own
                && !(instruction instanceof InvokeDynamicInstruction)
                && instruction.opcode() != Opcode.ATHROW;
      }
      if (!harmless) {
        return false;
      }
    }
    return true;
  }

  private boolean isHarmless(InvokeInstruction call, Class<?> owner, boolean own, int depth) {
    String name = call.name().stringValue();
    Code callee = own ? classes.declared(owner, name, call.type().stringValue()) : null;
    if (callee != null) {
      return depth < MAX_DEPTH && callee.size() > 0 && keepsToItself(callee, depth + 1);
    }
    if (owner.isEnum()) {
      return (name.equals("values") || name.equals("ordinal")) && (own || isQuiet(owner));
    }
    return (owner.isArray() || HARMLESS_OWNERS.contains(owner)) && HARMLESS_CALLS.contains(name);
  }

  /** Returns the class whose member or object an instruction names, or else the code's own. */
  private static Class<?> ownerOf(Instruction instruction, Code code) {
    ClassDesc named;
    if (instruction instanceof InvokeInstruction call) {
      named = call.owner().asSymbol();
    } else if (instruction instanceof FieldInstruction field) {
      named = field.owner().asSymbol();
    } else if (instruction instanceof NewObjectInstruction make) {
      named = make.className().asSymbol();
    } else {
      return code.owner();
    }
    return ClassFiles.resolve(named, code.owner());
  }
}
