package dev.gatun.simd.copy;

import dev.gatun.simd.bytecode.SegmentCode;
import dev.gatun.simd.copy.LoopClass.Linkage;
import dev.gatun.simd.source.LookupView;
import dev.gatun.simd.source.LookupView.Cell;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes the calls on one lookup as loads and stores. The JIT would stop inlining after a few of
 * the real accessors, and a real move stores a reference, which can cost a memory fence.
 *
 * <p>So the position is kept in locals, and the object learns of it only when it has to. If other
 * code can reach the object, it is moved as usual, and each access asks where it is.
 */
final class LookupCode {
  private static final MethodTypeDesc MOVE = MethodTypeDesc.ofDescriptor("(J)V");

  /** Not native, so that the class check that speed needs anyway also notices it. */
  private static final MethodHandle NOWHERE =
      MethodHandles.constant(MemorySegment.class, MemorySegment.ofArray(new byte[0]));

  /** The locals with a prediction's buffers, and the code that pushes the row's place in them. */
  private record Predicted(int entities, int addresses, Runnable place, @Nullable Fixed fixed) {}

  /** The locals of a move whose region is the same for all rows. */
  private record Fixed(int region, int segment, int touched) {}

  private final CodeBuilder code;
  private final LookupView view;
  private final Linkage linkage;
  private final boolean escapes;
  private final int locator;
  private final int memories;
  private final int starts;
  private final int time;
  private final int spare;

  /** Negative until the row has moved the lookup, so that the object's own methods answer. */
  private final int address;

  private final int firstColumn;
  private final SegmentCode memory;
  private final Map<Integer, Predicted> predictions = new LinkedHashMap<>();

  LookupCode(CodeBuilder code, LookupView view, Linkage linkage, boolean escapes) {
    this.code = code;
    this.view = view;
    this.linkage = linkage;
    this.escapes = escapes;
    locator = code.allocateLocal(TypeKind.REFERENCE);
    memories = code.allocateLocal(TypeKind.REFERENCE);
    starts = code.allocateLocal(TypeKind.REFERENCE);
    time = code.allocateLocal(TypeKind.LONG);
    spare = code.allocateLocal(TypeKind.LONG);
    address = code.allocateLocal(TypeKind.LONG);
    firstColumn = code.allocateLocal(TypeKind.INT);
    int segment = code.allocateLocal(TypeKind.REFERENCE);
    memory = new SegmentCode(code, segment, code.allocateLocal(TypeKind.INT));
  }

  /** Writes what comes before the loop, given the locals of the arguments and of the cursor. */
  void begin(int arguments, int cursor) {
    code.aload(arguments).loadConstant(view.index()).aaload();
    linkage.invoke(code, view.locator());
    code.astore(locator);
    ask(view.engine().begin());
    code.astore(memories);
    ask(view.engine().starts());
    code.astore(starts);
    if (view.stamp() != null) {
      code.aload(arguments).aload(cursor);
      linkage.invoke(code, view.stamp().value());
      code.lstore(time);
    }
  }

  /** Writes what starts each row. The object forgets by itself, when the row's cursor moves. */
  void forget() {
    code.loadConstant(-1L).lstore(address);
    showNothing();
    code.iconst_0().istore(memory.row()).iconst_0().istore(firstColumn);
  }

  static boolean isMove(InvokeInstruction call) {
    return call.name().equalsString(call.typeSymbol().equals(MOVE) ? "moveTo" : "tryMoveTo")
        && call.typeSymbol().parameterList().equals(MOVE.parameterList());
  }

  /** Writes what comes before the loop for a move that has a prediction. */
  void predict(int instruction, Prediction prediction, boolean oneRegion, Runnable place) {
    int entities = buffer(prediction.entities());
    int addresses = buffer(prediction.addresses());
    Fixed fixed = null;
    if (oneRegion) {
      fixed =
          new Fixed(
              code.allocateLocal(TypeKind.INT),
              code.allocateLocal(TypeKind.REFERENCE),
              code.allocateLocal(TypeKind.INT));
      code.aload(addresses).loadConstant(Prediction.BLOCK).laload().l2i().istore(fixed.region());
      code.aload(memories).iload(fixed.region()).aaload().astore(fixed.segment());
      new SegmentCode(code, fixed.segment(), memory.row()).pin();
      code.iconst_0().istore(fixed.touched());
    }
    predictions.put(instruction, new Predicted(entities, addresses, place, fixed));
  }

  /** Writes what follows the loop, however it ends. */
  void end() {
    if (!view.writes()) {
      return;
    }
    for (Predicted predicted : predictions.values()) {
      Fixed fixed = predicted.fixed();
      if (fixed != null) {
        Label untouched = code.newLabel();
        code.iload(fixed.touched()).ifeq(untouched).aload(locator).iload(fixed.region());
        linkage.invoke(code, view.engine().touch());
        code.labelBinding(untouched);
      }
    }
    ask(view.engine().end());
  }

  /** Moves the object to where the locals are. */
  private void publish() {
    if (!escapes) {
      Label nowhere = code.newLabel();
      ifNowhere(nowhere);
      show();
      code.labelBinding(nowhere);
    }
  }

  /** Writes a call whose receiver is the lookup. Its operands are on the stack. */
  void call(InvokeInstruction call, int instruction) {
    String name = call.name().stringValue();
    MethodTypeDesc type = call.typeSymbol();
    Cell cell = view.cells().get(name);
    if (cell != null && cell.length() == 1 && isAccessor(type, cell)) {
      access(call, cell, type.parameterCount() == 1);
    } else if (!escapes && isMove(call)) {
      move(call, predictions.get(instruction));
    } else {
      if (!takesEntity(type)) {
        publish();
      }
      code.with(call);
    }
  }

  private static boolean isAccessor(MethodTypeDesc type, Cell cell) {
    var carrier = TypeKind.from(cell.carrier()).upperBound();
    return type.equals(MethodTypeDesc.of(carrier))
        || type.equals(MethodTypeDesc.of(ConstantDescs.CD_void, carrier));
  }

  /** Such a method, like {@code has} or {@code get}, ignores where the lookup is. */
  private static boolean takesEntity(MethodTypeDesc type) {
    return type.parameterList().equals(MOVE.parameterList()) && !type.equals(MOVE);
  }

  private void move(InvokeInstruction call, @Nullable Predicted predicted) {
    Label unpredicted = code.newLabel();
    Label found = code.newLabel();
    Label moved = code.newLabel();
    Label nowhere = code.newLabel();
    Label done = code.newLabel();
    code.lstore(spare);
    if (predicted != null) {
      code.aload(predicted.entities());
      predicted.place().run();
      code.laload().lload(spare).lcmp().ifne(unpredicted).aload(predicted.addresses());
      predicted.place().run();
      code.laload().lstore(address);
      if (predicted.fixed() != null) {
        ifNowhere(nowhere);
        aim(predicted.fixed());
      }
      code.goto_(predicted.fixed() == null ? found : moved);
    }
    code.labelBinding(unpredicted).aload(locator).lload(spare);
    linkage.invoke(code, view.engine().find());
    code.lstore(address).labelBinding(found);
    ifNowhere(nowhere);
    if (view.writes()) {
      code.aload(locator);
      region();
      linkage.invoke(code, view.engine().touch());
    }
    aim();
    code.labelBinding(moved).pop();
    if (!call.typeSymbol().equals(MOVE)) {
      code.iconst_1().goto_(done).labelBinding(nowhere).pop();
      showNothing();
      show();
      code.iconst_0();
    } else {
      // The real method throws, with the reason.
      code.goto_(done).labelBinding(nowhere).lload(spare).with(call).aconst_null().athrow();
    }
    code.labelBinding(done);
  }

  private void access(InvokeInstruction call, Cell cell, boolean writes) {
    TypeKind kind = TypeKind.from(cell.carrier()).asLoadable();
    Label nowhere = code.newLabel();
    Label done = code.newLabel();
    if (writes) {
      code.storeLocal(kind, spare);
    }
    if (escapes) {
      ask(view.engine().shown());
      code.lstore(address);
      ifNowhere(nowhere);
      aim();
    }
    memory.pinOr(nowhere);
    code.pop();
    if (writes) {
      store(cell, () -> code.loadLocal(kind, spare));
      if (view.stamp() != null) {
        store(view.stamp().cell(), () -> code.lload(time));
      }
      code.goto_(done).labelBinding(nowhere).loadLocal(kind, spare);
    } else {
      memory.load(cell.carrier(), () -> offset(cell));
      code.goto_(done).labelBinding(nowhere);
    }
    code.with(call).labelBinding(done);
  }

  private void store(Cell cell, Runnable value) {
    memory.store(cell.carrier(), () -> offset(cell), value);
  }

  /** Splits the address into the locals that accesses use. */
  private void aim() {
    code.lload(address).l2i().istore(memory.row());
    code.aload(memories);
    region();
    code.dup().loadConstant(view.columns()).imul().istore(firstColumn);
    code.aaload().astore(memory.segment());
  }

  private void aim(Fixed locals) {
    code.lload(address).l2i().istore(memory.row());
    code.iload(locals.region()).loadConstant(view.columns()).imul().istore(firstColumn);
    code.aload(locals.segment()).astore(memory.segment()).iconst_1().istore(locals.touched());
  }

  private int buffer(int number) {
    int local = code.allocateLocal(TypeKind.REFERENCE);
    code.aload(locator).loadConstant(number).loadConstant(Prediction.LENGTH);
    linkage.invoke(code, view.engine().buffer());
    code.astore(local);
    return local;
  }

  private void show() {
    code.aload(locator).lload(address);
    linkage.invoke(code, view.engine().show());
  }

  private void showNothing() {
    linkage.invoke(code, NOWHERE);
    code.astore(memory.segment());
  }

  private void region() {
    code.lload(address).loadConstant(Integer.SIZE).lushr().l2i();
  }

  private void offset(Cell cell) {
    code.aload(starts).iload(firstColumn).loadConstant(cell.column()).iadd().laload();
    code.iload(memory.row()).i2l().loadConstant((long) cell.stride()).lmul().ladd();
    code.loadConstant((long) cell.offset()).ladd();
  }

  private void ifNowhere(Label target) {
    code.lload(address).lconst_0().lcmp().iflt(target);
  }

  private void ask(MethodHandle question) {
    code.aload(locator);
    linkage.invoke(code, question);
  }
}
