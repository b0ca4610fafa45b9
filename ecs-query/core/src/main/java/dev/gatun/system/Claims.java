package dev.gatun.system;

/**
 * Who has won what. Entities ask for an entity or a cell through a {@link Writer}, and when their
 * system ends, each thing that was asked for has exactly one winner. Later systems of the same tick
 * learn the results here. Systems that ask with no reader between them compete in one round.
 *
 * @param <K> any class, which names the contest
 */
public interface Claims<K> {
  /** Returns whether an entity has won anything. */
  boolean won(long entity);

  /** Returns the entity that an entity has won, or {@code Entities.NONE}. Of several, the least. */
  long entityWonBy(long entity);

  /** Returns the cell that an entity has won, or {@code Space.NONE}. Of several, the least. */
  int cellWonBy(long entity);

  /** Returns who has won an entity, or {@code Entities.NONE} if nobody asked for it. */
  long winnerOf(long target);

  /** Returns who has won a cell, or {@code Entities.NONE} if nobody asked for it. */
  long winnerOfCell(int cell);

  /**
   * Asks on behalf of the current entity, on lanes and threads. The highest priority wins, and a
   * fair draw from the world's seed decides between equals. NaN is the lowest priority. Asking
   * twice gains nothing. A dead entity, {@code Entities.NONE} and {@code Space.NONE} are never won.
   *
   * @param <K> the class that names the contest
   */
  interface Writer<K> {
    /** Asks for an entity, with the priority zero. */
    void ask(long target);

    /** Asks for an entity. */
    void ask(long target, double priority);

    /** Asks for a cell, with the priority zero. */
    void askCell(int cell);

    /** Asks for a cell. */
    void askCell(int cell, double priority);
  }
}
