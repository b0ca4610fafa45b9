package dev.gatun.simd.copy;

import dev.gatun.simd.bytecode.SegmentCode;
import dev.gatun.simd.copy.CallSites.Access;
import dev.gatun.simd.copy.LoopClass.Linkage;
import dev.gatun.simd.source.Argument;
import dev.gatun.simd.source.Column;
import dev.gatun.simd.source.LookupView;
import dev.gatun.simd.source.RowMethod;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.InvokeInstruction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes the method {@code (Object[] arguments, Object cursor, int from, int to, int predicted)}.
 * The last parameter is the first row's place in the buffers of each {@link Prediction}.
 */
final class InPlaceBody extends MethodCopy {
  /** The forms of the loop. */
  enum Form {
    /** Calls the accessors, which takes the least bytecode. */
    CALLING,

    /** Expands them. */
    EXPANDED,

    /** Also takes each prediction to be in one region, whose checks then leave the loop. */
    LOCAL
  }

  private static final int ARGUMENTS = 0;
  private static final int CURSOR = 1;
  private static final int FROM = 2;
  private static final int TO = 3;
  private static final int PREDICTED = 4;

  private final RowMethod method;
  private final Form form;
  private final SegmentCode memory;
  private final Map<Column, Integer> starts = new HashMap<>();
  private final CallSites sites;
  private final Map<Integer, LookupCode> lookups = new HashMap<>();
  private final int[] saved;
  private final int spare;
  private final Label next;

  InPlaceBody(
      CodeBuilder code, CallSites sites, PrivateAccess privateAccess, Linkage linkage, Form form) {
    super(code, sites.source, privateAccess, linkage);
    this.sites = sites;
    this.method = sites.method;
    this.form = form;
    int segment = code.allocateLocal(TypeKind.REFERENCE);
    memory = new SegmentCode(code, segment, code.allocateLocal(TypeKind.INT));
    saved = new int[method.arguments().size()];
    spare = code.allocateLocal(TypeKind.LONG);
    next = code.newLabel();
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
    linkage.invoke(code, method.rows().cursors().moveHandle());
    lookups.values().forEach(LookupCode::forget);
    int shift = code.allocateLocal(TypeKind.INT);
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
    copy(shift, next, true);
    code.labelBinding(next).iinc(memory.row(), 1).goto_(head).labelBinding(done);
    lookups.values().forEach(LookupCode::end);
    code.return_();
    if (method.lookups().stream().anyMatch(LookupView::writes)) {
      code.exceptionCatchAll(head, done, code.newBoundLabel());
      lookups.values().forEach(LookupCode::end);
      code.athrow();
    }
  }

  private void prepare() {
    code.aload(CURSOR);
    linkage.invoke(code, method.rows().cursors().memoryHandle());
    code.astore(memory.segment());
    memory.pin();
    List<Class<?>> types = method.argumentTypes();
    for (int i = 0; i < saved.length; i++) {
      if (method.arguments().get(i) instanceof Argument.Passed passed) {
        saved[i] = code.allocateLocal(TypeKind.REFERENCE);
        code.aload(ARGUMENTS).loadConstant(passed.index()).aaload();
        code.checkcast(types.get(i).describeConstable().orElseThrow()).astore(saved[i]);
        prepareLookup(i);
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

  private void prepareLookup(int argument) {
    LookupView view = sites.lookup(argument);
    if (view == null || form == Form.CALLING) {
      return;
    }
    LookupCode lookup = new LookupCode(code, view, linkage, sites.escapes(argument));
    lookups.put(argument, lookup);
    lookup.begin(ARGUMENTS, CURSOR);
    sites.predictions.forEach((at, prediction) -> {
      if (sites.receiver(at) == argument) {
        lookup.predict(
            at,
            prediction,
            form == Form.LOCAL,
            () -> code.iload(PREDICTED).iload(memory.row()).iadd());
      }
    });
  }

  /** Returns the local with the first row's offset in a column, which it looks up on first use. */
  private int start(Column column) {
    if (!starts.containsKey(column)) {
      starts.put(column, code.allocateLocal(TypeKind.LONG));
      code.aload(ARGUMENTS).aload(CURSOR);
      linkage.invoke(code, column.start().handle());
      new SegmentCode(code, memory.segment(), FROM).advance(column);
      code.lstore(start(column));
    }
    return Objects.requireNonNull(starts.get(column));
  }

  @Override
  boolean rewrite(Instruction instruction, int at) {
    Access access = access(at);
    LookupCode lookup = lookups.get(sites.receiver(at));
    if (lookup != null) {
      lookup.call((InvokeInstruction) instruction, at);
    } else if (access != null) {
      expand(access, instruction);
    }
    return lookup != null || access != null;
  }

  private void expand(Access access, Instruction call) {
    Column column = access.column();
    TypeKind kind = TypeKind.from(column.carrier()).asLoadable();
    Label other = code.newLabel();
    if (access.writes()) {
      code.storeLocal(kind, spare);
    }
    if (!access.certain()) {
      code.dup().aload(saved[access.argument()]).if_acmpne(other);
    }
    code.pop();
    if (access.writes()) {
      memory.store(column, start(column), () -> code.loadLocal(kind, spare));
    } else {
      memory.load(column, start(column));
    }
    if (!access.certain()) {
      Label done = code.newLabel();
      code.goto_(done).labelBinding(other);
      if (access.writes()) {
        code.loadLocal(kind, spare);
      }
      code.with(call).labelBinding(done);
    }
  }

  private @Nullable Access access(int at) {
    return form == Form.CALLING ? null : sites.access(at);
  }
}
