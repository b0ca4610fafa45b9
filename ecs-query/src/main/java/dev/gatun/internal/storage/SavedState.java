package dev.gatun.internal.storage;

/** State outside the tables that decides a world's future, such as its relations or resources. */
public interface SavedState extends AutoCloseable {
  /** Returns a name that is the same in every program. */
  String name();

  /** Returns a hash of the state, which is zero if there is none. */
  long hash();

  /** Frees the state's memory. The world calls it. */
  @Override
  void close();
}
