package dev.gatun.simd.effect;

import static dev.gatun.simd.effect.Referent.NOTHING;
import static dev.gatun.simd.effect.Referent.UNTRACKED;
import static dev.gatun.simd.effect.Referent.union;
import static java.util.Objects.requireNonNull;

import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.bytecode.Origin;
import dev.gatun.simd.bytecode.StackEffect;
import dev.gatun.simd.effect.Referent.Fresh;
import dev.gatun.simd.effect.Referent.OfLoop;
import dev.gatun.simd.effect.Referent.PointsToSet;
import dev.gatun.simd.effect.Referent.Shape;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.NewMultiArrayInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.NewPrimitiveArrayInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.StackInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One method as some callers call it. Locals are followed along its paths, and fields are not. */
final class Invocation {
  final PointsToSet result = new PointsToSet();

  /** How many calls lie between the program's own code and this one. */
  final int libraryDepth;

  private final Analysis analysis;
  private final @Nullable Invocation parent;
  private final @Nullable Code code;

  /** The line of the program that led here, if this is a library's code. */
  private final @Nullable String reachedFrom;

  /** By instruction and shape. */
  private final Map<List<Object>, Fresh> objects = new HashMap<>();

  /** By instruction and code. */
  private final Map<List<Object>, Invocation> callees = new HashMap<>();

  /** The locals and then the stack, word by word, at the start and at each target of a jump. */
  private final Map<Integer, List<Set<Referent>>> frames = new HashMap<>();

  private final BitSet open = new BitSet();
  private List<Set<Referent>> frame = new ArrayList<>();
  private int locals;
  private int position;
  private boolean wasRead;

  /** Stands for the engine, which makes the first call. */
  Invocation(Analysis analysis) {
    this.analysis = analysis;
    parent = null;
    code = null;
    reachedFrom = "";
    libraryDepth = 0;
  }

  Invocation(Invocation caller, Code code, Origin origin) {
    this.code = code;
    analysis = caller.analysis;
    parent = caller;
    reachedFrom = origin == Origin.USER || caller.code == null ? null : caller.where();
    libraryDepth = origin == Origin.USER ? 0 : caller.libraryDepth + 1;
    locals = ((CodeAttribute) code.model().code().orElseThrow()).maxLocals();
  }

  /** Returns the file and line in the program's own code that the current instruction is for. */
  String where() {
    return reachedFrom != null ? reachedFrom : requireNonNull(code).position(position);
  }

  /** Returns the objects of one shape that the current instruction creates. */
  Fresh allocate(Shape shape) {
    return objects.computeIfAbsent(List.of(position, shape), _ -> analysis.newObject(shape));
  }

  /** Returns the loop that the current instruction opens. */
  OfLoop openLoop() {
    return new OfLoop(this, position);
  }

  /** Marks the locals that are from a loop. Those of other methods are out of reach. */
  void closeLoop(OfLoop loop) {
    if (!equals(loop.opener())) {
      analysis.escapes.add(Set.of(loop));
    }
    frame.replaceAll(value -> value.contains(loop) ? union(value, Set.of(OfLoop.CLOSED)) : value);
  }

  /** Returns what the current instruction has called before, or the call that it repeats. */
  @Nullable Invocation callee(Code target) {
    Invocation known = callees.get(List.of(position, target));
    for (Invocation outer = this; known == null && outer != null; outer = outer.parent) {
      known = target.equals(outer.code) ? outer : null;
    }
    return known;
  }

  void calls(Invocation callee) {
    callees.put(List.of(position, requireNonNull(callee.code)), callee);
  }

  /** Takes a call's operands, and returns whether there is anything new to read. */
  boolean receive(List<Set<Referent>> operands) {
    Code method = requireNonNull(code);
    List<Set<Referent>> entry = new ArrayList<>(Collections.nCopies(locals, NOTHING));
    int receivers = method.has(AccessFlag.STATIC) ? 0 : 1;
    MethodTypeDesc type = method.model().methodTypeSymbol();
    for (int i = 0, word = 0; i < operands.size(); i++) {
      entry.set(word, operands.get(i));
      word += i < receivers ? 1 : StackEffect.sizeOf(type.parameterType(i - receivers));
    }
    return flow(0, entry);
  }

  /** Notes that a points-to set which it read has grown. */
  void invalidate() {
    frames.keySet().forEach(open::set);
    analysis.readLater(this);
  }

  boolean wasRead() {
    return wasRead;
  }

  /** Reads the paths on which anything has changed. */
  void read() {
    wasRead = true;
    for (int start = open.nextSetBit(0); start >= 0; start = open.nextSetBit(0)) {
      open.clear(start);
      frame = new ArrayList<>(requireNonNull(frames.get(start)));
      readBlock(requireNonNull(code), start);
    }
  }

  private void readBlock(Code method, int start) {
    for (position = start; ; position++) {
      for (int handler : method.handlers(position)) {
        List<Set<Referent>> caught = new ArrayList<>(frame.subList(0, locals));
        caught.add(UNTRACKED);
        flow(handler, caught);
      }
      execute(method, method.at(position));
      List<Integer> next = method.successors(position);
      if (next.size() != 1 || next.getFirst() != position + 1 || frames.containsKey(position + 1)) {
        next.forEach(target -> flow(target, frame));
        return;
      }
    }
  }

  private boolean flow(int target, List<Set<Referent>> values) {
    List<Set<Referent>> known = frames.get(target);
    boolean grown = known == null;
    if (known == null) {
      frames.put(target, new ArrayList<>(values));
    } else {
      for (int word = 0; word < known.size(); word++) {
        grown |= !known.get(word).containsAll(values.get(word));
        known.set(word, union(known.get(word), values.get(word)));
      }
    }
    if (grown) {
      analysis.step(known == null ? List.of() : known);
      open.set(target);
    }
    return grown;
  }

  private void execute(Code method, Instruction instruction) {
    StackEffect effect = StackEffect.of(instruction);
    List<Set<Referent>> top = frame.subList(frame.size() - effect.taken(), frame.size());
    List<Set<Referent>> taken = new ArrayList<>(top);
    top.clear();
    analysis.step(taken);
    for (Set<Referent> operand : taken) {
      if (operand.contains(OfLoop.CLOSED)) {
        analysis.escapes.add(Set.of(OfLoop.CLOSED));
      }
    }
    if (instruction instanceof StackInstruction) {
      shuffle(instruction.opcode(), taken, effect.given());
    } else {
      Set<Referent> value = evaluate(method, instruction, taken);
      frame.addAll(Collections.nCopies(effect.given(), effect.given() == 1 ? value : NOTHING));
    }
  }

  private void shuffle(Opcode opcode, List<Set<Referent>> taken, int given) {
    if (opcode == Opcode.SWAP) {
      frame.addAll(taken.reversed());
    } else if (given > 0) {
      frame.addAll(taken.subList(2 * taken.size() - given, taken.size()));
      frame.addAll(taken);
    }
  }

  /** Performs an instruction on the words that it took, and returns the reference that it gives. */
  private Set<Referent> evaluate(Code method, Instruction instruction, List<Set<Referent>> taken) {
    Heap heap = analysis.heap;
    switch (instruction) {
      case LoadInstruction load -> {
        return frame.get(load.slot());
      }
      case StoreInstruction store -> frame.set(store.slot(), taken.getFirst());
      case ConstantInstruction constant -> {
        boolean object = constant.typeKind().upperBound().isClassOrInterface();
        return object && constant.opcode() != Opcode.ACONST_NULL ? UNTRACKED : NOTHING;
      }
      case FieldInstruction access -> {
        return heap.access(access, method.owner(), taken, this);
      }
      case InvokeInstruction call -> {
        return invoke(call, method.owner(), taken);
      }
      case InvokeDynamicInstruction call -> {
        return link(Lambda.at(method, position), call.typeSymbol(), taken);
      }
      case ArrayLoadInstruction load when load.opcode() == Opcode.AALOAD -> {
        return heap.elements(taken.getFirst(), this);
      }
      case ArrayStoreInstruction _ -> {
        heap.write(taken.getFirst(), this);
        heap.store(taken.getFirst(), taken.getLast(), this);
      }
      case TypeCheckInstruction check when check.opcode() == Opcode.CHECKCAST -> {
        Class<?> type = Targets.load(check.type().asSymbol(), method.owner());
        return type == null ? UNTRACKED : heap.cast(taken.getFirst(), type);
      }
      case NewObjectInstruction make -> {
        Class<?> type = Targets.load(make.className().asSymbol(), method.owner());
        return type == null ? UNTRACKED : Set.of(allocate(Shape.exactly(type)));
      }
      case NewPrimitiveArrayInstruction _, NewReferenceArrayInstruction _ -> {
        return Set.of(allocate(Shape.ANY));
      }
      case NewMultiArrayInstruction _ -> {
        Set<Referent> arrays = Set.of(allocate(Shape.ANY));
        heap.store(arrays, arrays, this);
        return arrays;
      }
      case ReturnInstruction exit when exit.opcode() == Opcode.ARETURN ->
          result.add(taken.getFirst());
      case ThrowInstruction _ -> analysis.escapes.add(taken.getFirst());
      default -> {}
    }
    return NOTHING;
  }

  private Set<Referent> invoke(InvokeInstruction call, Class<?> user, List<Set<Referent>> words) {
    Class<?> owner = Targets.load(call.owner().asSymbol(), user);
    Call.Kind kind =
        switch (call.opcode()) {
          case INVOKESTATIC -> Call.Kind.STATIC;
          case INVOKESPECIAL -> Call.Kind.SPECIAL;
          default -> Call.Kind.VIRTUAL;
        };
    Set<Referent> receiver = kind == Call.Kind.STATIC ? NOTHING : words.removeFirst();
    MethodTypeDesc type = call.typeSymbol();
    String name = call.name().stringValue();
    Set<Referent> value =
        owner == null
            ? UNTRACKED
            : analysis.invoke(
                new Call(this, kind, owner, name, type, receiver, byParameter(type, words)));
    return type.returnType().isPrimitive() ? NOTHING : value;
  }

  /** The other dynamic calls that compilers write build strings, or compare and classify. */
  private Set<Referent> link(
      @Nullable Lambda lambda, MethodTypeDesc type, List<Set<Referent>> words) {
    if (lambda == null) {
      return type.returnType().isPrimitive() ? NOTHING : UNTRACKED;
    }
    Fresh object = allocate(Shape.of(lambda));
    List<Set<Referent>> captures = byParameter(type, words);
    for (int i = 0; i < captures.size(); i++) {
      object.pointsTo(i).add(captures.get(i));
    }
    return Set.of(object);
  }

  private static List<Set<Referent>> byParameter(MethodTypeDesc type, List<Set<Referent>> words) {
    List<Set<Referent>> values = new ArrayList<>();
    int word = 0;
    for (ClassDesc parameter : type.parameterList()) {
      values.add(words.get(word));
      word += StackEffect.sizeOf(parameter);
    }
    return values;
  }
}
