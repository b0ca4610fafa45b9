package dev.gatun.simd.emit;

import dev.gatun.simd.plan.Temp;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Writes accesses to the temps of a {@link Scratch}. */
final class TempCode {
  static final ClassDesc SCRATCH = ClassDesc.of(Scratch.class.getName());

  private final CodeBuilder code;
  private final int scratch;
  private final int row;
  private final Map<Temp, Integer> arrays = new HashMap<>();

  TempCode(CodeBuilder code, int scratch, int row) {
    this.code = code;
    this.scratch = scratch;
    this.row = row;
  }

  /** Pushes a temp's array, given the local that holds the scratch. */
  static void array(CodeBuilder code, int scratch, Temp temp) {
    String field = temp.type().carrier().getSimpleName().toLowerCase(Locale.ROOT) + "s";
    code.aload(scratch).getfield(SCRATCH, field, ScalarCode.descriptor(temp.type()).arrayType(2));
    code.loadConstant(temp.index()).aaload();
  }

  /** Loads a temp's array into a local, which must happen before the loop. */
  void open(Temp temp) {
    if (!arrays.containsKey(temp)) {
      int local = code.allocateLocal(TypeKind.REFERENCE);
      array(code, scratch, temp);
      code.astore(local);
      arrays.put(temp, local);
    }
  }

  /** Pushes the array and the row's index. */
  void address(Temp temp) {
    code.aload(Objects.requireNonNull(arrays.get(temp))).iload(row);
  }

  void load(Temp temp) {
    address(temp);
    code.arrayLoad(ScalarCode.kind(temp.type()));
  }

  void store(Temp temp, Runnable pushValue) {
    address(temp);
    pushValue.run();
    code.arrayStore(ScalarCode.kind(temp.type()));
  }
}
