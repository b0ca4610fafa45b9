package dev.gatun.simd.emit;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import dev.gatun.simd.bytecode.SegmentCode;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Type;
import dev.gatun.simd.plan.Plan;
import dev.gatun.simd.plan.Slot;
import dev.gatun.simd.plan.Stage;
import dev.gatun.simd.source.Column;
import dev.gatun.simd.source.RowAccess;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.List;

/** Defines the hidden class of a plan. It reaches the user's code through constant handles. */
public final class ProgramEmitter {
  static final ClassDesc SELF = ClassDesc.of(Program.class.getPackageName(), "Lanes");
  static final int EXERCISE_COLUMNS = 16;
  static final int EXERCISE_PITCH = Slot.PITCH * Long.BYTES;

  private static final ClassDesc ARGUMENTS = CD_Object.arrayType();
  private static final ClassDesc SEGMENT = SegmentCode.SEGMENT;
  private static final ClassDesc SCRATCH = SlotCode.SCRATCH;

  private final Plan plan;
  private final RowAccess rows;
  private final ClassData data = new ClassData();

  private ProgramEmitter(Plan plan, RowAccess rows) {
    this.plan = plan;
    this.rows = rows;
  }

  /** Emits a plan. Unless its target is scalar, this module must read the Vector API's. */
  public static Program emit(Plan plan, RowAccess rows) {
    ProgramEmitter emitter = new ProgramEmitter(plan, rows);
    byte[] bytes = ClassFile.of().build(SELF, emitter::members);
    try {
      return (Program)
          MethodHandles.lookup()
              .defineHiddenClassWithClassData(bytes, emitter.data.values(), true)
              .lookupClass()
              .getConstructor()
              .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The emitted class cannot be instantiated.", e);
    }
  }

  private void members(ClassBuilder type) {
    type.withFlags(ACC_PUBLIC | ACC_FINAL);
    type.withInterfaceSymbols(ClassDesc.of(Program.class.getName()));
    type.withMethodBody(
        INIT_NAME,
        MTD_void,
        ACC_PUBLIC,
        code -> code.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void).return_());
    type.withMethodBody(
        "block",
        MethodTypeDesc.of(CD_boolean, ARGUMENTS, CD_Object, SEGMENT, SCRATCH, CD_int, CD_int),
        ACC_PUBLIC,
        code -> new HostEmitter(code, plan, data).emit());
    type.withMethodBody(
        "callSinks",
        MethodTypeDesc.of(CD_void, ARGUMENTS, CD_Object, SCRATCH, CD_int, CD_int, CD_int),
        ACC_PUBLIC,
        this::callSinks);
    type.withMethodBody(
        "exercise",
        MethodTypeDesc.of(CD_void, CD_int, SEGMENT, SCRATCH, CD_int),
        ACC_PUBLIC,
        this::exercise);
    for (Stage stage : plan.stages()) {
      type.withMethodBody(
          "stage" + plan.stages().indexOf(stage),
          StageEmitter.signature(stage),
          ACC_STATIC,
          code -> new StageEmitter(code, stage, data).emit(stage.lanes(plan.target())));
    }
  }

  private void callSinks(CodeBuilder code) {
    int row = code.allocateLocal(TypeKind.INT);
    SlotCode slots = new SlotCode(code, code.parameterSlot(2), row);
    for (Plan.Call call : plan.calls()) {
      call.values().forEach(slots::open);
      if (call.when() != null) {
        slots.open(call.when());
      }
    }
    if (!plan.calls().isEmpty()) {
      callForEachRow(code, plan.calls(), slots, row);
    }
    code.return_();
  }

  private void callForEachRow(CodeBuilder code, List<Plan.Call> calls, SlotCode slots, int row) {
    Label next = code.newLabel();
    Label done = code.newLabel();
    int place = code.allocateLocal(TypeKind.INT);
    int end = code.allocateLocal(TypeKind.INT);
    int scratch = code.parameterSlot(2);
    Slot marks = calls.getFirst().when();
    boolean listed = marks != null && calls.stream().allMatch(call -> marks.equals(call.when()));
    if (marks != null && listed) {
      code.aload(scratch);
      SlotCode.array(code, scratch, marks);
      code.iload(code.parameterSlot(4)).iload(code.parameterSlot(5));
      code.invokevirtual(
          SCRATCH, "list", MethodTypeDesc.of(CD_int, CD_int.arrayType(), CD_int, CD_int));
      code.istore(end).iconst_0();
    } else {
      code.iload(code.parameterSlot(5)).istore(end).iload(code.parameterSlot(4));
    }
    code.istore(place).labelBinding(next).iload(place).iload(end).if_icmpge(done);
    if (listed) {
      code.aload(scratch).getfield(SCRATCH, "listed", CD_int.arrayType()).iload(place).iaload();
    } else {
      code.iload(place);
    }
    code.istore(row);
    data.invoke(
        code,
        rows.cursors().moveHandle(),
        () -> code.aload(code.parameterSlot(1)).iload(code.parameterSlot(3)).iload(row).iadd());
    for (Plan.Call call : calls) {
      Label skip = code.newLabel();
      call(code, call, slots, skip);
      code.labelBinding(skip);
    }
    code.iinc(place, 1).goto_(next).labelBinding(done);
  }

  /** Makes a call for the current row, or jumps if that row makes none. */
  private void call(CodeBuilder code, Plan.Call call, SlotCode slots, Label none) {
    if (call.when() != null) {
      slots.load(call.when());
      code.ifeq(none);
    }
    data.invoke(
        code,
        call.target(),
        () -> {
          code.aload(code.parameterSlot(0)).loadConstant(call.argument()).aaload();
          call.values().forEach(slots::load);
        });
  }

  private void exercise(CodeBuilder code) {
    for (int index = 0; index < plan.stages().size(); index++) {
      Stage stage = plan.stages().get(index);
      Label other = code.newLabel();
      code.iload(code.parameterSlot(0)).loadConstant(index).if_icmpne(other);
      code.aload(code.parameterSlot(1)).aload(code.parameterSlot(2)).iload(code.parameterSlot(3));
      List<Column.Id> structs =
          stage.columns().stream().map(column -> column.place().struct()).distinct().toList();
      for (Column column : stage.columns()) {
        int struct = structs.indexOf(column.place().struct()) % EXERCISE_COLUMNS;
        code.loadConstant((long) struct * EXERCISE_PITCH + column.place().offset());
      }
      for (Node uniform : stage.uniforms()) {
        if (uniform.type() == Type.REF) {
          code.aconst_null();
        } else {
          code.iconst_1().conversion(TypeKind.INT, ScalarCode.kind(uniform.type()));
        }
      }
      code.invokestatic(SELF, "stage" + index, StageEmitter.signature(stage)).labelBinding(other);
    }
    code.return_();
  }
}
