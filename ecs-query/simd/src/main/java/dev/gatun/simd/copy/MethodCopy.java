package dev.gatun.simd.copy;

import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.copy.LoopClass.Linkage;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LineNumber;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/** Copies a method's code into a loop's class, where a subclass writes some of its calls anew. */
abstract class MethodCopy {
  final CodeBuilder code;
  final Code source;
  final Linkage linkage;
  private final PrivateAccess privateAccess;

  MethodCopy(CodeBuilder code, Code source, PrivateAccess privateAccess, Linkage linkage) {
    this.code = code;
    this.source = source;
    this.privateAccess = privateAccess;
    this.linkage = linkage;
  }

  /** Writes something else for an instruction and returns true, or returns false to keep it. */
  abstract boolean rewrite(Instruction instruction, int at);

  /**
   * Writes the copy.
   *
   * @param shift the first of the locals that are free, which holds the first argument
   * @param next where a return jumps to, or null if it returns
   * @param lines whether the lines are those of the class's source file
   */
  final void copy(int shift, @Nullable Label next, boolean lines) {
    int at = -1;
    for (CodeElement element : source.model().code().orElseThrow().elementList()) {
      at += element instanceof Instruction ? 1 : 0;
      // A switch on types would cost a new JVM more than all of the copying.
      if (element instanceof LoadInstruction load) {
        code.loadLocal(load.typeKind(), load.slot() + shift);
      } else if (element instanceof StoreInstruction store) {
        code.storeLocal(store.typeKind(), store.slot() + shift);
      } else if (element instanceof IncrementInstruction add) {
        code.iinc(add.slot() + shift, add.constant());
      } else if (element instanceof ReturnInstruction exit && next != null) {
        if (exit.typeKind() != TypeKind.VOID) {
          code.storeLocal(exit.typeKind(), shift);
        }
        code.goto_(next);
      } else if (element instanceof NewObjectInstruction make
          && privateAccess.isConstructedByHandle(make.className().asSymbol())) {
        code.aconst_null();
      } else if (element instanceof Instruction instruction) {
        copy(instruction, at);
      } else if (element instanceof LabelTarget
          || element instanceof ExceptionCatch
          || (element instanceof LineNumber && lines)) {
        code.with(element);
      }
    }
  }

  private void copy(Instruction instruction, int at) {
    if (!rewrite(instruction, at)) {
      MethodHandle replacement = privateAccess.replacement(instruction);
      if (replacement == null) {
        code.with(instruction);
      } else {
        linkage.invoke(code, replacement);
      }
    }
  }
}
