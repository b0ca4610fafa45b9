package dev.gatun.simd.emit;

import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.flow.Type;
import dev.gatun.simd.plan.Interleaving;
import dev.gatun.simd.plan.Stage;
import dev.gatun.simd.plan.Temp;
import dev.gatun.simd.source.Column;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes one round of a stage's loop on vectors. The JIT moves broadcasts out of the loop. */
final class VectorBody {
  private final StageEmitter frame;
  private final Stage stage;
  private final CodeBuilder code;
  private final VectorCalls calls;

  /** The local of each vector, of each mask by element type, and of each int constant. */
  private final Map<Object, Integer> locals = new HashMap<>();

  private final Map<Node, TypeKind> maskKinds = new HashMap<>();
  private final Map<Interleaving, Shuffles> shuffles = new LinkedHashMap<>();

  VectorBody(StageEmitter frame, int lanes) {
    this.frame = frame;
    stage = frame.stage;
    code = frame.code;
    calls = new VectorCalls(code, lanes);
  }

  void emit() {
    for (Node node : stage.nodes()) {
      if (node.type() == Type.BOOL) {
        mask(node, maskKind(node));
      } else {
        vector(node);
      }
      code.pop();
    }
    for (Map<?, Node> writes : List.of(stage.spills(), stage.stores())) {
      for (Node value : writes.values()) {
        vector(value);
        code.pop();
      }
    }
    stage
        .spills()
        .forEach((temp, value) -> {
          vector(value);
          calls.intoArray(kind(value), () -> frame.temps.address(temp));
        });
    stage
        .stores()
        .forEach((column, value) -> {
          vector(value);
          if (column.isDense()) {
            calls.convert(kind(value), stored(column), false);
            calls.intoSegment(stored(column), () -> address(column));
          } else {
            shuffles(column).store(column, kind(value));
          }
        });
    shuffles.values().forEach(Shuffles::flush);
  }

  /** Pushes a node as a vector, and a condition as ints that are zero or one. */
  private void vector(Node node) {
    once(node, () -> compute(node));
  }

  private void once(Object key, Runnable compute) {
    if (!locals.containsKey(key)) {
      compute.run();
      int local = code.allocateLocal(TypeKind.REFERENCE);
      code.astore(local);
      locals.put(key, local);
    }
    code.aload(Objects.requireNonNull(locals.get(key)));
  }

  private void integer(int value) {
    once(value, () -> calls.broadcast(TypeKind.INT, () -> code.loadConstant(value)));
  }

  private void compute(Node node) {
    TypeKind kind = kind(node);
    Temp temp = stage.fetches().get(node);
    if (node.isUniform()) {
      calls.broadcast(kind, () -> frame.scalars.push(node));
    } else if (temp != null) {
      calls.fromArray(kind, () -> frame.temps.address(temp));
    } else if (node.op() == Op.LOAD) {
      load(node.payload(Column.class), kind);
    } else if (node.type() == Type.BOOL) {
      integer(0);
      calls.blend(kind, () -> alternative(() -> integer(1), node, kind));
    } else if (node.op() == Op.SELECT) {
      vector(node.input(2));
      calls.blend(kind, () -> alternative(() -> vector(node.input(1)), node.input(0), kind));
    } else {
      vector(node.input(0));
      operate(node, kind);
    }
  }

  private void alternative(Runnable value, Node condition, TypeKind kind) {
    value.run();
    mask(condition, kind);
  }

  private void operate(Node node, TypeKind kind) {
    Op op = node.op();
    switch (op) {
      case NEG, ABS, SQRT -> calls.unary(kind, op.name());
      case CONVERT, BITS -> calls.convert(kind(node.input(0)), kind, op == Op.BITS);
      case FMA -> calls.fma(kind, () -> node.inputs().subList(1, 3).forEach(this::vector));
      case SHL -> shift("LSHL", kind, node.input(1));
      case SHR -> shift("ASHR", kind, node.input(1));
      case USHR -> shift("LSHR", kind, node.input(1));
      default -> calls.binary(kind, op.name(), () -> vector(node.input(1)));
    }
  }

  private void shift(String name, TypeKind kind, Node count) {
    if (count.isUniform()) {
      calls.shift(kind, name, () -> frame.scalars.push(count));
      return;
    }
    calls.binary(
        kind,
        name,
        () -> {
          vector(count);
          calls.convert(TypeKind.INT, kind, false);
        });
  }

  private void load(Column column, TypeKind kind) {
    if (!column.isDense()) {
      shuffles(column).load(column, kind);
      return;
    }
    calls.fromSegment(stored(column), () -> address(column));
    calls.convert(stored(column), kind, false);
    if (column.carrier() == char.class) {
      calls.binary(kind, "AND", () -> integer(0xffff));
    }
  }

  private Shuffles shuffles(Column column) {
    return shuffles.computeIfAbsent(
        Interleaving.of(column), _ -> new Shuffles(frame, calls, column));
  }

  /** Pushes a condition as a mask for vectors of one element type. */
  private void mask(Node node, TypeKind kind) {
    once(
        List.of(node, kind),
        () -> {
          if (kind == maskKind(node)) {
            computeMask(node, kind);
          } else {
            mask(node, maskKind(node));
            calls.castMask(kind);
          }
        });
  }

  private void computeMask(Node node, TypeKind kind) {
    if (isGiven(node)) {
      vector(node);
      calls.compare(kind, "NE", () -> integer(0));
      return;
    }
    switch (node.op()) {
      case NOT -> {
        mask(node.input(0), kind);
        calls.notMask();
      }
      case AND, OR -> {
        node.inputs().forEach(input -> mask(input, kind));
        calls.combineMasks(node.op() == Op.AND ? "and" : "or");
      }
      default -> {
        vector(node.input(0));
        calls.compare(kind, node.op().name(), () -> vector(node.input(1)));
      }
    }
  }

  /** Returns the element type of the mask that a condition yields with no cast. */
  private TypeKind maskKind(Node node) {
    TypeKind kind = maskKinds.get(node);
    if (kind == null) {
      if (isGiven(node)) {
        kind = TypeKind.INT;
      } else {
        Node first = node.input(0);
        kind = first.type() == Type.BOOL ? maskKind(first) : kind(first);
      }
      maskKinds.put(node, kind);
    }
    return kind;
  }

  private boolean isGiven(Node node) {
    return node.isUniform() || stage.fetches().containsKey(node);
  }

  private void address(Column column) {
    code.aload(frame.memory.segment());
    frame.memory.offset(column, frame.start(column));
  }

  private static TypeKind kind(Node node) {
    return ScalarCode.kind(node.type());
  }

  private static TypeKind stored(Column column) {
    return column.carrier() == char.class ? TypeKind.SHORT : TypeKind.from(column.carrier());
  }
}
