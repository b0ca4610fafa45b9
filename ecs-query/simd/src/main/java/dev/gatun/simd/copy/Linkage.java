package dev.gatun.simd.copy;

import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_CallSite;
import static java.lang.constant.ConstantDescs.CD_MethodHandle;
import static java.lang.constant.ConstantDescs.CD_Object;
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

/** The objects that a copied loop is given, such as handles for what it has no access to. */
final class Linkage {
  private static final String FIELD = "links";
  private static final ClassDesc OBJECTS = CD_Object.arrayType();
  private static final ClassDesc SITE = ClassDesc.of(ConstantCallSite.class.getName());

  final ClassDesc self;
  private final DirectMethodHandleDesc bootstrap;
  private final List<Object> objects = new ArrayList<>();
  private boolean calls;

  Linkage(ClassDesc self) {
    this.self = self;
    bootstrap = ConstantDescs.ofCallsiteBootstrap(self, "link$", CD_CallSite, CD_int);
  }

  /** Writes a call whose arguments are on the stack. */
  void invoke(CodeBuilder code, MethodHandle handle) {
    MethodTypeDesc type = handle.type().describeConstable().orElseThrow();
    code.invokedynamic(DynamicCallSiteDesc.of(bootstrap, "linked", type, objects.size()));
    objects.add(handle);
    calls = true;
  }

  /** Pushes an object. */
  void load(CodeBuilder code, Object object, ClassDesc type) {
    code.getstatic(self, FIELD, OBJECTS).loadConstant(objects.size()).aaload().checkcast(type);
    objects.add(object);
  }

  void declare(ClassBuilder type) {
    type.withField(FIELD, OBJECTS, ACC_STATIC);
    if (!calls) {
      return;
    }
    type.withMethodBody(
        bootstrap.methodName(),
        bootstrap.invocationType(),
        ACC_STATIC,
        code ->
            code.new_(SITE)
                .dup()
                .getstatic(self, FIELD, OBJECTS)
                .iload(code.parameterSlot(3))
                .aaload()
                .checkcast(CD_MethodHandle)
                .invokespecial(SITE, INIT_NAME, MethodTypeDesc.of(CD_void, CD_MethodHandle))
                .areturn());
  }

  /** Hands the objects to the class, once it is defined. */
  void install(Lookup lookup, Class<?> type) throws ReflectiveOperationException {
    lookup.findStaticVarHandle(type, FIELD, Object[].class).setVolatile(objects.toArray());
  }
}
