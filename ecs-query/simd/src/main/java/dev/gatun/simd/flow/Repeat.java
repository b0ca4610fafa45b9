package dev.gatun.simd.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A loop that all rows go round together: while the condition holds, each carried value becomes its
 * next. Seen from the condition or a next value, a carried value is the current one; seen from
 * anywhere else, it is the last.
 *
 * <p>If its count differs between rows, it also carries which of them are {@linkplain #active still
 * in it}. Nothing that is used afterwards changes for a row that has left, so a back end need not
 * compute that row's further rounds.
 */
public final class Repeat {
  private final List<Node> carried = new ArrayList<>();
  private final int depth;
  private @Nullable Node condition;
  private @Nullable Node active;

  /** Starts a loop that has a greater depth than the loops around it. */
  public Repeat(int depth) {
    this.depth = depth;
  }

  public int depth() {
    return depth;
  }

  /** Returns a new carried value, which stays as it is until it is given a next. */
  public Node carry(Node first, boolean uniform) {
    Carried state = new Carried(this, first);
    Node node = new Node(Op.CARRIED, first.type(), List.of(), state, uniform);
    state.next = node;
    carried.add(node);
    return node;
  }

  /** Returns a new carried condition that marks the rows which start a round. */
  public Node carryActive(Node first) {
    Node node = carry(first, false);
    active = node;
    return node;
  }

  /** Returns the mark of the rows that are still in the loop, or null if all leave together. */
  public @Nullable Node active() {
    return active;
  }

  /** Returns whether it has its condition yet. */
  public boolean isClosed() {
    return condition != null;
  }

  public List<Node> carried() {
    return carried;
  }

  public Node condition() {
    return Objects.requireNonNull(condition);
  }

  public void repeatWhile(Node uniformCondition) {
    condition = uniformCondition;
  }

  /** The payload of a carried value. */
  public static final class Carried {
    private final Repeat loop;
    private final Node first;
    private Node next;

    private Carried(Repeat loop, Node first) {
      this.loop = loop;
      this.first = first;
      this.next = first;
    }

    public static Carried of(Node node) {
      return node.payload(Carried.class);
    }

    public Repeat loop() {
      return loop;
    }

    public Node first() {
      return first;
    }

    public Node next() {
      return next;
    }

    public void next(Node value) {
      next = value;
    }
  }
}
