package dev.gatun.simd.emit;

import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.gatun.simd.bytecode.SegmentCode;
import dev.gatun.simd.flow.Batch;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Repeat.Carried;
import dev.gatun.simd.plan.Plan;
import dev.gatun.simd.plan.Stage;
import dev.gatun.simd.plan.Step;
import dev.gatun.simd.plan.Temp;
import dev.gatun.simd.source.Column;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes the scalar method that computes a block's uniform values and calls its stages. */
final class BlockEmitter {
  /** A loop also runs on paths that no row takes, where nothing else might ever end it. */
  private static final int MAX_ROUNDS = 1 << 20;

  // The locals that hold the parameters of Program.block.
  private static final int ARGUMENTS = 1;
  private static final int CURSOR = 2;
  private static final int SEGMENT = 3;
  private static final int SCRATCH = 4;
  private static final int FIRST_ROW = 5;
  private static final int ROWS = 6;

  private static final ClassDesc COMPACTION = ClassDesc.of(Compaction.class.getName());
  private static final ClassDesc TEMPS = ClassDesc.of(Temp.class.getName()).arrayType();
  private static final ClassDesc MARKS = CD_int.arrayType();

  private final CodeBuilder code;
  private final Plan plan;
  private final ClassData data;
  private final ScalarCode scalars;
  private final Label bail;
  private final Map<Column, Integer> starts = new HashMap<>();
  private int divergentDepth;

  BlockEmitter(CodeBuilder code, Plan plan, ClassData data) {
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
      askEngine(column.start().handle());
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
        case Step.Any(Node node, Temp marks) -> {
          TempCode.array(code, SCRATCH, marks);
          code.iload(ROWS);
          code.invokestatic(TempCode.SCRATCH, "any", MethodTypeDesc.of(CD_boolean, MARKS, CD_int));
          scalars.define(node);
        }
        case Step.Call call -> call(call);
        case Step.Loop loop -> repeat(loop);
      }
    }
  }

  private void compute(Node node) {
    switch (node.op()) {
      case ARGUMENT -> code.aload(ARGUMENTS).loadConstant(node.payload(Integer.class)).aaload();
      case CONTEXT -> askEngine(node.payload(MethodHandle.class));
      default -> scalars.compute(node);
    }
    scalars.define(node);
    observe(node);
  }

  private void run(Stage stage) {
    int index = plan.stages().indexOf(stage);
    // A stage never sees an empty block, as it has not in warm-up.
    Label skip = code.newLabel();
    code.iload(ROWS).ifeq(skip).aload(SEGMENT).aload(SCRATCH).iload(ROWS);
    stage.columns().forEach(column -> code.lload(Objects.requireNonNull(starts.get(column))));
    stage.uniforms().forEach(scalars::push);
    code.invokestatic(ProgramEmitter.SELF, "stage" + index, StageEmitter.signature(stage));
    code.labelBinding(skip);
  }

  private void call(Step.Call call) {
    Batch batch = call.batch().payload(Batch.class);
    Label skip = code.newLabel();
    code.iload(ROWS).ifeq(skip);
    data.invokeApart(code, batch.handle(), () -> pushArguments(batch, call));
    code.labelBinding(skip);
    call.shared()
        .forEach((parameter, node) -> {
          TempCode.array(code, SCRATCH, Objects.requireNonNull(call.temps().get(parameter)));
          code.iconst_0().aaload();
          scalars.define(node);
        });
  }

  private void pushArguments(Batch batch, Step.Call call) {
    code.iload(ROWS);
    Iterator<Node> inputs = call.batch().inputs().iterator();
    for (int i = 0; i < batch.parameters().size(); i++) {
      Batch.Role role = batch.parameters().get(i).role();
      Node input = role == Batch.Role.RESULT ? null : inputs.next();
      Temp temp = call.temps().get(i);
      if (temp != null) {
        TempCode.array(code, SCRATCH, temp);
      } else if (input != null) {
        scalars.push(input);
      } else {
        code.aconst_null();
      }
    }
  }

  private void observe(Node node) {
    if (plan.revalidation().compares() && plan.revalidation().values().contains(node)) {
      TypeKind kind = ScalarCode.kind(node.type());
      code.aload(SCRATCH);
      scalars.push(node);
      if (kind != TypeKind.REFERENCE) {
        TypeKind wide = node.type().isFloating() ? TypeKind.DOUBLE : TypeKind.LONG;
        code.conversion(kind, wide);
        kind = wide;
      }
      code.invokevirtual(
          TempCode.SCRATCH, "observe", MethodTypeDesc.of(CD_void, kind.upperBound()));
    }
  }

  private void repeat(Step.Loop loop) {
    for (Node carried : loop.carried()) {
      scalars.push(Carried.of(carried).first());
      scalars.define(carried);
    }
    Step.Divergence divergent = loop.divergent();
    if (divergent == null) {
      rounds(loop, () -> {});
      return;
    }
    ConstantDesc temps = data.add(divergent.temps().toArray(Temp[]::new), TEMPS);
    int compaction = code.allocateLocal(TypeKind.REFERENCE);
    int allRows = code.allocateLocal(TypeKind.INT);
    code.iload(ROWS).istore(allRows).aload(SCRATCH).loadConstant(divergentDepth++);
    code.invokevirtual(TempCode.SCRATCH, "startCompaction", MethodTypeDesc.of(COMPACTION, CD_int));
    code.astore(compaction);
    rounds(
        loop,
        () -> {
          code.aload(compaction).ldc(temps);
          TempCode.array(code, SCRATCH, divergent.active());
          code.iload(ROWS).loadConstant(plan.lanes());
          code.invokevirtual(
              COMPACTION, "pack", MethodTypeDesc.of(CD_int, TEMPS, MARKS, CD_int, CD_int));
          code.dup().istore(ROWS).loadConstant(Compaction.GIVE_UP).if_icmpeq(bail);
        });
    code.aload(compaction).ldc(temps);
    code.invokevirtual(COMPACTION, "unpack", MethodTypeDesc.of(CD_void, TEMPS));
    code.iload(allRows).istore(ROWS);
    divergentDepth--;
  }

  private void rounds(Step.Loop loop, Runnable afterEach) {
    int rounds = code.allocateLocal(TypeKind.INT);
    Label head = code.newLabel();
    Label done = code.newLabel();
    code.iconst_0().istore(rounds).labelBinding(head);
    loop.carried().forEach(this::observe);
    emit(loop.head());
    scalars.push(loop.condition());
    code.ifeq(done).iinc(rounds, 1).iload(rounds).loadConstant(MAX_ROUNDS).if_icmpgt(bail);
    emit(loop.body());
    loop.carried().forEach(carried -> scalars.push(Carried.of(carried).next()));
    loop.carried().reversed().forEach(scalars::assign);
    afterEach.run();
    code.goto_(head).labelBinding(done);
  }
}
