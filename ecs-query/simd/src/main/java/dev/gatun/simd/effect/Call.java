package dev.gatun.simd.effect;

import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A call with its operands.
 *
 * @param caller is at the instruction that makes it, directly or by handing a lambda over
 * @param receiver empty for a static method
 * @param arguments one for each parameter
 */
record Call(
    Invocation caller,
    Kind kind,
    Class<?> owner,
    String name,
    MethodTypeDesc type,
    Set<Referent> receiver,
    List<Set<Referent>> arguments) {

  enum Kind {
    STATIC,
    /** Of a constructor, or of a method of the superclass. */
    SPECIAL,
    VIRTUAL
  }

  /** Returns the call for some of its receivers, whose method this class has. */
  Call on(Class<?> declaring, Set<Referent> receivers) {
    return new Call(caller, kind, declaring, name, type, receivers, arguments);
  }

  /** Returns the receiver, if there is one, and then the arguments. */
  List<Set<Referent>> operands() {
    List<Set<Referent>> operands = new ArrayList<>(arguments);
    if (kind != Kind.STATIC) {
      operands.addFirst(receiver);
    }
    return operands;
  }

  boolean returnsReference() {
    return !type.returnType().isPrimitive();
  }
}
