package dev.gatun.simd.read;

import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.bytecode.Origin;
import dev.gatun.simd.flow.Graph;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.read.Conditions.Condition;
import dev.gatun.simd.source.Column;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One call of a method. Instructions are read in order, each once for all the paths that reach it.
 * Exception handlers are never reached, because a row that throws is left to scalar code.
 */
final class Activation {
  final ReadContext context;
  final Code code;
  final Origin origin;

  /** The method as its caller names it, such as {@code Search.within}. */
  final String name;

  /** The paths that wait at each instruction. Those that returned wait after the last. */
  NavigableMap<Integer, State> waiting = new TreeMap<>();

  /** The branches whose outcome was a constant, each with its target. */
  final NavigableMap<Integer, Integer> decided = new TreeMap<>();

  int position;

  /** Whether an argument is an object that differs between rows. */
  boolean isGivenAChoice;

  private final Graph graph;
  private final Conditions conditions;
  private final Instructions instructions;

  Activation(ReadContext context, Code code, Origin origin, String name) {
    this.context = context;
    this.code = code;
    this.origin = origin;
    this.name = name;
    graph = context.graph;
    conditions = context.conditions;
    instructions = new Instructions(context, code.owner());
  }

  /** Returns the state of the rows that return, with the result on its stack, if any do. */
  @Nullable State run(State caller, List<Value> arguments) {
    isGivenAChoice = arguments.contains(Value.Opaque.UNSETTLED);
    State entry = new State(caller.when, caller.heap);
    int local = 0;
    for (Value argument : arguments) {
      entry.locals.put(local, argument);
      local += argument.isWide() ? 2 : 1;
    }
    waiting.put(0, entry);
    context.callers.add(this);
    read(0, code.size() - 1, -1);
    context.callers.removeLast();
    return waiting.get(code.size());
  }

  /** Reads a range once. The loop at {@code openLoop}, if any, is the caller's business. */
  void read(int first, int last, int openLoop) {
    int at = first;
    while (at <= last) {
      if (code.loopEnd(at) >= 0 && at != openLoop) {
        new LoopReader(this, at).read();
        at = code.loopEnd(at);
      } else {
        State state = waiting.remove(at);
        if (state != null) {
          position = at;
          step(state);
        }
      }
      at++;
    }
  }

  /** Returns the file and line of the current instruction. */
  String where() {
    return code.position(position);
  }

  void send(int target, State state) {
    if (!state.when.isNever()) {
      waiting.merge(target, state, new Merges(context)::join);
    }
  }

  private void step(State state) {
    context.step();
    Instruction instruction = code.at(position);
    try {
      if (context.setsProbes && origin == Origin.USER && code.probes().at(position) >= 0) {
        Node isSet = context.scalars.probe(code.owner(), code.probes().at(position));
        context.fault(
            conditions.and(state.when, conditions.not(conditions.of(isSet))), SideExit.failure());
      }
      switch (instruction) {
        case BranchInstruction branch -> fork(state, test(state, branch.opcode()), branch);
        case TableSwitchInstruction table -> choose(state, table.cases(), table.defaultTarget());
        case LookupSwitchInstruction map -> choose(state, map.cases(), map.defaultTarget());
        case ReturnInstruction exit -> {
          State returned = new State(state.when, state.heap);
          if (exit.typeKind() != TypeKind.VOID) {
            returned.push(state.pop());
          }
          send(code.size(), returned);
        }
        default -> {
          if (!compareAndBranch(state, instruction.opcode())) {
            instructions.perform(state, instruction);
            send(position + 1, state);
          }
        }
      }
    } catch (SideExit sideExit) {
      context.fault(state.when, sideExit);
    }
  }

  /** Reads a three-way comparison and the branch on it as one comparison. */
  private boolean compareAndBranch(State state, Opcode comparison) {
    if (!Instructions.isThreeWay(comparison)
        || !(code.at(position + 1) instanceof BranchInstruction branch)
        || !branch.opcode().name().matches("IF..")) {
      return false;
    }
    Node b = state.popNode();
    Node a = state.popNode();
    position++;
    fork(state, instructions.test(comparison, relation(branch.opcode()), a, b), branch);
    return true;
  }

  private Node test(State state, Opcode opcode) {
    TypeTests types = new TypeTests(context);
    return switch (opcode) {
      case GOTO, GOTO_W -> graph.bool(true);
      case IFNULL -> types.isNull(state.pop());
      case IFNONNULL -> graph.not(types.isNull(state.pop()));
      case IF_ACMPEQ -> types.isSame(state, state.pop(), state.pop());
      case IF_ACMPNE -> graph.not(types.isSame(state, state.pop(), state.pop()));
      default -> {
        Node b = opcode.name().startsWith("IF_") ? state.popNode() : graph.constant(0);
        yield instructions.test(Opcode.LCMP, relation(opcode), state.popNode(), b);
      }
    };
  }

  private static String relation(Opcode branch) {
    return branch.name().substring(branch.name().length() - 2);
  }

  private void fork(State state, Node taken, BranchInstruction branch) {
    int target = code.indexOf(branch.target());
    if (taken.isConstant() && branch.opcode().name().startsWith("IF")) {
      decided.put(position, code.originalTarget(position));
    }
    // Gatun's check of a shared value is made once a block, and stays out of every lane's mask.
    if (origin == Origin.PLATFORM
        && taken.isUniform()
        && !taken.isConstant()
        && code.leadsToThrow(position + 1)) {
      context.require(state.when, taken);
      send(target, state);
      return;
    }
    jump(state, taken, target);
    send(position + 1, state);
  }

  private void choose(State state, List<SwitchCase> cases, Label otherwise) {
    Node key = state.popNode();
    // An enum's column is checked beforehand, so the default that a compiler adds is never reached.
    int constants =
        key.op() == Op.LOAD ? context.enumColumns.getOrDefault(key.payload(Column.class), 0) : 0;
    List<SwitchCase> named =
        cases.stream().filter(c -> c.caseValue() >= 0 && c.caseValue() < constants).toList();
    if (constants > 0 && named.size() == constants) {
      otherwise = named.getLast().target();
      cases = named.subList(0, constants - 1);
    }
    for (SwitchCase option : cases) {
      Node matches = graph.compare(Op.EQ, key, graph.constant(option.caseValue()));
      jump(state, matches, code.indexOf(option.target()));
    }
    send(code.indexOf(otherwise), state);
  }

  /** Sends the rows that meet a condition to a target, and leaves the others in the state. */
  private void jump(State state, Node taken, int target) {
    Condition condition = conditions.of(taken);
    send(target, state.copy(conditions.and(state.when, condition)));
    state.when = conditions.and(state.when, conditions.not(condition));
  }
}
