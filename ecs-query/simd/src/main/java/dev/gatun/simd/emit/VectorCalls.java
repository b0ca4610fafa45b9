package dev.gatun.simd.emit;

import static java.lang.constant.ConstantDescs.BSM_GET_STATIC_FINAL;
import static java.lang.constant.ConstantDescs.BSM_INVOKE;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.DEFAULT_NAME;

import dev.gatun.simd.bytecode.SegmentCode;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc.Kind;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Writes calls of the Vector API. They are direct, because the JIT stops inlining any helper of
 * ours long before it stops inlining the API's own methods.
 */
record VectorCalls(CodeBuilder code, int lanes) {
  private static final String PACKAGE = "jdk.incubator.vector";
  private static final ClassDesc VECTOR = ClassDesc.of(PACKAGE, "Vector");
  private static final ClassDesc MASK = ClassDesc.of(PACKAGE, "VectorMask");
  private static final ClassDesc SHUFFLE = ClassDesc.of(PACKAGE, "VectorShuffle");
  private static final ClassDesc SPECIES = ClassDesc.of(PACKAGE, "VectorSpecies");
  private static final ClassDesc OPERATORS = ClassDesc.of(PACKAGE, "VectorOperators");
  private static final ClassDesc BINARY = OPERATORS.nested("Binary");
  private static final ClassDesc ORDER = ClassDesc.of(ByteOrder.class.getName());
  private static final Set<String> ASSOCIATIVE =
      Set.of("ADD", "MUL", "MIN", "MAX", "AND", "OR", "XOR");

  private static ClassDesc vector(TypeKind kind) {
    String name = kind.name();
    return ClassDesc.of(
        PACKAGE, name.charAt(0) + name.substring(1).toLowerCase(Locale.ROOT) + "Vector");
  }

  private String speciesName(TypeKind kind) {
    int bits =
        switch (kind) {
          case BYTE -> Byte.SIZE;
          case SHORT -> Short.SIZE;
          default -> Integer.SIZE * kind.slotSize();
        };
    return "SPECIES_" + bits * lanes;
  }

  private void species(TypeKind kind) {
    code.getstatic(vector(kind), speciesName(kind), SPECIES);
  }

  /** Pushes what a static factory makes of a species and other constants. It is called once. */
  private void constant(
      TypeKind kind, ClassDesc type, String factory, ClassDesc parameter, ConstantDesc... values) {
    MethodTypeDesc signature = MethodTypeDesc.of(type, SPECIES, parameter);
    List<ConstantDesc> arguments = new ArrayList<>();
    arguments.add(MethodHandleDesc.ofMethod(Kind.STATIC, type, factory, signature));
    arguments.add(
        DynamicConstantDesc.ofNamed(
            BSM_GET_STATIC_FINAL, speciesName(kind), SPECIES, vector(kind)));
    arguments.addAll(List.of(values));
    code.ldc(
        DynamicConstantDesc.ofNamed(
            BSM_INVOKE, DEFAULT_NAME, type, arguments.toArray(ConstantDesc[]::new)));
  }

  private void call(TypeKind kind, String name, ClassDesc result, ClassDesc... parameters) {
    code.invokevirtual(vector(kind), name, MethodTypeDesc.of(result, parameters));
  }

  private void make(TypeKind kind, String name, Runnable arguments, ClassDesc... parameters) {
    species(kind);
    arguments.run();
    MethodTypeDesc type = MethodTypeDesc.of(vector(kind), parameters);
    code.invokestatic(vector(kind), name, type.insertParameterTypes(0, SPECIES));
  }

  private ClassDesc operator(String name, String category) {
    ClassDesc type = OPERATORS.nested(category);
    code.getstatic(OPERATORS, name, type);
    return type;
  }

  private void byteOrder() {
    code.getstatic(ORDER, ByteOrder.nativeOrder().toString(), ORDER);
  }

  void broadcast(TypeKind kind, Runnable value) {
    make(kind, "broadcast", value, kind.upperBound());
  }

  void fromArray(TypeKind kind, Runnable address) {
    make(kind, "fromArray", address, kind.upperBound().arrayType(), CD_int);
  }

  /** A store is not overridden, so only this tells the JIT a freshly loaded vector's class. */
  private void pin(TypeKind kind) {
    species(kind);
    code.invokeinterface(SPECIES, "vectorType", MethodTypeDesc.of(CD_Class)).swap();
    code.invokevirtual(CD_Class, "cast", MethodTypeDesc.of(CD_Object, CD_Object));
    code.checkcast(vector(kind));
  }

  void intoArray(TypeKind kind, Runnable address) {
    pin(kind);
    address.run();
    call(kind, "intoArray", CD_void, kind.upperBound().arrayType(), CD_int);
  }

  void fromSegment(TypeKind kind, Runnable address) {
    Runnable arguments =
        () -> {
          address.run();
          byteOrder();
        };
    make(kind, "fromMemorySegment", arguments, SegmentCode.SEGMENT, CD_long, ORDER);
  }

  void intoSegment(TypeKind kind, Runnable address) {
    pin(kind);
    address.run();
    byteOrder();
    call(kind, "intoMemorySegment", CD_void, SegmentCode.SEGMENT, CD_long, ORDER);
  }

  /** Pushes the mask that has a lane for each bit. */
  void constantMask(TypeKind kind, long bits) {
    constant(kind, MASK, "fromLong", CD_long, bits);
  }

  // The methods below find their first operand on the stack.

  void unary(TypeKind kind, String name) {
    call(kind, "lanewise", vector(kind), operator(name, "Unary"));
  }

  void binary(TypeKind kind, String name, Runnable operand) {
    operator(name, ASSOCIATIVE.contains(name) ? "Associative" : "Binary");
    operand.run();
    call(kind, "lanewise", vector(kind), BINARY, VECTOR);
  }

  void shift(TypeKind kind, String name, Runnable scalarCount) {
    operator(name, "Binary");
    scalarCount.run();
    code.conversion(TypeKind.INT, kind);
    call(kind, "lanewise", vector(kind), BINARY, kind.upperBound());
  }

  void fma(TypeKind kind, Runnable operands) {
    ClassDesc type = operator("FMA", "Ternary");
    operands.run();
    call(kind, "lanewise", vector(kind), type, VECTOR, VECTOR);
  }

  void compare(TypeKind kind, String name, Runnable operand) {
    ClassDesc type = operator(name, "Comparison");
    operand.run();
    call(kind, "compare", MASK, type, VECTOR);
  }

  void blend(TypeKind kind, Runnable operandAndMask) {
    operandAndMask.run();
    call(kind, "blend", vector(kind), VECTOR, MASK);
  }

  /** Gives each lane the value of the one that the array names. */
  void rearrange(TypeKind kind, int[] sources) {
    ConstantDesc[] values = Arrays.stream(sources).boxed().toArray(ConstantDesc[]::new);
    constant(kind, SHUFFLE, "fromValues", CD_int.arrayType(), values);
    call(kind, "rearrange", vector(kind), SHUFFLE);
  }

  void convert(TypeKind from, TypeKind to, boolean keepBits) {
    if (from != to) {
      String name = from.name().charAt(0) + "2" + to.name().charAt(0);
      ClassDesc type = operator(keepBits ? "REINTERPRET_" + name : name, "Conversion");
      species(to);
      code.iconst_0();
      call(from, "convertShape", VECTOR, type, SPECIES, CD_int);
      code.checkcast(vector(to));
    }
  }

  void castMask(TypeKind to) {
    species(to);
    code.invokevirtual(MASK, "cast", MethodTypeDesc.of(MASK, SPECIES));
  }

  void notMask() {
    code.invokevirtual(MASK, "not", MethodTypeDesc.of(MASK));
  }

  void combineMasks(String name) {
    code.invokevirtual(MASK, name, MethodTypeDesc.of(MASK, MASK));
  }
}
