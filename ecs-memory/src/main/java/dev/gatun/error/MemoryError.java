package dev.gatun.error;

/** Failures of layouts and native memory. */
public enum MemoryError implements ErrorCode {
  /** An allocation would pass the world's memory budget. */
  BUDGET_EXCEEDED(101),
  /** The operating system, or the caller's allocator, has no more memory. */
  OUT_OF_MEMORY(102),
  /** A {@code SlabSource} returned memory that breaks its contract. */
  BAD_SLAB(103),
  /** A layout has duplicate, overlapping or misaligned fields. */
  BAD_LAYOUT(104),
  /** A count or size is past one of the {@code Limits}. */
  LIMIT_EXCEEDED(105),
  /** A layout has no field of that name. */
  UNKNOWN_FIELD(106);

  private final int number;

  MemoryError(int number) {
    this.number = number;
  }

  @Override
  public int number() {
    return number;
  }
}
