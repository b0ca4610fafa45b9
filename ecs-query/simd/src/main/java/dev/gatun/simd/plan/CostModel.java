package dev.gatun.simd.plan;

import dev.gatun.simd.flow.Dataflow;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.Op;
import dev.gatun.simd.flow.Type;
import dev.gatun.simd.plan.Stage.Kind;
import dev.gatun.simd.source.Column;
import java.util.Comparator;
import java.util.List;

/** Decides which operations and columns of a dataflow a target handles as vectors. */
final class CostModel {
  private final Target target;
  private final int fewestLanes;
  private final List<Column> columns;

  CostModel(Dataflow flow, Target target) {
    this.target = target;
    boolean wide = flow.liveNodes().stream().anyMatch(node -> node.type().isWide());
    fewestLanes = target.vectorBits() / (wide ? Long.SIZE : Integer.SIZE);
    columns = List.copyOf(flow.columns());
  }

  /** Returns the kind of stage that computes a node. */
  Kind kind(Node node) {
    if (node.op() == Op.LOAD) {
      return kind(node.payload(Column.class));
    }
    return isSerial(node) ? Kind.SERIAL : Kind.VECTOR;
  }

  /** Returns the kind of stage that only passes values on. */
  Kind plainKind() {
    return isScalar() ? Kind.SERIAL : Kind.VECTOR;
  }

  /** Returns whether an operation has no vector instruction, so is done one row at a time. */
  private boolean isSerial(Node node) {
    Type type = node.type();
    return isScalar()
        || switch (node.op()) {
          case REM, READ -> true;
          case EQ -> node.input(0).type() == Type.REF;
          case DIV -> !type.isFloating();
          case CONVERT -> {
            Type from = node.input(0).type();
            boolean hasLong = from == Type.LONG || type == Type.LONG;
            yield hasLong && from.isFloating() != type.isFloating() && !target.castsLongs();
          }
          default -> false;
        };
  }

  /** A vector holds at least eight bytes, and processors shuffle no fewer than four lanes. */
  Kind kind(Column column) {
    if (column.isDense() && column.size() * fewestLanes >= Long.BYTES) {
      return Kind.VECTOR;
    }
    if (column.isDense()) {
      boolean fills = column.size() * target.vectorBits() / Integer.SIZE >= Long.BYTES;
      return fills ? Kind.NARROW : Kind.SERIAL;
    }
    Interleaving rows = Interleaving.of(column);
    long fellows = columns.stream().map(Interleaving::of).filter(rows::equals).count();
    return fewestLanes < 4 || !Interleaving.pays(column, fellows) ? Kind.SERIAL : Kind.VECTOR;
  }

  boolean isScalar() {
    return target.vectorBits() == 0;
  }

  /** Puts columns that are shuffled together side by side, and the serial ones last. */
  Comparator<Column> inOrder() {
    List<Interleaving> groups = columns.stream().map(Interleaving::of).toList();
    return Comparator.<Column, Kind>comparing(this::kind)
        .thenComparingInt(
            column -> column.isDense() ? -1 : groups.indexOf(Interleaving.of(column)));
  }
}
