package dev.gatun.simd.copy;

import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_CallSite;
import static java.lang.constant.ConstantDescs.CD_MethodHandle;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DynamicCallSiteDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.ArrayList;
import java.util.List;

/** The calls that a copied loop makes through constant handles, for want of access of its own. */
final class Links {
  private static final String FIELD = "links";
  private static final ClassDesc HANDLES = CD_MethodHandle.arrayType();
  private static final ClassDesc SITE = ClassDesc.of(ConstantCallSite.class.getName());

  private final ClassDesc self;
  private final DirectMethodHandleDesc bootstrap;
  private final List<MethodHandle> handles = new ArrayList<>();

  Links(ClassDesc self) {
    this.self = self;
    bootstrap = ConstantDescs.ofCallsiteBootstrap(self, "link$", CD_CallSite, CD_int);
  }

  /** Writes a call whose arguments are on the stack. */
  void invoke(CodeBuilder code, MethodHandle handle) {
    MethodTypeDesc type = handle.type().describeConstable().orElseThrow();
    code.invokedynamic(DynamicCallSiteDesc.of(bootstrap, "linked", type, handles.size()));
    handles.add(handle);
  }

  void declare(ClassBuilder type) {
    type.withField(FIELD, HANDLES, ACC_STATIC);
    type.withMethodBody(
        bootstrap.methodName(),
        bootstrap.invocationType(),
        ACC_STATIC,
        code ->
            code.new_(SITE)
                .dup()
                .getstatic(self, FIELD, HANDLES)
                .iload(code.parameterSlot(3))
                .aaload()
                .invokespecial(SITE, INIT_NAME, MethodTypeDesc.of(CD_void, CD_MethodHandle))
                .areturn());
  }

  /** Hands the handles to the class, once it is defined. */
  void install(Lookup lookup, Class<?> type) throws ReflectiveOperationException {
    lookup
        .findStaticVarHandle(type, FIELD, MethodHandle[].class)
        .setVolatile(handles.toArray(MethodHandle[]::new));
  }
}
