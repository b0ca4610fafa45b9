package dev.gatun.simd.emit;

import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.gatun.simd.bytecode.SegmentCode;
import dev.gatun.simd.flow.HostRead;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Repeat.Carried;
import dev.gatun.simd.plan.Plan;
import dev.gatun.simd.plan.Stage;
import dev.gatun.simd.plan.Step;
import dev.gatun.simd.source.Column;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes the scalar method that computes a block's uniform values and calls its stages. */
final class HostEmitter {
  /** A loop also runs on paths that no row takes, where nothing else might ever end it. */
  private static final int MAX_ROUNDS = 1 << 20;

  // The locals that hold the parameters of Program.block.
  private static final int ARGUMENTS = 1;
  private static final int CURSOR = 2;
  private static final int SEGMENT = 3;
  private static final int SCRATCH = 4;
  private static final int FIRST_ROW = 5;
  private static final int ROWS = 6;

  private final CodeBuilder code;
  private final Plan plan;
  private final ClassData data;
  private final ScalarCode scalars;
  private final Label bail;
  private final Map<Column, Integer> starts = new HashMap<>();

  HostEmitter(CodeBuilder code, Plan plan, ClassData data) {
    this.code = code;
    this.plan = plan;
    this.data = data;
    scalars = new ScalarCode(code, data);
    bail = code.newLabel();
  }

  void emit() {
    plan.stages().forEach(stage -> stage.columns().forEach(this::findStart));
    emit(plan.steps());
    code.iconst_1().ireturn().labelBinding(bail).iconst_0().ireturn();
  }

  private void findStart(Column column) {
    if (!starts.containsKey(column)) {
      int local = code.allocateLocal(TypeKind.LONG);
      askEngine(column.offset());
      new SegmentCode(code, SEGMENT, FIRST_ROW).advance(column);
      code.lstore(local);
      starts.put(column, local);
    }
  }

  private void askEngine(MethodHandle handle) {
    data.invoke(code, handle, () -> code.aload(ARGUMENTS).aload(CURSOR));
  }

  private void emit(List<Step> steps) {
    for (Step step : steps) {
      switch (step) {
        case Step.Compute(Node node) -> compute(node);
        case Step.Run(Stage stage) -> run(stage);
        case Step.Bail(Node condition) -> {
          scalars.push(condition);
          code.ifne(bail);
        }
        case Step.Loop loop -> repeat(loop);
      }
    }
  }

  private void compute(Node node) {
    switch (node.op()) {
      case ARGUMENT -> code.aload(ARGUMENTS).loadConstant(node.payload(Integer.class)).aaload();
      case CONTEXT -> askEngine(node.payload(MethodHandle.class));
      case READ ->
          data.invoke(
              code,
              node.payload(HostRead.class).handle(),
              () -> node.inputs().forEach(scalars::push));
      default -> scalars.compute(node);
    }
    scalars.define(node);
  }

  private void run(Stage stage) {
    int index = plan.stages().indexOf(stage);
    if (plan.watchesUniforms()) {
      code.aload(SCRATCH).loadConstant((long) index);
      observe(false);
      for (Node uniform : stage.uniforms()) {
        boolean floating = uniform.type().isFloating();
        code.aload(SCRATCH);
        scalars.push(uniform);
        code.conversion(
            ScalarCode.kind(uniform.type()), floating ? TypeKind.DOUBLE : TypeKind.LONG);
        observe(floating);
      }
    }
    // A stage never sees an empty block, as it has not in warm-up.
    Label skip = code.newLabel();
    code.iload(ROWS).ifeq(skip).aload(SEGMENT).aload(SCRATCH).iload(ROWS);
    stage.columns().forEach(column -> code.lload(Objects.requireNonNull(starts.get(column))));
    stage.uniforms().forEach(scalars::push);
    code.invokestatic(ProgramEmitter.SELF, "stage" + index, StageEmitter.signature(stage));
    code.labelBinding(skip);
  }

  private void observe(boolean floating) {
    code.invokevirtual(
        SlotCode.SCRATCH, "observe", MethodTypeDesc.of(CD_void, floating ? CD_double : CD_long));
  }

  private void repeat(Step.Loop loop) {
    for (Node carried : loop.carried()) {
      scalars.push(Carried.of(carried).first());
      scalars.define(carried);
    }
    int rounds = code.allocateLocal(TypeKind.INT);
    Label head = code.newLabel();
    Label done = code.newLabel();
    code.iconst_0().istore(rounds).labelBinding(head);
    emit(loop.head());
    scalars.push(loop.condition());
    code.ifeq(done).iinc(rounds, 1).iload(rounds).loadConstant(MAX_ROUNDS).if_icmpgt(bail);
    emit(loop.body());
    loop.carried().forEach(carried -> scalars.push(Carried.of(carried).next()));
    loop.carried().reversed().forEach(scalars::assign);
    code.goto_(head).labelBinding(done);
  }
}
