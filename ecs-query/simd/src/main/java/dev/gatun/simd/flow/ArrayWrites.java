package dev.gatun.simd.flow;

import java.lang.invoke.MethodHandle;
import java.util.List;

/**
 * A method's writes to shared arrays. Lanes compute the operands for a block, and scalar code then
 * makes each row's writes in turn, so rows that meet in one element see each other.
 *
 * @param operands the numbers and conditions that lanes compute. Scalar code computes the rest.
 * @param writes in program order
 */
public record ArrayWrites(List<Node> operands, List<Write> writes) {
  public static final ArrayWrites NONE = new ArrayWrites(List.of(), List.of());

  /**
   * A write that is made for the rows where {@code when} holds. Its index has been checked.
   *
   * @param reads those of written arrays that come just before it, and that later writes need
   * @param store takes the array as an {@code Object}, the index, and the carrier of the value
   * @param inputs the arguments of the store
   */
  public record Write(List<Node> reads, Node when, MethodHandle store, List<Node> inputs) {}

  public boolean isEmpty() {
    return writes.isEmpty();
  }
}
