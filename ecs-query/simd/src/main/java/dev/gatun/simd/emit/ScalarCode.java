package dev.gatun.simd.emit;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_float;

import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.flow.ScalarRead;
import dev.gatun.simd.flow.Type;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Writes nodes as scalar bytecode, each into a local of its own. A condition is zero or one. */
final class ScalarCode {
  private static final ClassDesc MATH = ClassDesc.of("java.lang.Math");
  private static final ClassDesc FLOAT = ClassDesc.of("java.lang.Float");
  private static final ClassDesc DOUBLE = ClassDesc.of("java.lang.Double");
  private static final ClassDesc SELF = ClassDesc.of(ScalarCode.class.getName());

  /** A smaller quotient is never rounded up to a whole number, and times the divisor is exact. */
  private static final double EXACT_QUOTIENT = 0x1p24;

  private final CodeBuilder code;
  private final ClassData data;
  private final Map<Node, Integer> locals = new HashMap<>();

  ScalarCode(CodeBuilder code, ClassData data) {
    this.code = code;
    this.data = data;
  }

  static TypeKind kind(Type type) {
    return TypeKind.from(type.carrier()).asLoadable();
  }

  static ClassDesc descriptor(Type type) {
    return kind(type).upperBound();
  }

  boolean has(Node node) {
    return node.isConstant() || locals.containsKey(node);
  }

  void bind(Node node, int local) {
    locals.put(node, local);
  }

  /** Makes the top of the stack a node's value, in a new local. */
  void define(Node node) {
    bind(node, code.allocateLocal(kind(node.type())));
    assign(node);
  }

  /** Writes code that may be skipped, so that the values that it defines are forgotten after it. */
  void inBranch(Runnable body) {
    Set<Node> before = Set.copyOf(locals.keySet());
    body.run();
    locals.keySet().retainAll(before);
  }

  void assign(Node node) {
    code.storeLocal(kind(node.type()), Objects.requireNonNull(locals.get(node)));
  }

  void push(Node node) {
    if (!node.isConstant()) {
      code.loadLocal(kind(node.type()), Objects.requireNonNull(locals.get(node)));
    } else if (node.is(null)) {
      code.aconst_null();
    } else if (node.type() == Type.REF) {
      code.ldc(data.add(node.payload(Object.class), CD_Object));
    } else if (node.type() == Type.BOOL) {
      code.loadConstant(node.is(true) ? 1 : 0);
    } else {
      code.loadConstant(node.payload(ConstantDesc.class));
    }
  }

  /** Leaves on the stack the result of an operation whose inputs have values. */
  void compute(Node node) {
    Type type = node.type();
    if (node.op() == Op.SELECT) {
      push(node.input(0));
      code.ifThenElse(_ -> push(node.input(1)), _ -> push(node.input(2)));
      return;
    }
    if (node.op() == Op.READ) {
      MethodHandle read = node.payload(ScalarRead.class).handle();
      data.invoke(code, read, () -> node.inputs().forEach(this::push));
      return;
    }
    node.inputs().forEach(this::push);
    if (node.op() == Op.REM && type == Type.FLOAT) {
      code.invokestatic(SELF, "remainder", MethodTypeDesc.of(CD_float, CD_float, CD_float));
      return;
    }
    switch (node.op()) {
      case LT, LE, EQ -> compare(node.op(), node.input(0).type());
      case NOT -> code.iconst_1().ixor();
      case CONVERT -> code.conversion(kind(node.input(0).type()), kind(type));
      case BITS -> bits(type, descriptor(node.input(0).type()));
      case SQRT -> {
        code.conversion(kind(type), TypeKind.DOUBLE);
        math(node, Type.DOUBLE);
        code.conversion(TypeKind.DOUBLE, kind(type));
      }
      case MIN, MAX, ABS, FMA -> math(node, type);
      default ->
          code.with(
              OperatorInstruction.of(
                  Opcode.valueOf(kind(type).name().charAt(0) + node.op().name())));
    }
  }

  private void math(Node node, Type type) {
    ClassDesc operand = descriptor(type);
    code.invokestatic(
        MATH,
        node.op().name().toLowerCase(Locale.ROOT),
        MethodTypeDesc.of(operand, Collections.nCopies(node.inputs().size(), operand)));
  }

  private void bits(Type to, ClassDesc from) {
    String name =
        switch (to) {
          case INT -> "floatToRawIntBits";
          case LONG -> "doubleToRawLongBits";
          case FLOAT -> "intBitsToFloat";
          default -> "longBitsToDouble";
        };

    code.invokestatic(to.isWide() ? DOUBLE : FLOAT, name, MethodTypeDesc.of(descriptor(to), from));
  }

  private void compare(Op op, Type operands) {
    String prefix =
        switch (operands) {
          case REF -> "IF_ACMP";
          case INT, BOOL -> "IF_ICMP";
          case LONG, FLOAT, DOUBLE -> "IF";
        };
    switch (operands) {
      case LONG -> code.lcmp();
      case FLOAT -> code.fcmpg();
      case DOUBLE -> code.dcmpg();
      default -> {}
    }
    Label holds = code.newLabel();
    Label done = code.newLabel();
    code.branch(Opcode.valueOf(prefix + op.name()), holds).iconst_0().goto_(done);
    code.labelBinding(holds).iconst_1().labelBinding(done);
  }

  /** Java's {@code %} on floats, for which the JVM calls a routine. Emitted code calls it. */
  static float remainder(float dividend, float divisor) {
    double quotient = (double) dividend / divisor;
    if (Math.abs(quotient) < EXACT_QUOTIENT && Float.isFinite(divisor)) {
      double whole = (int) quotient;
      return Math.copySign((float) (dividend - whole * divisor), dividend);
    }
    return dividend % divisor;
  }
}
