package dev.gatun.error;

/** Failures of snapshots, and of the objects in them and in saves. */
public enum StateError implements ErrorCode {
  /** An object cannot be saved or hashed as it is, has no {@code Codec}, and is not transient. */
  NO_CODEC(801),
  /** A codec, or a record's constructor or accessor, threw. */
  CODEC_FAILED(802),
  /** The world is in a tick, or has commands that wait. */
  UNSETTLED_WORLD(803),
  /** The snapshot is closed, or does not hold what the call needs. */
  EMPTY_SNAPSHOT(804),
  /** Saved state contradicts itself, or does not suit this world or schedule. */
  BAD_STATE(805),
  /** A resource that is first read after its load would lose some of its saved value. */
  LOSSY_RESOURCE(806);

  private final int number;

  StateError(int number) {
    this.number = number;
  }

  @Override
  public int number() {
    return number;
  }
}
