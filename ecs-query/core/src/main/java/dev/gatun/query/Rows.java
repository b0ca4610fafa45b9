package dev.gatun.query;

/**
 * An iteration that the caller steps. It ends when it is closed, or when it runs out. A match
 * counts as visited once {@link #get} or {@link #entity} was called for it, or the loop has moved
 * on.
 *
 * {@snippet :
 * try (Rows<Mover> rows = movers.rows()) {
 *   while (rows.next()) {
 *     total += rows.get().velocity().x();
 *   }
 * }
 * }
 *
 * @param <R> the query's row
 */
public interface Rows<R> extends AutoCloseable {
  /** Moves to the next match, and returns false if there is none. */
  boolean next();

  /** Returns the views of the current match. They move with {@link #next}. */
  R get();

  /** Returns the current match. */
  long entity();

  /** Ends the iteration, and its views with it. */
  @Override
  void close();
}
