package dev.gatun.simd.flow;

/** A method cannot take a faster path. The message is a phrase that follows "it". */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Refusal(String reason) {
    super(reason, null, false, false);
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
