package dev.gatun.simd.read;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.StackEffect;
import dev.gatun.simd.flow.Graph;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.flow.Remedy;
import dev.gatun.simd.flow.Type;
import dev.gatun.simd.read.Value.Primitive;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.MonitorInstruction;
import java.lang.classfile.instruction.NewMultiArrayInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.NewPrimitiveArrayInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.classfile.instruction.NopInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.classfile.instruction.StackInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.constant.ClassDesc;
import java.util.List;

/** Performs the instructions that go on to the next one. */
final class Instructions {
  private final ReadContext context;
  private final Graph graph;
  private final Class<?> owner;
  private final Members members;
  private final Elements elements;

  Instructions(ReadContext context, Class<?> owner) {
    this.context = context;
    this.owner = owner;
    graph = context.graph;
    members = new Members(context);
    elements = new Elements(context);
  }

  void perform(State state, Instruction instruction) {
    switch (instruction) {
      case LoadInstruction load -> state.push(state.local(load.slot()));
      case StoreInstruction store -> state.locals.put(store.slot(), state.pop());
      case IncrementInstruction add -> {
        Node old = ((Primitive) state.local(add.slot())).node();
        Node sum = graph.binary(Op.ADD, old, graph.constant(add.constant()));
        state.locals.put(add.slot(), new Primitive(sum));
      }
      case ConstantInstruction constant -> state.push(constant(constant));
      case StackInstruction _ -> shuffle(state, instruction);
      case OperatorInstruction _ when instruction.opcode() == Opcode.ARRAYLENGTH ->
          state.push(elements.length(state, state.pop()));
      case OperatorInstruction _ -> operate(state, instruction.opcode());
      case ConvertInstruction cast -> state.push(convert(state.popNode(), cast));
      case FieldInstruction access -> members.access(state, access, owner);
      case InvokeInstruction call -> new Calls(context).invoke(state, call, owner);
      case NewObjectInstruction make -> members.allocate(state, type(make.className().asSymbol()));
      case NewPrimitiveArrayInstruction make ->
          elements.allocate(state, type(make.typeKind().upperBound()));
      case NewReferenceArrayInstruction make ->
          elements.allocate(state, type(make.componentType().asSymbol()));
      case ArrayLoadInstruction load -> elements.load(state, load.typeKind());
      case ArrayStoreInstruction store -> elements.store(state, store.typeKind());
      case TypeCheckInstruction check when check.opcode() == Opcode.CHECKCAST ->
          state.push(
              new TypeTests(context).cast(state, state.pop(), type(check.type().asSymbol())));
      case TypeCheckInstruction check ->
          state.push(
              graph.flag(
                  new TypeTests(context).isInstance(state.pop(), type(check.type().asSymbol()))));
      case NopInstruction _ -> {}
      case ThrowInstruction _ -> throw SideExit.failure();
      case NewMultiArrayInstruction _ ->
          throw new SideExit("creates an array of arrays", Remedy.CONSTANT_INDEX);
      case MonitorInstruction _ -> throw new SideExit("takes a lock");
      case InvokeDynamicInstruction call -> throw sideExit(call);
      default -> throw new SideExit("uses the instruction " + instruction.opcode());
    }
  }

  private Class<?> type(ClassDesc descriptor) {
    return ClassFiles.resolve(descriptor, owner);
  }

  private Value constant(ConstantInstruction constant) {
    if (constant.opcode() == Opcode.ACONST_NULL) {
      return members.zero(Object.class);
    }
    return switch (constant.constantValue()) {
      case Number number -> members.constant(number, true);
      case String text -> members.constant(text.intern(), false);
      case ClassDesc descriptor -> members.constant(type(descriptor), false);
      default -> throw new SideExit("uses a dynamic constant");
    };
  }

  static boolean isThreeWay(Opcode opcode) {
    return opcode.name().startsWith("CMP", 1);
  }

  private void operate(State state, Opcode opcode) {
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

  private Node convert(Node value, ConvertInstruction conversion) {
    return switch (conversion.toType()) {
      case BYTE -> signExtend(value, 24);
      case SHORT -> signExtend(value, 16);
      case CHAR -> graph.binary(Op.AND, value, graph.constant(0xffff));
      default -> graph.convert(value, Type.of(ScalarReads.typeOf(conversion.toType())));
    };
  }

  private Node signExtend(Node value, int unusedBits) {
    Node count = graph.constant(unusedBits);
    return graph.binary(Op.SHR, graph.binary(Op.SHL, value, count), count);
  }

  private static SideExit sideExit(InvokeDynamicInstruction call) {
    return switch (call.bootstrapMethod().owner().displayName()) {
      case "StringConcatFactory" -> new SideExit("builds a string");
      case "LambdaMetafactory" -> new SideExit("creates a lambda", Remedy.STATIC_CALL);
      case "SwitchBootstraps" -> new SideExit("switches on a pattern");
      default -> new SideExit("calls " + call.name().stringValue());
    };
  }

  private static void shuffle(State state, Instruction instruction) {
    StackEffect effect = StackEffect.of(instruction);
    if (instruction.opcode() == Opcode.SWAP) {
      state.stack.addAll(state.pop(2).reversed());
    } else if (effect.given() == 0) {
      take(state, effect.taken());
    } else {
      int copied = effect.given() - effect.taken();
      List<Value> top = take(state, copied);
      List<Value> below = take(state, effect.taken() - copied);
      List.of(top, below, top).forEach(state.stack::addAll);
    }
  }

  private static List<Value> take(State state, int words) {
    int count = 0;
    for (int taken = 0; taken < words; count++) {
      taken += state.stack.get(state.stack.size() - 1 - count).isWide() ? 2 : 1;
    }
    return state.pop(count);
  }
}
