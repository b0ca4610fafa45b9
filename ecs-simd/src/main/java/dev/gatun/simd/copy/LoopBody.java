package dev.gatun.simd.copy;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.bytecode.Operands;
import dev.gatun.simd.bytecode.SegmentCode;
import dev.gatun.simd.source.Argument;
import dev.gatun.simd.source.Column;
import dev.gatun.simd.source.Leaf;
import dev.gatun.simd.source.RowMethod;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LineNumber;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the method {@code (Object[] arguments, Object cursor, int from, int to)}. */
final class LoopBody {
  private static final int ARGUMENTS = 0;
  private static final int CURSOR = 1;
  private static final int FROM = 2;
  private static final int TO = 3;

  /** A call that, if its receiver is the given argument, is one load or store. */
  private record Access(int argument, Column column, boolean writes) {}

  private final CodeBuilder code;
  private final RowMethod method;
  private final Code source;
  private final Privileges privileges;
  private final Links links;
  private final boolean expandsAccessors;
  private final SegmentCode memory;
  private final Map<Column, Integer> starts = new HashMap<>();
  private final int[] saved;
  private final int spare;
  private final Label next;
  private final List<Integer> locals;
  private final Operands operands;
  private int shift;
  private int copied;

  LoopBody(
      CodeBuilder code,
      RowMethod method,
      Code source,
      Privileges privileges,
      Links links,
      boolean expandsAccessors) {
    this.code = code;
    this.method = method;
    this.source = source;
    this.privileges = privileges;
    this.links = links;
    this.expandsAccessors = expandsAccessors;
    int segment = code.allocateLocal(TypeKind.REFERENCE);
    memory = new SegmentCode(code, segment, code.allocateLocal(TypeKind.INT));
    saved = new int[method.arguments().size()];
    spare = code.allocateLocal(TypeKind.LONG);
    next = code.newLabel();
    locals = method.argumentsByLocal();
    operands = new Operands(source, locals.size());
  }

  void emit() {
    prepare();
    Label head = code.newLabel();
    Label done = code.newLabel();
    // The JIT lifts bounds checks out of the loop only if it counts from zero.
    int count = code.allocateLocal(TypeKind.INT);
    code.iload(TO).iload(FROM).isub().istore(count);
    code.iconst_0().istore(memory.row()).labelBinding(head);
    code.iload(memory.row()).iload(count).if_icmpge(done);
    code.aload(CURSOR).iload(FROM).iload(memory.row()).iadd();
    links.invoke(code, method.rows().moveTo());
    shift = code.allocateLocal(TypeKind.INT);
    int parameter = shift;
    for (int i = 0; i < saved.length; i++) {
      if (method.arguments().get(i) instanceof Argument.Entity) {
        memory.load(method.rows().entities(), saved[i]);
        code.lstore(parameter++);
      } else {
        code.aload(saved[i]).astore(parameter);
      }
      parameter++;
    }
    code.transform(source.model().code().orElseThrow(), (CodeTransform) this::copy);
    code.labelBinding(next).iinc(memory.row(), 1).goto_(head).labelBinding(done).return_();
  }

  private void prepare() {
    code.aload(CURSOR);
    links.invoke(code, method.rows().memory());
    code.astore(memory.segment());
    memory.pin();
    List<Class<?>> types = method.argumentTypes();
    for (int i = 0; i < saved.length; i++) {
      if (method.arguments().get(i) instanceof Argument.Passed passed) {
        saved[i] = code.allocateLocal(TypeKind.REFERENCE);
        code.aload(ARGUMENTS).loadConstant(passed.index()).aaload();
        code.checkcast(types.get(i).describeConstable().orElseThrow()).astore(saved[i]);
      } else {
        saved[i] = start(method.rows().entities());
      }
    }
    for (int at = 0; at < source.size(); at++) {
      Access access = access(at);
      if (access != null) {
        start(access.column());
      }
    }
  }

  /** Returns the local with the first row's offset in a column, which it looks up on first use. */
  private int start(Column column) {
    if (!starts.containsKey(column)) {
      starts.put(column, code.allocateLocal(TypeKind.LONG));
      code.aload(ARGUMENTS).aload(CURSOR);
      links.invoke(code, column.offset());
      new SegmentCode(code, memory.segment(), FROM).advance(column);
      code.lstore(start(column));
    }
    return Objects.requireNonNull(starts.get(column));
  }

  private void copy(CodeBuilder out, CodeElement element) {
    switch (element) {
      case LoadInstruction load -> out.loadLocal(load.typeKind(), load.slot() + shift);
      case StoreInstruction store -> out.storeLocal(store.typeKind(), store.slot() + shift);
      case IncrementInstruction add -> out.iinc(add.slot() + shift, add.constant());
      case ReturnInstruction exit -> {
        if (exit.typeKind() != TypeKind.VOID) {
          out.storeLocal(exit.typeKind(), spare);
        }
        out.goto_(next);
      }
      case NewObjectInstruction make
          when privileges.isConstructedByHandle(make.className().asSymbol()) ->
          out.aconst_null();
      case Instruction instruction -> copyInstruction(instruction);
      case LabelTarget _, LineNumber _, ExceptionCatch _ -> out.with(element);
      default -> {}
    }
    copied += element instanceof Instruction ? 1 : 0;
  }

  private void copyInstruction(Instruction instruction) {
    MethodHandle replacement = privileges.replacement(instruction);
    Access access = access(copied);
    if (replacement != null) {
      links.invoke(code, replacement);
    } else if (access != null) {
      expand(access, instruction);
    } else {
      code.with(instruction);
    }
  }

  /** The JIT folds the test of the receiver, which is nearly always the parameter itself. */
  private void expand(Access access, Instruction call) {
    Column column = access.column();
    TypeKind kind = TypeKind.from(column.carrier()).asLoadable();
    Label other = code.newLabel();
    Label done = code.newLabel();
    if (access.writes()) {
      code.storeLocal(kind, spare);
    }
    code.dup().aload(saved[access.argument()]).if_acmpne(other).pop();
    if (access.writes()) {
      memory.store(column, start(column), () -> code.loadLocal(kind, spare));
      code.goto_(done).labelBinding(other).loadLocal(kind, spare);
    } else {
      memory.load(column, start(column));
      code.goto_(done).labelBinding(other);
    }
    code.with(call).labelBinding(done);
  }

  private @Nullable Access access(int at) {
    if (!expandsAccessors
        || !(source.at(at) instanceof InvokeInstruction call)
        || call.opcode() != Opcode.INVOKEVIRTUAL) {
      return null;
    }
    Class<?> owner = ClassFiles.resolve(call.owner().asSymbol(), method.owner());
    MethodType type = ClassFiles.resolve(call.typeSymbol(), method.owner());
    int receiver = operands.ofCall(at).getFirst();
    for (int i = 0; i < saved.length; i++) {
      if ((receiver == Operands.OTHER || locals.get(receiver) == i)
          && method.arguments().get(i) instanceof Argument.PerRow row
          && owner.isAssignableFrom(row.view().type())
          && row.view().leaves().get(call.name().stringValue()) instanceof Leaf.Field field
          && !field.indexed()) {
        Column column = field.elements().getFirst();
        if (type.equals(MethodType.methodType(column.carrier()))) {
          return new Access(i, column, false);
        }
        if (type.equals(MethodType.methodType(void.class, column.carrier()))
            && field.stamp() == null) {
          return new Access(i, column, true);
        }
      }
    }
    return null;
  }
}
