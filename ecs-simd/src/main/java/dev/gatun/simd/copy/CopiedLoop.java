package dev.gatun.simd.copy;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.classfile.ClassFile.ACC_SYNTHETIC;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.copy.LoopBody.Form;
import dev.gatun.simd.flow.Refusal;
import dev.gatun.simd.source.RowAccess;
import dev.gatun.simd.source.RowLoop;
import dev.gatun.simd.source.RowMethod;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.attribute.SourceFileAttribute;
import java.lang.constant.ClassDesc;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A scalar loop that holds a copy of the user's method. Its class is an ordinary one in the user's
 * package, because stack traces leave out the frames of hidden classes.
 */
public final class CopiedLoop implements RowLoop {
  /** HotSpot compiles no method with more bytecode. */
  private static final int MAX_COMPILED_BYTES = 8000;

  /** Fewer rows in one region do not pay for starting a loop. */
  private static final int SHORTEST_RUN = 32;

  private static final MethodType TYPE =
      MethodType.methodType(
          void.class, Object[].class, Object.class, int.class, int.class, int.class);
  private static final AtomicInteger CLASSES = new AtomicInteger();

  /** One form of the loop. */
  private record Method(MethodHandle handle, Promotion promotion) {
    void run(@Nullable Object[] arguments, Object cursor, int from, int to, int foreseen)
        throws Throwable {
      handle.invokeExact(arguments, cursor, from, to, foreseen);
      promotion.ran(to - from);
    }
  }

  private final Method loop;
  private final @Nullable Method local;
  private final Forecast[] forecasts;
  private final MethodHandle memory;

  private CopiedLoop(
      Method loop, @Nullable Method local, Collection<Forecast> forecasts, RowAccess rows) {
    this.loop = loop;
    this.local = local;
    this.forecasts = forecasts.toArray(Forecast[]::new);
    this.memory = rows.memory();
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
      CallSites sites = new CallSites(method, source);
      Method loop = define(Form.EXPANDED, inside, sites, privileges);
      if (loop != null) {
        Method local =
            sites.forecasts.isEmpty() ? null : define(Form.LOCAL, inside, sites, privileges);
        return new CopiedLoop(loop, local, sites.forecasts.values(), method.rows());
      }
      loop = define(Form.CALLING, inside, sites, privileges);
      if (loop == null) {
        throw new Refusal("is too long");
      }
      return new CopiedLoop(loop, null, List.of(), method.rows());
    } catch (ReflectiveOperationException e) {
      throw new Refusal("is out of reach: " + e.getMessage());
    }
  }

  /** Returns the loop in one form, or null if that is too long. */
  private static @Nullable Method define(
      Form form, Lookup inside, CallSites sites, Privileges privileges)
      throws ReflectiveOperationException {
    RowMethod method = sites.method;
    ClassDesc self = ClassDesc.of(method.owner().getName() + "$$Loop" + CLASSES.incrementAndGet());
    Links links = new Links(self);
    byte[] bytes = write(self, sites, privileges, links, form);
    if (!isCompilable(bytes)) {
      return null;
    }
    Class<?> type = inside.defineClass(bytes);
    links.install(inside, type);
    return new Method(inside.findStatic(type, method.name(), TYPE), new Promotion(inside, type));
  }

  private static byte[] write(
      ClassDesc self, CallSites sites, Privileges privileges, Links links, Form form) {
    RowMethod method = sites.method;
    ClassHierarchyResolver hierarchy =
        ClassHierarchyResolver.ofClassLoading(method.owner().getClassLoader());
    return ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(hierarchy))
        .build(
            self,
            type -> {
              type.withFlags(ACC_FINAL | ACC_SYNTHETIC)
                  .with(SourceFileAttribute.of(sites.source.file()));
              type.withMethodBody(
                  method.name(),
                  TYPE.describeConstable().orElseThrow(),
                  ACC_STATIC,
                  code -> {
                    Promotion.depend(code, self, code.parameterSlot(2));
                    new LoopBody(code, sites, privileges, links, form).emit();
                  });
              links.declare(type);
              Promotion.declare(type, self);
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
      if (forecasts.length == 0) {
        loop.run(arguments, cursor, from, to, 0);
        return;
      }
      for (int row = from; row < to; row += Forecast.BLOCK) {
        runBlock(arguments, cursor, row, Math.min(to - row, Forecast.BLOCK));
      }
    } catch (Exception | Error e) {
      throw e;
    } catch (Throwable neither) {
      throw new UndeclaredThrowableException(neither);
    }
  }

  private void runBlock(@Nullable Object[] arguments, Object cursor, int first, int rows)
      throws Throwable {
    MemorySegment segment = (MemorySegment) memory.invokeExact(cursor);
    for (Forecast forecast : forecasts) {
      forecast.make(arguments, cursor, segment, first, rows);
    }
    int scattered = SHORTEST_RUN;
    for (int from = 0, to; from < rows; from = to) {
      to = rows;
      for (Forecast forecast : forecasts) {
        to = forecast.endOfRegion(arguments, from, to);
      }
      if (local != null && to - from >= SHORTEST_RUN) {
        local.run(arguments, cursor, first + from, first + to, from);
      } else {
        to = Math.min(rows, from + scattered);
        scattered *= 4;
        loop.run(arguments, cursor, first + from, first + to, from);
      }
    }
  }
}
