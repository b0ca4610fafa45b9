package dev.gatun.simd.copy;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.classfile.ClassFile.ACC_SYNTHETIC;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.flow.Refusal;
import dev.gatun.simd.source.RowLoop;
import dev.gatun.simd.source.RowMethod;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.attribute.SourceFileAttribute;
import java.lang.constant.ClassDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A scalar loop that holds a copy of the user's method. Its class is an ordinary one in the user's
 * package, because stack traces leave out the frames of hidden classes.
 */
public final class CopiedLoop implements RowLoop {
  /** HotSpot compiles no method with more bytecode. */
  private static final int MAX_COMPILED_BYTES = 8000;

  private static final MethodType TYPE =
      MethodType.methodType(void.class, Object[].class, Object.class, int.class, int.class);
  private static final AtomicInteger CLASSES = new AtomicInteger();

  private final MethodHandle loop;

  private CopiedLoop(MethodHandle loop) {
    this.loop = loop;
  }

  /**
   * Defines the loop of a method, and initializes the method's class.
   *
   * @throws Refusal if the method cannot be copied
   */
  public static RowLoop of(RowMethod method, Code source, ClassFiles classes) {
    if (source.has(AccessFlag.SYNCHRONIZED)) {
      throw new Refusal("is synchronized");
    }
    try {
      Lookup inside = MethodHandles.privateLookupIn(method.owner(), method.lookup());
      inside.ensureInitialized(method.owner());
      Privileges privileges = new Privileges(inside, source, classes);
      ClassDesc self =
          ClassDesc.of(method.owner().getName() + "$$Loop" + CLASSES.incrementAndGet());
      for (boolean expandsAccessors : new boolean[] {true, false}) {
        Links links = new Links(self);
        byte[] bytes = write(self, method, source, privileges, links, expandsAccessors);
        if (isCompilable(bytes)) {
          Class<?> type = inside.defineClass(bytes);
          links.install(inside, type);
          return new CopiedLoop(inside.findStatic(type, method.name(), TYPE));
        }
      }
      throw new Refusal("is too long");
    } catch (ReflectiveOperationException e) {
      throw new Refusal("is out of reach: " + e.getMessage());
    }
  }

  private static byte[] write(
      ClassDesc self,
      RowMethod method,
      Code source,
      Privileges privileges,
      Links links,
      boolean expandsAccessors) {
    ClassHierarchyResolver hierarchy =
        ClassHierarchyResolver.ofClassLoading(method.owner().getClassLoader());
    return ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(hierarchy))
        .build(
            self,
            type -> {
              type.withFlags(ACC_FINAL | ACC_SYNTHETIC).with(SourceFileAttribute.of(source.file()));
              type.withMethodBody(
                  method.name(),
                  TYPE.describeConstable().orElseThrow(),
                  ACC_STATIC,
                  code ->
                      new LoopBody(code, method, source, privileges, links, expandsAccessors)
                          .emit());
              links.declare(type);
            });
  }

  private static boolean isCompilable(byte[] bytes) {
    var loop =
        (CodeAttribute) ClassFile.of().parse(bytes).methods().getFirst().code().orElseThrow();
    return loop.codeLength() <= MAX_COMPILED_BYTES;
  }

  @Override
  public void run(@Nullable Object[] arguments, Object cursor, int from, int to) throws Exception {
    try {
      loop.invokeExact(arguments, cursor, from, to);
    } catch (Exception | Error e) {
      throw e;
    } catch (Throwable neither) {
      throw new UndeclaredThrowableException(neither);
    }
  }
}
