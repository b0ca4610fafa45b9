package dev.gatun.internal.storage;

/** An iteration of a world's own query that has begun and not ended. */
public interface OpenLoop {
  /**
   * A reader has run meanwhile, so what the loop may still write counts as written at this time.
   */
  void restamp(long stamp);

  /** Returns whether the loop may write the type. */
  boolean writes(StoredType type);

  /** Returns whether it writes nothing, and belongs to another thread than the calling one. */
  boolean onlyReadsElsewhere();

  /** Ends the iteration, and tells the {@link Guard} so. */
  void stop();
}
