package dev.gatun.simd.copy;

import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Enum;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.util.Objects.requireNonNull;

import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.copy.LoopClass.Linkage;
import dev.gatun.simd.copy.ViewUses.Access;
import dev.gatun.simd.copy.ViewUses.Copy;
import dev.gatun.simd.source.Argument;
import dev.gatun.simd.source.Column;
import dev.gatun.simd.source.Leaf;
import dev.gatun.simd.source.RowMethod;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessFlag;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes a method whose views read and write {@link ColumnBuffer}s: either the loop, or a helper,
 * which takes those of {@link #CONTEXT} after its own parameters.
 */
final class BufferedBody extends MethodCopy {
  /**
   * The arguments, the cursor, the arrays, the block's first row, and a range of the block. A
   * {@link TurnLoop} has no block, and its order after its arrays.
   */
  private static final MethodType LOOP =
      MethodType.methodType(
          void.class,
          Object[].class,
          Object.class,
          Object[].class,
          int.class,
          int.class,
          int.class);

  /** The arrays, the row in them, the time, the cursor and the block's first row. */
  private static final ClassDesc[] CONTEXT = {
    CD_Object.arrayType(), CD_int, CD_long, CD_Object, CD_int
  };

  private static final int ARGUMENTS = 0;
  private static final int CURSOR = 1;
  private static final int ARRAYS = 2;
  private static final int FIRST = 3;
  private static final int FROM = 4;
  private static final int TO = 5;

  private final RowMethod method;
  private final ViewUses uses;
  private final Copy copy;

  /** The local of each array by its number, and of each enum's constants by its type. */
  private final Map<Object, Integer> locals = new HashMap<>();

  private final int spare;
  private int arrays;
  private int row;
  private int time;
  private int cursor;
  private int first;

  /** The instruction whose work an earlier one has done. */
  private int skipped = -1;

  private BufferedBody(
      CodeBuilder code, RowMethod method, ViewUses uses, Copy copy, Linkage linkage) {
    super(code, copy.code(), copy.privateAccess(), linkage);
    this.method = method;
    this.uses = uses;
    this.copy = copy;
    spare = code.allocateLocal(TypeKind.LONG);
  }

  /** Defines a method's loop, or returns null if its code is too long. */
  static @Nullable LoopClass define(Lookup inside, RowMethod method, Code source, ViewUses uses)
      throws ReflectiveOperationException {
    return LoopClass.define(
        inside,
        method,
        source,
        LOOP,
        (loop, type, linkage) -> write(loop, type, linkage, method, uses));
  }

  private static void write(
      CodeBuilder loop, ClassBuilder type, Linkage linkage, RowMethod method, ViewUses uses) {
    new BufferedBody(loop, method, uses, uses.copies.getFirst(), linkage).loop();
    for (Copy helper : uses.helpers()) {
      type.withMethodBody(
          uses.nameOf(helper),
          signature(helper),
          ACC_STATIC,
          code -> new BufferedBody(code, method, uses, helper, linkage).helper());
    }
  }

  private static MethodTypeDesc signature(Copy helper) {
    MethodTypeDesc type = helper.code().model().methodTypeSymbol();
    type = type.insertParameterTypes(type.parameterCount(), CONTEXT);
    return helper.code().has(AccessFlag.STATIC)
        ? type
        : type.insertParameterTypes(0, describe(helper.code().owner()));
  }

  private void loop() {
    arrays = ARRAYS;
    cursor = CURSOR;
    first = FIRST;
    row = code.allocateLocal(TypeKind.INT);
    time = code.allocateLocal(TypeKind.LONG);
    if (uses.stamp == null) {
      code.lconst_0();
    } else {
      code.aload(ARGUMENTS).aload(CURSOR);
      linkage.invoke(code, uses.stamp.value());
    }
    code.lstore(time);
    openArrays();
    List<Class<?>> types = method.argumentTypes();
    int[] saved = new int[types.size()];
    for (int i = 0; i < saved.length; i++) {
      if (method.arguments().get(i) instanceof Argument.Passed passed) {
        saved[i] = code.allocateLocal(TypeKind.REFERENCE);
        code.aload(ARGUMENTS).loadConstant(passed.index()).aaload();
        code.checkcast(describe(types.get(i))).astore(saved[i]);
      } else {
        open(method.rows().entities());
      }
    }
    Label head = code.newLabel();
    Label next = code.newLabel();
    Label done = code.newLabel();
    if (uses.inTurns) {
      startTurn(head, done);
    } else {
      startRow(head, done);
    }
    int shift = code.allocateLocal(TypeKind.INT);
    for (int i = 0, parameter = shift; i < saved.length; i++, parameter++) {
      if (method.arguments().get(i) instanceof Argument.Entity) {
        load(method.rows().entities());
        code.lstore(parameter++);
      } else {
        code.aload(saved[i]).astore(parameter);
      }
    }
    copy(shift, next, true);
    code.labelBinding(next).iinc(row, 1).goto_(head).labelBinding(done).return_();
  }

  private void startRow(Label head, Label done) {
    int mover = code.allocateLocal(TypeKind.REFERENCE);
    if (uses.needsCursor()) {
      pushMover();
      code.astore(mover);
    }
    code.iload(FROM).istore(row).labelBinding(head).iload(row).iload(TO).if_icmpge(done);
    if (uses.needsCursor()) {
      code.aload(mover);
      move();
    }
  }

  private void startTurn(Label head, Label done) {
    int order = code.allocateLocal(TypeKind.REFERENCE);
    pushOrder(IntSupplier.class);
    code.astore(order).labelBinding(head).aload(order);
    code.invokeinterface(describe(IntSupplier.class), "getAsInt", MethodTypeDesc.of(CD_int));
    code.dup().istore(row).iflt(done);
  }

  private void pushOrder(Class<?> as) {
    code.aload(arrays).loadConstant(uses.buffers.size()).aaload().checkcast(describe(as));
  }

  /** Points the real views at the row, on a path that few rows take. */
  private void pointViews() {
    if (uses.inTurns) {
      pushOrder(Runnable.class);
      code.invokeinterface(describe(Runnable.class), "run", MethodTypeDesc.of(CD_void));
    } else {
      pushMover();
      move();
    }
  }

  private void helper() {
    MethodTypeDesc type = signature(copy);
    int own = type.parameterCount() - CONTEXT.length;
    arrays = code.parameterSlot(own);
    row = code.parameterSlot(own + 1);
    time = code.parameterSlot(own + 2);
    cursor = code.parameterSlot(own + 3);
    first = code.parameterSlot(own + 4);
    if (!source.has(AccessFlag.STATIC)) {
      // The call that this replaces would have thrown for a null receiver.
      code.aload(0).invokevirtual(CD_Object, "getClass", MethodTypeDesc.of(CD_Class)).pop();
    }
    openArrays();
    int shift = code.allocateLocal(TypeKind.INT);
    for (int i = 0; i < own; i++) {
      TypeKind kind = TypeKind.from(type.parameterType(i)).asLoadable();
      code.loadLocal(kind, code.parameterSlot(i)).storeLocal(kind, shift + code.parameterSlot(i));
    }
    copy(shift, null, source.owner() == method.owner());
  }

  private void pushMover() {
    linkage.load(code, method.rows().cursors(), describe(ObjIntConsumer.class));
  }

  /** Has the mover on the stack point the real views at the row. */
  private void move() {
    code.aload(cursor).iload(first).iload(row).iadd();
    code.invokeinterface(
        describe(ObjIntConsumer.class), "accept", MethodTypeDesc.of(CD_void, CD_Object, CD_int));
  }

  private void openArrays() {
    for (Access access : copy.accesses()) {
      if (access == null) {
        continue;
      }
      open(access.column());
      Leaf.Stamp stamp = access.field().stamp();
      if (access.writes() && stamp != null) {
        open(stamp.column());
      }
      if (access.type().isEnum() && !access.writes() && !locals.containsKey(access.type())) {
        linkage.load(code, access.type().getEnumConstants(), describe(access.type()).arrayType());
        define(access.type());
      }
    }
  }

  private void open(Column column) {
    ColumnBuffer buffer = uses.bufferOf(column);
    if (!locals.containsKey(buffer.array)) {
      code.aload(arrays).loadConstant(buffer.array).aaload();
      code.checkcast(describe(buffer.carrier()).arrayType());
      define(buffer.array);
    }
  }

  private void define(Object key) {
    int local = code.allocateLocal(TypeKind.REFERENCE);
    code.astore(local);
    locals.put(key, local);
  }

  @Override
  boolean rewrite(Instruction instruction, int at) {
    Access access = copy.accesses()[at];
    Copy callee = copy.callees()[at];
    if (callee != null) {
      code.aload(arrays).iload(row).lload(time).aload(cursor).iload(first);
      code.invokestatic(linkage.self, uses.nameOf(callee), signature(callee));
    } else if (access != null && access.writes()) {
      set(access, instruction);
    } else if (access != null) {
      get(access, instruction, at);
    }
    return callee != null || access != null || at == skipped;
  }

  private void get(Access access, Instruction call, int at) {
    access.offsets().forEach(_ -> code.pop());
    if (access.type().isEnum()) {
      getConstant(access, call, at);
      return;
    }
    code.pop();
    load(access.column());
    if (access.type() == boolean.class) {
      // One for any byte but zero, with no branch.
      code.loadConstant(0xff).iand().loadConstant(0xff).iadd().loadConstant(Byte.SIZE).ishr();
    }
  }

  private void getConstant(Access access, Instruction call, int at) {
    Label bad = code.newLabel();
    Label good = code.newLabel();
    load(access.column());
    code.dup().istore(spare).iflt(bad);
    code.iload(spare).loadConstant(access.type().getEnumConstants().length).if_icmplt(good);
    // A raw write has left this number, for which the real getter throws.
    code.labelBinding(bad);
    pointViews();
    access.offsets().forEach(code::loadConstant);
    code.with(call).aconst_null().athrow().labelBinding(good).pop();
    if (source.at(at + 1) instanceof InvokeInstruction next
        && next.opcode() == Opcode.INVOKEVIRTUAL
        && next.name().equalsString("ordinal")
        && next.type().equalsString("()I")
        && !source.isLabelled(at + 1)) {
      // A switch then waits for two loads fewer, each time that it is mispredicted.
      skipped = at + 1;
      code.iload(spare);
    } else {
      code.aload(requireNonNull(locals.get(access.type()))).iload(spare).aaload();
    }
  }

  private void set(Access access, Instruction call) {
    if (access.type().isEnum()) {
      Label present = code.newLabel();
      // The real setter throws, with the reason.
      code.dup().ifnonnull(present).with(call).aconst_null().athrow().labelBinding(present);
      code.invokevirtual(CD_Enum, "ordinal", MethodTypeDesc.of(CD_int));
    }
    code.storeLocal(TypeKind.from(access.column().carrier()).asLoadable(), spare).pop();
    store(access.column(), spare);
    Leaf.Stamp stamp = access.field().stamp();
    if (stamp != null) {
      store(stamp.column(), time);
    }
  }

  private void load(Column column) {
    code.arrayLoad(element(column));
  }

  private void store(Column column, int value) {
    TypeKind kind = element(column);
    code.loadLocal(kind.asLoadable(), value).arrayStore(kind);
  }

  /** Pushes a column's array and the row's index in it, and returns the array's type. */
  private TypeKind element(Column column) {
    ColumnBuffer buffer = uses.bufferOf(column);
    code.aload(requireNonNull(locals.get(buffer.array))).iload(row);
    if (buffer.step > 1) {
      code.loadConstant(buffer.step).imul();
    }
    code.loadConstant(buffer.indexOf(column)).iadd();
    return TypeKind.from(buffer.carrier());
  }

  private static ClassDesc describe(Class<?> type) {
    return type.describeConstable().orElseThrow();
  }
}
