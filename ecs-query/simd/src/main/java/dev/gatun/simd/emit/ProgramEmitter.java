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
import dev.gatun.simd.plan.Stage;
import dev.gatun.simd.plan.Temp;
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
  static final int EXERCISE_PITCH = Temp.PITCH * Long.BYTES;

  private static final ClassDesc ARGUMENTS = CD_Object.arrayType();
  private static final ClassDesc SEGMENT = SegmentCode.SEGMENT;
  private static final ClassDesc SCRATCH = TempCode.SCRATCH;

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
        code -> new BlockEmitter(code, plan, data).emit());
    type.withMethodBody(
        "applyEffects",
        MethodTypeDesc.of(CD_void, ARGUMENTS, CD_Object, SCRATCH, CD_int, CD_int, CD_int),
        ACC_PUBLIC,
        code -> new RowEffects(code, plan, rows, data).emit());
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
