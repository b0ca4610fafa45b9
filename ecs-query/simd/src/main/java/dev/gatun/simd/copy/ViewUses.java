package dev.gatun.simd.copy;

import static dev.gatun.simd.copy.ViewFlow.OTHER;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.flow.Refusal;
import dev.gatun.simd.source.Argument;
import dev.gatun.simd.source.Column;
import dev.gatun.simd.source.Leaf;
import dev.gatun.simd.source.RowMethod;
import dev.gatun.simd.source.RowView;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds every access to the views of a method, also in the helpers that it hands them to. A view
 * <i>escapes</i> if it may reach code that is not copied, which would see its column and not a
 * buffer. Such a view is left as it is, and so are the others of its component.
 */
final class ViewUses {
  private static final int MAX_VIEWS = Long.SIZE - 1;
  private static final int MAX_COPIES = 32;

  /**
   * A call that reads or writes a field of the current row, as a value of some type. A neighbour's
   * getter has constant offsets.
   */
  record Access(Leaf.Field field, Class<?> type, boolean writes, List<Integer> offsets) {
    Column column() {
      return field.elements().getFirst();
    }
  }

  /** A method to copy, with the accesses and the calls of other copies at each instruction. */
  @SuppressWarnings("ArrayRecordComponent") // Copies are compared by identity.
  record Copy(
      Code code,
      long[] parameters,
      PrivateAccess privateAccess,
      @Nullable Access[] accesses,
      @Nullable Copy[] callees) {}

  /** The method itself comes first. */
  final List<Copy> copies = new ArrayList<>();

  /** The buffers that the copies use, by the struct that each holds. */
  final Map<Column.Id, ColumnBuffer> buffers = new LinkedHashMap<>();

  /** What one of the setters of tracked components stores, if any is called. */
  Leaf.@Nullable Stamp stamp;

  /** Whether they are for a {@link TurnLoop}, in which each buffer has an array of its own. */
  final boolean inTurns;

  private final RowMethod method;
  private final Lookup inside;
  private final ClassFiles classes;

  /** The views with columns and their parts. Bit 1 stands for the first. */
  private final List<RowView> views = new ArrayList<>();

  private long escaped;
  private boolean callsViews;

  ViewUses(RowMethod method, Code source, Lookup inside, ClassFiles classes, boolean inTurns) {
    this.inTurns = inTurns;
    this.method = method;
    this.inside = inside;
    this.classes = classes;
    for (Argument argument : method.arguments()) {
      if (argument instanceof Argument.PerRow row) {
        add(row.view());
      }
    }
    if (views.size() > MAX_VIEWS) {
      throw new Refusal("has too many views");
    }
    PrivateAccess privateAccess = new PrivateAccess(inside, source, classes);
    List<Integer> arguments = method.argumentsByLocal();
    long before;
    do {
      before = escaped;
      copies.clear();
      buffers.clear();
      long[] parameters = new long[arguments.size()];
      for (int local = 0; local < parameters.length; local++) {
        Argument argument = method.arguments().get(arguments.get(local));
        parameters[local] = argument instanceof Argument.PerRow row ? valueOf(row.view()) : OTHER;
      }
      read(source, parameters, privateAccess);
    } while (escaped != before);
    for (Argument argument : method.arguments()) {
      if (argument instanceof Argument.Entity) {
        var _ = buffer(method.rows().entities());
      }
    }
    if (inTurns) {
      var _ = buffer(method.rows().entities());
    }
  }

  List<Copy> helpers() {
    return copies.subList(1, copies.size());
  }

  /** Returns a helper's own name, unless an earlier copy has that. */
  @SuppressWarnings("ReferenceEquality")
  String nameOf(Copy helper) {
    String name = helper.code().model().methodName().stringValue();
    int namesakes = 0;
    for (int i = 1; copies.get(i) != helper; i++) {
      namesakes += copies.get(i).code().model().methodName().equalsString(name) ? 1 : 0;
    }
    return namesakes == 0 ? name : name + "$" + namesakes;
  }

  ColumnBuffer bufferOf(Column column) {
    return Objects.requireNonNull(buffers.get(column.place().struct()));
  }

  /** Returns whether any view shows an end of an edge, which may be the row of another view. */
  boolean showsEnds() {
    for (RowView view : views) {
      for (Leaf leaf : view.leaves().values()) {
        if (leaf instanceof Leaf.Field field && !field.elements().getFirst().id().end().isEmpty()) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns whether anything but the copies may ask which row is the current one. */
  boolean needsCursor() {
    for (Argument argument : method.arguments()) {
      boolean buffered = argument instanceof Argument.PerRow row && valueOf(row.view()) != OTHER;
      if (!(buffered
          || argument instanceof Argument.Entity
          || argument instanceof Argument.Shared)) {
        return true;
      }
    }
    return escaped != 0 || callsViews;
  }

  /**
   * Returns whether anything but the copies may use a view of the row, or ask it for its entity.
   */
  boolean needsViews() {
    for (Argument argument : method.arguments()) {
      if (argument instanceof Argument.PerRow row
          && !row.view().sharesFields()
          && valueOf(row.view()) == OTHER) {
        return true;
      }
    }
    return escaped != 0 || callsViews;
  }

  /** Returns what a method without parameters, or a field, gives for a value. */
  long part(long value, String name) {
    long parts = 0;
    for (long rest = value; rest != 0; rest &= rest - 1) {
      RowView view = only(Long.lowestOneBit(rest));
      RowView part = view == null ? null : view.parts().get(name);
      parts |= part == null ? OTHER : valueOf(part);
    }
    return parts;
  }

  private void add(RowView view) {
    boolean hasColumns = !view.parts().isEmpty();
    for (Leaf leaf : view.leaves().values()) {
      hasColumns |= leaf instanceof Leaf.Field || leaf instanceof Leaf.Neighbor;
    }
    if (hasColumns) {
      views.add(view);
      for (RowView part : view.parts().values()) {
        add(part);
      }
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private long valueOf(RowView view) {
    for (int i = 0; i < views.size(); i++) {
      if (views.get(i) == view && (escaped & (2L << i)) == 0) {
        return 2L << i;
      }
    }
    return OTHER;
  }

  /** Returns the view that a value is certain to be. */
  private @Nullable RowView only(long value) {
    return value != OTHER && Long.bitCount(value) == 1
        ? views.get(Long.numberOfTrailingZeros(value) - 1)
        : null;
  }

  private Copy read(Code code, long[] parameters, PrivateAccess privateAccess) {
    Copy copy =
        new Copy(code, parameters, privateAccess, new Access[code.size()], new Copy[code.size()]);
    copies.add(copy);
    ViewFlow flow = new ViewFlow(code, parameters, this);
    for (int at = 0; at < code.size(); at++) {
      long[] operands = flow.operands(at);
      long taken = 0;
      for (long operand : operands) {
        taken |= operand & ~OTHER;
      }
      if (taken != 0 && !ViewFlow.onlyMoves(code.at(at)) && !follow(copy, at, operands)) {
        escape(taken);
      }
    }
    return copy;
  }

  /** Notes what an instruction does with its views, and returns false if that is not known. */
  private boolean follow(Copy copy, int at, long[] operands) {
    Instruction instruction = copy.code().at(at);
    String name = ViewFlow.member(instruction);
    RowView receiver = name.isEmpty() ? null : only(operands[0]);
    if (receiver != null && operands.length == 1) {
      boolean isEntity = receiver.leaves().get(name) instanceof Leaf.Entity;
      callsViews |= isEntity;
      if (isEntity || receiver.parts().containsKey(name)) {
        return true;
      }
    }
    if (!(instruction instanceof InvokeInstruction call)) {
      return false;
    }
    Class<?> user = copy.code().owner();
    MethodType type = ClassFiles.resolve(call.typeSymbol(), user);
    if (receiver != null && receiver.leaves().get(name) instanceof Leaf.Field field) {
      copy.accesses()[at] = access(field, type, List.of());
      return copy.accesses()[at] != null;
    }
    if (receiver != null && receiver.leaves().get(name) instanceof Leaf.Neighbor neighbor) {
      List<Integer> offsets = constants(copy.code(), at, type.parameterCount());
      Leaf.Field field = offsets == null ? null : neighbor.at(offsets);
      if (offsets != null && field != null) {
        copy.accesses()[at] = access(field, MethodType.methodType(type.returnType()), offsets);
      }
      return copy.accesses()[at] != null;
    }
    Class<?> owner =
        receiver != null ? receiver.type() : ClassFiles.resolve(call.owner().asSymbol(), user);
    if (call.opcode() != Opcode.INVOKESPECIAL && (receiver != null || owner == method.owner())) {
      Code callee = classes.method(owner, call.name().stringValue(), type);
      copy.callees()[at] = callee == null ? null : helper(callee, operands, receiver != null);
    }
    return copy.callees()[at] != null;
  }

  /** Returns the last operands of a call if all are literal ints. */
  private static @Nullable List<Integer> constants(Code code, int call, int count) {
    List<Integer> values = new ArrayList<>();
    for (int at = call - count; at < call; at++) {
      if (at < 0
          || code.isLabelled(at + 1)
          || !(code.at(at) instanceof ConstantInstruction literal
              && literal.constantValue() instanceof Integer value)) {
        return null;
      }
      values.add(value);
    }
    return values;
  }

  private @Nullable Access access(Leaf.Field field, MethodType type, List<Integer> offsets) {
    boolean writes = type.returnType() == void.class;
    if (field.indexed() || type.parameterCount() != (writes ? 1 : 0)) {
      return null;
    }
    Class<?> value = writes ? type.lastParameterType() : type.returnType();
    Column column = field.elements().getFirst();
    boolean isValue =
        value.isPrimitive() || (value.isEnum() && PrivateAccess.canName(inside, value));
    ColumnBuffer buffer = isValue ? buffer(column) : null;
    if (buffer == null) {
      return null;
    }
    buffer.written |= writes;
    if (writes && field.stamp() != null) {
      stamp = field.stamp();
      Objects.requireNonNull(buffer(field.stamp().column())).written = true;
    }
    return new Access(field, value, writes, offsets);
  }

  /** Returns a column's buffer, or null if it can have none. */
  private @Nullable ColumnBuffer buffer(Column column) {
    ColumnBuffer buffer = buffers.get(column.place().struct());
    if (buffer == null && ColumnBuffer.suits(column)) {
      buffer = new ColumnBuffer(column, buffers.values(), inTurns);
      buffers.put(column.place().struct(), buffer);
    }
    return buffer != null && buffer.carrier() == column.carrier() && ColumnBuffer.suits(column)
        ? buffer
        : null;
  }

  /** Another class's method would be copied without its initializer, and with the wrong file. */
  private @Nullable Copy helper(Code code, long[] parameters, boolean ofView) {
    for (Copy known : helpers()) {
      if (known.code().equals(code) && Arrays.equals(known.parameters(), parameters)) {
        return known;
      }
    }
    boolean copyable =
        copies.size() < MAX_COPIES
            && code.size() > 0
            && code.probes().isEmpty()
            && !code.has(AccessFlag.SYNCHRONIZED)
            && (ofView
                ? PrivateAccess.usesOnlyWhatIsPublic(inside, code, classes)
                : code.owner() == method.owner() && code.isFixed());
    try {
      return copyable ? read(code, parameters, new PrivateAccess(inside, code, classes)) : null;
    } catch (Refusal uncopyable) {
      return null;
    }
  }

  /** Views of one component share their leaves. */
  @SuppressWarnings("ReferenceEquality")
  private void escape(long values) {
    for (long rest = values & ~escaped & ~OTHER; rest != 0; rest &= rest - 1) {
      RowView view = views.get(Long.numberOfTrailingZeros(rest) - 1);
      escaped |= Long.lowestOneBit(rest);
      for (int i = 0; i < views.size(); i++) {
        if (views.get(i).leaves() == view.leaves() && view.parts().isEmpty()) {
          escaped |= 2L << i;
        }
      }
      for (RowView part : view.parts().values()) {
        escape(valueOf(part));
      }
    }
  }
}
