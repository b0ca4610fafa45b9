package dev.gatun.simd.read;

import dev.gatun.simd.flow.Graph;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.flow.Type;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.ConvertInstruction;

/** The instructions that compute on primitives. */
final class Arithmetic {
  private final ReadContext context;
  private final Graph graph;

  Arithmetic(ReadContext context) {
    this.context = context;
    graph = context.graph;
  }

  static Type typeOf(TypeKind kind) {
    return switch (kind) {
      case LONG -> Type.LONG;
      case FLOAT -> Type.FLOAT;
      case DOUBLE -> Type.DOUBLE;
      case REFERENCE -> Type.REF;
      default -> Type.INT;
    };
  }

  static boolean isThreeWay(Opcode opcode) {
    return opcode.name().startsWith("CMP", 1);
  }

  void operate(State state, Opcode opcode) {
    Node b = state.popNode();
    if (isThreeWay(opcode)) {
      Node a = state.popNode();
      Node zeroOrAbove = graph.flag(test(opcode, "GT", a, b));
      state.push(graph.select(test(opcode, "LT", a, b), graph.constant(-1), zeroOrAbove));
      return;
    }
    // The JVM's names are a letter for the type, then the operation.
    Op op = Op.valueOf(opcode.name().substring(1));
    if (op == Op.NEG) {
      state.push(graph.unary(op, b));
      return;
    }
    if ((op == Op.DIV || op == Op.REM) && !b.type().isFloating()) {
      context.require(state.when, graph.isNonZero(b));
    }
    state.push(graph.binary(op, state.popNode(), b));
  }

  /** Returns whether the result of a three-way comparison stands in a relation to zero. */
  Node test(Opcode comparison, String relation, Node a, Node b) {
    boolean nanIsAbove = comparison.name().endsWith("G");
    return switch (relation) {
      case "EQ" -> graph.compare(Op.EQ, a, b);
      case "NE" -> graph.not(test(comparison, "EQ", a, b));
      case "LT" -> nanIsAbove ? graph.compare(Op.LT, a, b) : graph.not(graph.compare(Op.LE, b, a));
      case "LE" -> nanIsAbove ? graph.compare(Op.LE, a, b) : graph.not(graph.compare(Op.LT, b, a));
      case "GE" -> graph.not(test(comparison, "LT", a, b));
      default -> graph.not(test(comparison, "LE", a, b));
    };
  }

  Node convert(Node value, ConvertInstruction conversion) {
    return switch (conversion.toType()) {
      case BYTE -> signExtend(value, 24);
      case SHORT -> signExtend(value, 16);
      case CHAR -> graph.binary(Op.AND, value, graph.constant(0xffff));
      default -> graph.convert(value, typeOf(conversion.toType()));
    };
  }

  private Node signExtend(Node value, int unusedBits) {
    Node count = graph.constant(unusedBits);
    return graph.binary(Op.SHR, graph.binary(Op.SHL, value, count), count);
  }
}
