package dev.gatun.simd.copy;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.classfile.ClassFile.ACC_SYNTHETIC;
import static java.lang.constant.ConstantDescs.CD_CallSite;
import static java.lang.constant.ConstantDescs.CD_MethodHandle;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;

import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.source.RowMethod;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.attribute.SourceFileAttribute;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DynamicCallSiteDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The class of a loop that holds a copy of the user's method. It is an ordinary class in the user's
 * package, because stack traces leave out the frames of hidden classes.
 *
 * @param loop the static method that runs the rows, which has the name of the user's
 */
record LoopClass(Class<?> type, MethodHandle loop) {
  /** HotSpot compiles no method with more bytecode. */
  private static final int MAX_COMPILED_BYTES = 8000;

  private static final AtomicInteger CLASSES = new AtomicInteger();

  /** Writes the loop's code, and any other methods that it calls. */
  interface Writer {
    void write(CodeBuilder loop, ClassBuilder type, Linkage linkage);
  }

  /** Defines a class, or returns null if its code is too long. */
  static @Nullable LoopClass define(
      Lookup inside, RowMethod method, Code source, MethodType signature, Writer writer)
      throws ReflectiveOperationException {
    ClassDesc self = ClassDesc.of(method.owner().getName() + "$$Loop" + CLASSES.incrementAndGet());
    Linkage linkage = new Linkage(self);
    ClassHierarchyResolver hierarchy =
        ClassHierarchyResolver.ofClassLoading(method.owner().getClassLoader());
    byte[] bytes =
        ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(hierarchy))
            .build(
                self,
                type -> {
                  type.withFlags(ACC_FINAL | ACC_SYNTHETIC)
                      .with(SourceFileAttribute.of(source.file()));
                  type.withMethodBody(
                      method.name(),
                      signature.describeConstable().orElseThrow(),
                      ACC_STATIC,
                      code -> writer.write(code, type, linkage));
                  linkage.declare(type);
                });
    if (!isCompilable(bytes)) {
      return null;
    }
    Class<?> type = inside.defineClass(bytes);
    linkage.install(inside, type);
    return new LoopClass(type, inside.findStatic(type, method.name(), signature));
  }

  private static boolean isCompilable(byte[] bytes) {
    return bytes.length <= MAX_COMPILED_BYTES
        || ClassFile.of().parse(bytes).methods().stream()
            .map(method -> (CodeAttribute) method.code().orElseThrow())
            .allMatch(code -> code.codeLength() <= MAX_COMPILED_BYTES);
  }

  /** The objects that a copied loop is given, such as handles for what it has no access to. */
  static final class Linkage {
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
}
