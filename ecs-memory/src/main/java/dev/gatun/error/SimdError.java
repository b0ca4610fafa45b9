package dev.gatun.error;

/** The failures of running systems on SIMD lanes. */
public enum SimdError implements ErrorCode {
  /** A system with {@code @Each(simd = REQUIRED)} does something that lanes cannot. */
  NOT_VECTORIZABLE(501);

  private final int number;

  SimdError(int number) {
    this.number = number;
  }

  @Override
  public int number() {
    return number;
  }
}
