package dev.gatun.simd.emit;

import dev.gatun.simd.flow.Type;
import dev.gatun.simd.plan.Slot;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** Writes accesses to the slots of a {@link Scratch}. */
final class SlotCode {
  static final ClassDesc SCRATCH = ClassDesc.of(Scratch.class.getName());

  private final CodeBuilder code;
  private final int scratch;
  private final int row;
  private final Map<Type, Integer> arrays = new EnumMap<>(Type.class);

  SlotCode(CodeBuilder code, int scratch, int row) {
    this.code = code;
    this.scratch = scratch;
    this.row = row;
  }

  /** Loads a slot's array into a local, which must happen before the loop. */
  void open(Slot slot) {
    Type type = slot.type();
    if (!arrays.containsKey(type)) {
      int local = code.allocateLocal(TypeKind.REFERENCE);
      ClassDesc array = ScalarCode.descriptor(type).arrayType();
      code.aload(scratch).getfield(SCRATCH, type.carrier().getName() + "s", array).astore(local);
      arrays.put(type, local);
    }
  }

  /** Pushes the array and the row's index. */
  void address(Slot slot) {
    code.aload(Objects.requireNonNull(arrays.get(slot.type())));
    code.iload(row).loadConstant(slot.start()).iadd();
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
