package dev.gatun.simd.read;

import dev.gatun.simd.bytecode.Origin;
import dev.gatun.simd.flow.Graph;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.flow.Remedy;
import dev.gatun.simd.flow.Type;
import dev.gatun.simd.read.Value.Primitive;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The JDK's static methods that are single operations, and which of its others may be read. */
final class Intrinsics {
  private static final Set<Class<?>> READABLE =
      Set.of(
          Math.class,
          StrictMath.class,
          Float.class,
          Double.class,
          Integer.class,
          Long.class,
          Short.class,
          Byte.class,
          Boolean.class,
          Objects.class,
          Object.class,
          Record.class);
  private static final Set<String> REPLACEABLE =
      Set.of("sin", "cos", "exp", "log", "pow", "atan2", "tanh");
  private static final Set<String> SCALAR_ONLY =
      Set.of(
          "tan",
          "asin",
          "acos",
          "atan",
          "sinh",
          "cosh",
          "log10",
          "log1p",
          "expm1",
          "cbrt",
          "hypot",
          "IEEEremainder");

  private final ReadContext context;
  private final Graph graph;

  Intrinsics(ReadContext context) {
    this.context = context;
    graph = context.graph;
  }

  static boolean isReadable(Class<?> owner, String method) {
    return !Origin.isJdk(owner)
        || (READABLE.contains(owner) && !method.matches("valueOf|random|toString"));
  }

  /** Returns the result of a static call, or null if its code has to be read. */
  @Nullable Node call(Class<?> owner, String name, MethodType type, List<Value> arguments) {
    if (!READABLE.contains(owner) || !arguments.stream().allMatch(Primitive.class::isInstance)) {
      return null;
    }
    Node[] in = arguments.stream().map(value -> ((Primitive) value).node()).toArray(Node[]::new);
    if (REPLACEABLE.contains(name) || SCALAR_ONLY.contains(name)) {
      return transcendental(owner, name, type, in);
    }
    return switch (name) {
      case "sqrt", "abs" -> graph.unary(op(name), in[0]);
      case "floor" -> graph.floor(in[0]);
      case "min", "max" -> graph.binary(op(name), in[0], in[1]);
      case "ceil" -> graph.unary(Op.NEG, graph.floor(graph.unary(Op.NEG, in[0])));
      case "fma" -> graph.fma(in[0], in[1], in[2]);
      case "floatToRawIntBits", "intBitsToFloat", "doubleToRawLongBits", "longBitsToDouble" ->
          graph.bits(in[0], Type.of(type.returnType()));
      default -> null;
    };
  }

  private Node transcendental(Class<?> owner, String name, MethodType type, Node[] in) {
    if (!Arrays.stream(in).allMatch(Node::isUniform)) {
      String call = "calls " + owner.getSimpleName() + "." + name;
      return graph.unknown(
          Type.DOUBLE,
          REPLACEABLE.contains(name)
              ? context.refusal(call + " and not SimdMath." + name, Remedy.SIMD_MATH)
              : context.refusal(call, Remedy.ARITHMETIC));
    }
    return context.scalars.pure(Calls.publicMethod(owner, name, type), in);
  }

  private static Op op(String name) {
    return Op.valueOf(name.toUpperCase(Locale.ROOT));
  }
}
