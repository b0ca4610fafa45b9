package dev.gatun.bench.compare.job;

/** One contestant's way of doing one {@link Job}. */
public interface Trial extends AutoCloseable {
  /** Gets ready for a run of a job that {@linkplain Job#usesUpItsWorld uses up its world}. */
  default void prepare() {}

  /** Does the work that is timed. */
  void run();

  /** Does a first run, and returns the numbers that {@link Job#check} takes. */
  float[] runAndReport();

  @Override
  void close();
}
