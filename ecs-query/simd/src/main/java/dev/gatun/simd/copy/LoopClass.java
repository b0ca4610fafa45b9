package dev.gatun.simd.copy;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.classfile.ClassFile.ACC_SYNTHETIC;

import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.source.RowMethod;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.attribute.SourceFileAttribute;
import java.lang.constant.ClassDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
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
}
