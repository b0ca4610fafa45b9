package dev.gatun.simd.copy;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_MethodHandle;
import static java.lang.constant.ConstantDescs.CD_MethodType;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.CLASS_INIT_NAME;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MutableCallSite;
import java.util.concurrent.TimeUnit;

/**
 * Sees to it that a hot loop reaches C2.
 *
 * <p>While C2 is busy, HotSpot has C1 compile a method without profiling, and later with it. For a
 * loop with some 20 accesses the second runs out of registers, and then the first stays for good,
 * at a fifth of C2's speed. From the interpreter such a method does reach C2. So C1's code alone is
 * made to depend on a call site, which is changed at ever longer intervals.
 */
final class Promotion {
  private static final String FIELD = "promotion";
  private static final ClassDesc SITE = ClassDesc.of(MutableCallSite.class.getName());

  /** So many rows make a loop hot, and hide the cost of reading the clock. */
  private static final int HOT_ROWS = 1 << 20;

  /** A loop that is not stuck has reached C2 by then. */
  private static final long FIRST_WAIT_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final MutableCallSite site;

  /** Threads may lose each other's counts, which only puts off the next look. */
  private int rows;

  private long due;
  private long wait;

  /** Takes a class that has been given {@link #declare}'s members. */
  Promotion(Lookup lookup, Class<?> type) throws ReflectiveOperationException {
    site = (MutableCallSite) lookup.findStaticVarHandle(type, FIELD, MutableCallSite.class).get();
  }

  static void declare(ClassBuilder type, ClassDesc self) {
    type.withField(FIELD, SITE, ACC_STATIC | ACC_FINAL);
    type.withMethodBody(
        CLASS_INIT_NAME,
        MTD_void,
        ACC_STATIC,
        code ->
            code.new_(SITE)
                .dup()
                .ldc(MTD_void)
                .invokespecial(SITE, INIT_NAME, MethodTypeDesc.of(CD_void, CD_MethodType))
                .putstatic(self, FIELD, SITE)
                .return_());
  }

  /** Reads the call site where an int's lowest bit is negative. Only C2 knows that it never is. */
  static void depend(CodeBuilder code, ClassDesc self, int anyInt) {
    code.iload(anyInt).iconst_1().iand();
    code.ifThen(
        Opcode.IFLT,
        never ->
            never
                .getstatic(self, FIELD, SITE)
                .invokevirtual(SITE, "getTarget", MethodTypeDesc.of(CD_MethodHandle))
                .pop());
  }

  void ran(int count) {
    rows += count;
    if (rows >= HOT_ROWS) {
      rows = 0;
      look(System.nanoTime());
    }
  }

  private synchronized void look(long now) {
    if (wait == 0) {
      wait = FIRST_WAIT_NANOS;
      due = now + wait;
    } else if (now - due >= 0) {
      wait *= 2;
      due = now + wait;
      discardC1();
    }
  }

  /** Only a new target counts as a change. */
  void discardC1() {
    site.setTarget(MethodHandles.dropReturn(MethodHandles.constant(Object.class, new Object())));
  }
}
