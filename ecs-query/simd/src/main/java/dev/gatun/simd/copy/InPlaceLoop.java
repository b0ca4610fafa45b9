package dev.gatun.simd.copy;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.copy.InPlaceBody.Form;
import dev.gatun.simd.flow.Refusal;
import dev.gatun.simd.source.RowAccess;
import dev.gatun.simd.source.RowMethod;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Collection;
import java.util.List;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** A scalar loop that reads and writes the columns where they are. */
final class InPlaceLoop implements ChunkLoop {
  /** Fewer rows in one region do not pay for starting a loop. */
  private static final int SHORTEST_RUN = 32;

  private static final MethodType TYPE =
      MethodType.methodType(
          void.class, Object[].class, Object.class, int.class, int.class, int.class);

  private static final String CHUNKS = "chunks$";
  private static final MethodType CHUNKS_TYPE =
      MethodType.methodType(int.class, Object[].class, Object.class, IntSupplier.class);

  /** One form of the loop. */
  private record Compiled(LoopClass code, Promotion promotion) {
    void run(@Nullable Object[] arguments, Object cursor, int from, int to, int predicted)
        throws Throwable {
      code.loop().invokeExact(arguments, cursor, from, to, predicted);
      promotion.ran(to - from);
    }
  }

  private final Compiled loop;
  private final MethodHandle chunks;
  private final @Nullable Compiled local;
  private final Prediction[] predictions;
  private final RowAccess access;

  private InPlaceLoop(
      Lookup inside,
      Compiled loop,
      @Nullable Compiled local,
      Collection<Prediction> predictions,
      RowAccess access)
      throws ReflectiveOperationException {
    this.chunks = inside.findStatic(loop.code().type(), CHUNKS, CHUNKS_TYPE);
    this.loop = loop;
    this.local = local;
    this.predictions = predictions.toArray(new Prediction[0]);
    this.access = access;
  }

  /**
   * Defines the loop of a method.
   *
   * @throws Refusal if the method cannot be copied
   */
  static ChunkLoop of(RowMethod method, Code source, Lookup inside, ClassFiles classes)
      throws ReflectiveOperationException {
    PrivateAccess privateAccess = new PrivateAccess(inside, source, classes);
    CallSites sites = new CallSites(method, source);
    Compiled loop = define(Form.EXPANDED, inside, sites, privateAccess);
    if (loop != null) {
      Compiled local =
          sites.predictions.isEmpty() ? null : define(Form.LOCAL, inside, sites, privateAccess);
      return new InPlaceLoop(inside, loop, local, sites.predictions.values(), method.rows());
    }
    loop = define(Form.CALLING, inside, sites, privateAccess);
    if (loop == null) {
      throw new Refusal("is too long");
    }
    return new InPlaceLoop(inside, loop, null, List.of(), method.rows());
  }

  /** Returns the loop in one form, or null if that is too long. */
  private static @Nullable Compiled define(
      Form form, Lookup inside, CallSites sites, PrivateAccess privateAccess)
      throws ReflectiveOperationException {
    LoopClass defined =
        LoopClass.define(
            inside,
            sites.method,
            sites.source,
            TYPE,
            (code, type, linkage) -> {
              Promotion.declare(type, linkage.self);
              Promotion.depend(code, linkage.self, code.parameterSlot(2));
              new InPlaceBody(code, sites, privateAccess, linkage, form).emit();
              type.withMethodBody(
                  CHUNKS,
                  CHUNKS_TYPE.describeConstable().orElseThrow(),
                  ClassFile.ACC_STATIC,
                  chunks -> writeChunks(chunks, linkage.self, sites.method.name()));
            });
    return defined == null ? null : new Compiled(defined, new Promotion(inside, defined.type()));
  }

  /** Writes {@link #runChunks}, whose calls the JIT can then inline. It returns the rows in all. */
  private static void writeChunks(CodeBuilder code, ClassDesc self, String loop) {
    int rows = code.allocateLocal(TypeKind.INT);
    int total = code.allocateLocal(TypeKind.INT);
    Label head = code.newLabel();
    Label done = code.newLabel();
    code.iconst_0().istore(total).labelBinding(head).aload(2);
    code.invokeinterface(
        ClassDesc.of(IntSupplier.class.getName()), "getAsInt", MethodTypeDesc.ofDescriptor("()I"));
    code.dup().istore(rows).ifle(done).aload(0).aload(1).iconst_0();
    // A known bound spares the loop its checks for overflow and safepoints.
    code.iload(rows).loadConstant(SMALL_CHUNK - 1).iand().iconst_0();
    code.invokestatic(self, loop, TYPE.describeConstable().orElseThrow());
    code.iload(total).iload(rows).iadd().istore(total).goto_(head);
    code.labelBinding(done).iload(total).ireturn();
  }

  @Override
  public void run(@Nullable Object[] arguments, Object cursor, int from, int to) throws Exception {
    try {
      if (predictions.length == 0) {
        loop.run(arguments, cursor, from, to, 0);
        return;
      }
      for (int row = from; row < to; row += Prediction.BLOCK) {
        runBlock(arguments, cursor, row, Math.min(to - row, Prediction.BLOCK));
      }
    } catch (Exception | Error e) {
      throw e;
    } catch (Throwable neither) {
      throw new UndeclaredThrowableException(neither);
    }
  }

  @Override
  public boolean takesChunks() {
    return predictions.length == 0;
  }

  @Override
  public void runChunks(@Nullable Object[] arguments, Object cursor, IntSupplier next)
      throws Exception {
    try {
      loop.promotion().ran((int) chunks.invokeExact(arguments, cursor, next));
    } catch (Exception | Error e) {
      throw e;
    } catch (Throwable neither) {
      throw new UndeclaredThrowableException(neither);
    }
  }

  private void runBlock(@Nullable Object[] arguments, Object cursor, int first, int rows)
      throws Throwable {
    MemorySegment segment = access.cursors().memory(cursor);
    for (Prediction prediction : predictions) {
      prediction.make(arguments, cursor, segment, first, rows);
    }
    int scattered = SHORTEST_RUN;
    for (int from = 0, to; from < rows; from = to) {
      to = rows;
      for (Prediction prediction : predictions) {
        to = prediction.endOfRegion(arguments, from, to);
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
