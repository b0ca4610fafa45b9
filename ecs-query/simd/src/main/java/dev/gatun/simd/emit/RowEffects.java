package dev.gatun.simd.emit;

import static java.lang.constant.ConstantDescs.CD_int;

import dev.gatun.simd.flow.Dataflow.ArrayWrites;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.plan.Plan;
import dev.gatun.simd.plan.Temp;
import dev.gatun.simd.source.RowAccess;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes {@link Program#applyEffects}: the calls of sinks and the writes to arrays, row by row. */
final class RowEffects {
  // The locals that hold its parameters.
  private static final int ARGUMENTS = 1;
  private static final int CURSOR = 2;
  private static final int SCRATCH = 3;
  private static final int FIRST_ROW = 4;
  private static final int FROM = 5;
  private static final int TO = 6;

  private final CodeBuilder code;
  private final Plan plan;
  private final RowAccess rows;
  private final ClassData data;
  private final int row;
  private final TempCode temps;
  private final ScalarCode scalars;

  RowEffects(CodeBuilder code, Plan plan, RowAccess rows, ClassData data) {
    this.code = code;
    this.plan = plan;
    this.rows = rows;
    this.data = data;
    row = code.allocateLocal(TypeKind.INT);
    temps = new TempCode(code, SCRATCH, row);
    scalars = new ScalarCode(code, data);
  }

  /** Neither kind of effect can see the other or throw, so each has a loop of its own. */
  void emit() {
    List<Plan.Call> byRow = new ArrayList<>();
    for (Plan.Call call : plan.calls()) {
      if (call.forRange() == null) {
        byRow.add(call);
      } else {
        data.invoke(code, call.forRange(), () -> pushRange(call));
      }
    }
    if (!byRow.isEmpty()) {
      callSinks(byRow);
    }
    if (!plan.writes().isEmpty()) {
      writeArrays(plan.writes());
    }
    code.return_();
  }

  private void pushRange(Plan.Call call) {
    code.aload(ARGUMENTS).loadConstant(call.argument()).aaload().iload(FROM).iload(TO);
    if (call.when() == null) {
      code.aconst_null();
    } else {
      TempCode.array(code, SCRATCH, call.when());
    }
    call.values().forEach(value -> TempCode.array(code, SCRATCH, value));
  }

  private void callSinks(List<Plan.Call> calls) {
    for (Plan.Call call : calls) {
      call.values().forEach(temps::open);
      if (call.when() != null) {
        temps.open(call.when());
      }
    }
    Temp marks = calls.getFirst().when();
    forEachRow(
        calls.stream().allMatch(call -> Objects.equals(marks, call.when())) ? marks : null,
        () -> {
          data.invoke(
              code,
              rows.cursors().moveHandle(),
              () -> code.aload(CURSOR).iload(FIRST_ROW).iload(row).iadd());
          calls.forEach(this::call);
        });
  }

  private void call(Plan.Call call) {
    Label skip = code.newLabel();
    if (call.when() != null) {
      temps.load(call.when());
      code.ifeq(skip);
    }
    data.invoke(
        code,
        call.target(),
        () -> {
          code.aload(ARGUMENTS).loadConstant(call.argument()).aaload();
          call.values().forEach(temps::load);
        });
    code.labelBinding(skip);
  }

  private void writeArrays(List<ArrayWrites.Write> writes) {
    plan.operands().values().forEach(temps::open);
    Node when = writes.getFirst().when();
    forEachRow(
        writes.stream().allMatch(write -> when.equals(write.when()))
            ? plan.operands().get(when)
            : null,
        () -> writes.forEach(this::write));
  }

  private void write(ArrayWrites.Write write) {
    write.reads().forEach(this::evaluate);
    evaluate(write.when());
    if (write.when().is(true)) {
      store(write);
      return;
    }
    Label skip = code.newLabel();
    scalars.push(write.when());
    code.ifeq(skip);
    scalars.inBranch(() -> store(write));
    code.labelBinding(skip);
  }

  private void store(ArrayWrites.Write write) {
    write.inputs().forEach(this::evaluate);
    data.invoke(code, write.store(), () -> write.inputs().forEach(scalars::push));
  }

  private void evaluate(Node node) {
    if (scalars.has(node)) {
      return;
    }
    Temp temp = plan.operands().get(node);
    if (temp != null) {
      temps.load(temp);
    } else if (node.op() == Op.ARGUMENT) {
      code.aload(ARGUMENTS).loadConstant(node.payload(Integer.class)).aaload();
    } else if (node.op() == Op.CONTEXT) {
      data.invoke(
          code, node.payload(MethodHandle.class), () -> code.aload(ARGUMENTS).aload(CURSOR));
    } else {
      node.inputs().forEach(this::evaluate);
      scalars.compute(node);
    }
    scalars.define(node);
  }

  /** Repeats a body for all rows of the range, or for those that are marked. */
  private void forEachRow(@Nullable Temp marks, Runnable body) {
    Label next = code.newLabel();
    Label done = code.newLabel();
    int place = code.allocateLocal(TypeKind.INT);
    int end = code.allocateLocal(TypeKind.INT);
    if (marks != null) {
      code.aload(SCRATCH);
      TempCode.array(code, SCRATCH, marks);
      code.iload(FROM).iload(TO);
      code.invokevirtual(
          TempCode.SCRATCH, "list", MethodTypeDesc.of(CD_int, CD_int.arrayType(), CD_int, CD_int));
      code.istore(end).iconst_0();
    } else {
      code.iload(TO).istore(end).iload(FROM);
    }
    code.istore(place).labelBinding(next).iload(place).iload(end).if_icmpge(done);
    if (marks != null) {
      code.aload(SCRATCH).getfield(TempCode.SCRATCH, "listed", CD_int.arrayType());
      code.iload(place).iaload();
    } else {
      code.iload(place);
    }
    code.istore(row);
    body.run();
    code.iinc(place, 1).goto_(next).labelBinding(done);
  }
}
