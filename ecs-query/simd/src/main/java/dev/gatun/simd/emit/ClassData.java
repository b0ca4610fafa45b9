package dev.gatun.simd.emit;

import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DynamicConstantDesc;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** The live objects that a hidden class has as constants. */
final class ClassData {
  private final List<Object> values = new ArrayList<>();
  private final IdentityHashMap<Object, Integer> indices = new IdentityHashMap<>();

  ConstantDesc add(Object value, ClassDesc type) {
    int index = indices.computeIfAbsent(value, _ -> values.size());
    if (index == values.size()) {
      values.add(value);
    }
    return DynamicConstantDesc.ofNamed(
        ConstantDescs.BSM_CLASS_DATA_AT, ConstantDescs.DEFAULT_NAME, type, index);
  }

  /** Writes a call of a constant handle, which the JIT inlines like a plain call. */
  void invoke(CodeBuilder code, MethodHandle handle, Runnable pushArguments) {
    code.ldc(add(handle, ConstantDescs.CD_MethodHandle));
    finishCall(code, handle, pushArguments);
  }

  /**
   * Writes a call that the JIT cannot inline, since an array's element is no constant. The callee
   * then has the registers and the inlining budget to itself.
   */
  void invokeApart(CodeBuilder code, MethodHandle handle, Runnable pushArguments) {
    code.ldc(add(new MethodHandle[] {handle}, ConstantDescs.CD_MethodHandle.arrayType()));
    code.iconst_0().aaload();
    finishCall(code, handle, pushArguments);
  }

  List<Object> values() {
    return List.copyOf(values);
  }

  private static void finishCall(CodeBuilder code, MethodHandle handle, Runnable pushArguments) {
    pushArguments.run();
    code.invokevirtual(
        ConstantDescs.CD_MethodHandle,
        "invokeExact",
        handle.type().describeConstable().orElseThrow());
  }
}
