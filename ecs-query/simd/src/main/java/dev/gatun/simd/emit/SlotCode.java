package dev.gatun.simd.emit;

import dev.gatun.simd.plan.Slot;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Writes accesses to the slots of a {@link Scratch}. */
final class SlotCode {
  static final ClassDesc SCRATCH = ClassDesc.of(Scratch.class.getName());

  private final CodeBuilder code;
  private final int scratch;
  private final int row;
  private final Map<Slot, Integer> arrays = new HashMap<>();

  SlotCode(CodeBuilder code, int scratch, int row) {
    this.code = code;
    this.scratch = scratch;
    this.row = row;
  }

  /** Pushes a slot's array, given the local that holds the scratch. */
  static void array(CodeBuilder code, int scratch, Slot slot) {
    String field = slot.type().carrier().getSimpleName().toLowerCase(Locale.ROOT) + "s";
    code.aload(scratch).getfield(SCRATCH, field, ScalarCode.descriptor(slot.type()).arrayType(2));
    code.loadConstant(slot.index()).aaload();
  }

  /** Loads a slot's array into a local, which must happen before the loop. */
  void open(Slot slot) {
    if (!arrays.containsKey(slot)) {
      int local = code.allocateLocal(TypeKind.REFERENCE);
      array(code, scratch, slot);
      code.astore(local);
      arrays.put(slot, local);
    }
  }

  /** Pushes the array and the row's index. */
  void address(Slot slot) {
    code.aload(Objects.requireNonNull(arrays.get(slot))).iload(row);
  }

  void load(Slot slot) {
    address(slot);
    code.arrayLoad(ScalarCode.kind(slot.type()));
  }

  void store(Slot slot, Runnable pushValue) {
    address(slot);
    pushValue.run();
    code.arrayStore(ScalarCode.kind(slot.type()));
  }
}
