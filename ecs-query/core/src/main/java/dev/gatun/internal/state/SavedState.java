package dev.gatun.internal.state;

/**
 * State outside the tables that decides a world's future, such as its relations or resources.
 *
 * <p>A restore has two steps, so that a refused one changes nothing: all states {@link #prepare},
 * then the tables come back, and then all states {@link #restore}.
 */
public interface SavedState extends AutoCloseable {
  /** The {@link #version} of a state that is copied every time. */
  long UNVERSIONED = -1;

  /** Returns a name that is the same in every program. */
  String name();

  /** Returns a hash of the state, which is zero if there is none. */
  long hash();

  /** Returns a number that is new after each change and restore. */
  default long version() {
    return UNVERSIONED;
  }

  /** Writes the state. A state that cannot be saved throws. */
  void save(StateBuffer out);

  /** Checks saved state and makes room for it, with no visible change. The buffer may be empty. */
  default void prepare(StateBuffer in) {}

  /** Takes on the state that was prepared, which is read again. It cannot fail. */
  void restore(StateBuffer in);

  /** Drops what {@link #prepare} made, as the restore was refused. */
  default void abandon() {}

  /** Gives back memory that it no longer needs. It may need a little to do so. */
  default void trim() {}

  /** Frees the state's memory. The world calls it. */
  @Override
  void close();

  /**
   * Attaches to a world only to be closed with it. Hashes, snapshots and saves get nothing of it.
   */
  public interface Unsaved extends SavedState {
    @Override
    default long hash() {
      return 0;
    }

    @Override
    default void save(StateBuffer out) {}

    @Override
    default void restore(StateBuffer in) {}
  }
}
