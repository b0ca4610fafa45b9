package dev.gatun.simd.bytecode;

import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;

import dev.gatun.simd.source.Column;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.Locale;

/**
 * Writes accesses to the columns of a chunk.
 *
 * @param segment the local that holds the chunk's segment
 * @param row the local that holds the row
 */
public record SegmentCode(CodeBuilder code, int segment, int row) {
  public static final ClassDesc SEGMENT = ClassDesc.of("java.lang.foreign.MemorySegment");
  private static final ClassDesc LAYOUT = ClassDesc.of("java.lang.foreign.ValueLayout");
  private static final ClassDesc MISUSE = ClassDesc.of("java.lang.IllegalArgumentException");

  /**
   * Tells the JIT the segment's exact class. Without that it relies on a type profile that all
   * users of segments in the JVM share.
   */
  public void pin() {
    Label pinned = code.newLabel();
    pushClasses();
    code.if_acmpeq(pinned).new_(MISUSE).dup().ldc("A chunk's segment must be native.");
    code.invokespecial(MISUSE, INIT_NAME, MethodTypeDesc.of(CD_void, CD_String)).athrow();
    code.labelBinding(pinned);
  }

  /** Like {@link #pin}, but jumps if the segment is not native. */
  public void pinOr(Label other) {
    pushClasses();
    code.if_acmpne(other);
  }

  private void pushClasses() {
    MethodTypeDesc getClass = MethodTypeDesc.of(CD_Class);
    code.aload(segment).invokevirtual(CD_Object, "getClass", getClass);
    code.getstatic(SEGMENT, "NULL", SEGMENT).invokevirtual(CD_Object, "getClass", getClass);
  }

  /** Pushes the row's offset in a column, given the local with that of row zero. */
  public void offset(Column column, int start) {
    code.lload(start);
    advance(column);
  }

  /** Turns the offset of row zero on the stack into that of the row. */
  public void advance(Column column) {
    code.iload(row).i2l().loadConstant((long) column.stride()).lmul().ladd();
  }

  public void load(Column column, int start) {
    load(column.carrier(), () -> offset(column, start));
  }

  /** Pushes a primitive from anywhere in the segment. */
  public void load(Class<?> carrier, Runnable pushOffset) {
    TypeKind kind = TypeKind.from(carrier);
    ClassDesc layout = address(kind, pushOffset);
    code.invokeinterface(SEGMENT, "get", MethodTypeDesc.of(kind.upperBound(), layout, CD_long));
  }

  public void store(Column column, int start, Runnable pushValue) {
    store(column.carrier(), () -> offset(column, start), pushValue);
  }

  /** Stores a primitive anywhere in the segment. */
  public void store(Class<?> carrier, Runnable pushOffset, Runnable pushValue) {
    TypeKind kind = TypeKind.from(carrier);
    ClassDesc layout = address(kind, pushOffset);
    pushValue.run();
    code.invokeinterface(
        SEGMENT, "set", MethodTypeDesc.of(CD_void, layout, CD_long, kind.upperBound()));
  }

  private ClassDesc address(TypeKind kind, Runnable pushOffset) {
    String name = kind.name();
    ClassDesc layout =
        LAYOUT.nested("Of" + name.charAt(0) + name.substring(1).toLowerCase(Locale.ROOT));
    // The aligned layouts check each access, which costs more than the access.
    String field = "JAVA_" + name + (kind == TypeKind.BYTE ? "" : "_UNALIGNED");
    code.aload(segment).getstatic(LAYOUT, field, layout);
    pushOffset.run();
    return layout;
  }
}
