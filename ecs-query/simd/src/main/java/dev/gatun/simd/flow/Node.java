package dev.gatun.simd.flow;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One value. A {@link Graph} makes equal values one node, so nodes compare by identity. */
public final class Node {
  private final Op op;
  private final Type type;
  private final List<Node> inputs;
  private final @Nullable Object payload;
  private final boolean uniform;

  Node(Op op, Type type, List<Node> inputs, @Nullable Object payload, boolean uniform) {
    this.op = op;
    this.type = type;
    this.inputs = inputs;
    this.payload = payload;
    this.uniform = uniform;
  }

  public Op op() {
    return op;
  }

  public Type type() {
    return type;
  }

  public List<Node> inputs() {
    return inputs;
  }

  public Node input(int index) {
    return inputs.get(index);
  }

  /** Returns whether the value is the same for all rows. */
  public boolean isUniform() {
    return uniform;
  }

  public boolean isConstant() {
    return op == Op.CONSTANT;
  }

  /** Returns whether this is the given constant. */
  public boolean is(@Nullable Object constant) {
    return isConstant() && Objects.equals(payload, constant);
  }

  public <T> T payload(Class<T> kind) {
    return kind.cast(Objects.requireNonNull(payload));
  }

  /** Returns the value of an integer constant. */
  public long longValue() {
    return payload(Number.class).longValue();
  }

  @Override
  public String toString() {
    return op + ":" + type + (payload == null ? "" : " " + payload);
  }
}
