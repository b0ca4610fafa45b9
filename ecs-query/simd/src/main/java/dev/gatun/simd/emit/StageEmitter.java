package dev.gatun.simd.emit;

import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.gatun.simd.bytecode.SegmentCode;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.plan.Stage;
import dev.gatun.simd.plan.Temp;
import dev.gatun.simd.source.Column;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Writes a stage as a static method. Its parameters are the segment, the scratch, the number of
 * rows, the first row's offset in each column, and the uniform values.
 */
final class StageEmitter {
  /** The JIT inlines no method that is longer, so a stage is only ever compiled on its own. */
  private static final int INLINE_LIMIT = 325;

  final CodeBuilder code;
  final Stage stage;
  final ScalarCode scalars;
  final SegmentCode memory;
  final TempCode temps;
  private final Map<Column, Integer> starts = new HashMap<>();

  StageEmitter(CodeBuilder code, Stage stage, ClassData data) {
    this.code = code;
    this.stage = stage;
    scalars = new ScalarCode(code, data);
    int row = code.allocateLocal(TypeKind.INT);
    memory = new SegmentCode(code, code.parameterSlot(0), row);
    temps = new TempCode(code, code.parameterSlot(1), row);
    int parameter = 3;
    for (Column column : stage.columns()) {
      starts.put(column, code.parameterSlot(parameter++));
    }
    for (Node uniform : stage.uniforms()) {
      scalars.bind(uniform, code.parameterSlot(parameter++));
    }
  }

  static MethodTypeDesc signature(Stage stage) {
    List<ClassDesc> types = new ArrayList<>(List.of(SegmentCode.SEGMENT, TempCode.SCRATCH, CD_int));
    stage.columns().forEach(_ -> types.add(CD_long));
    stage.uniforms().forEach(node -> types.add(ScalarCode.descriptor(node.type())));
    return MethodTypeDesc.of(CD_void, types);
  }

  int start(Column column) {
    return Objects.requireNonNull(starts.get(column));
  }

  void emit(int lanes) {
    for (int i = 0; i <= INLINE_LIMIT; i++) {
      code.nop();
    }
    memory.pin();
    stage.fetches().values().forEach(temps::open);
    stage.spills().keySet().forEach(temps::open);
    Label next = code.newLabel();
    Label done = code.newLabel();
    code.iconst_0().istore(memory.row()).labelBinding(next);
    code.iload(memory.row()).iload(code.parameterSlot(2)).if_icmpge(done);
    if (lanes == 1) {
      oneRow();
    } else {
      new VectorBody(this, lanes).emit();
    }
    code.iinc(memory.row(), lanes).goto_(next).labelBinding(done).return_();
  }

  private void oneRow() {
    stage.nodes().forEach(this::evaluate);
    stage.spills().values().forEach(this::evaluate);
    stage.stores().values().forEach(this::evaluate);
    stage.spills().forEach((temp, value) -> temps.store(temp, () -> scalars.push(value)));
    stage
        .stores()
        .forEach((column, value) -> memory.store(column, start(column), () -> scalars.push(value)));
  }

  private void evaluate(Node node) {
    if (scalars.has(node)) {
      return;
    }
    Temp temp = stage.fetches().get(node);
    if (temp != null) {
      temps.load(temp);
    } else if (node.op() == Op.LOAD) {
      memory.load(node.payload(Column.class), start(node.payload(Column.class)));
    } else {
      node.inputs().forEach(this::evaluate);
      scalars.compute(node);
    }
    scalars.define(node);
  }
}
