package dev.gatun.internal.value;

/** When, and on which threads, a query, lookup or reader may use the world. */
public interface AccessScope {
  /** For cursors that write no tracked component and have no life to check. */
  AccessScope NONE =
      new AccessScope() {
        @Override
        public void check() {}

        @Override
        public void checkConfined() {}

        @Override
        public boolean isConfined() {
          return true;
        }

        @Override
        public long stamp() {
          return 0;
        }

        @Override
        public Lifetime lifetime(boolean writes) {
          return Lifetime.ENDLESS;
        }
      };

  /** Throws unless the holder may read the world now. Any number of threads may pass at once. */
  void check();

  /**
   * Comes before a change to the world, or to an object that is for one thread, such as a buffer of
   * commands. It throws as {@link #check} does. A system's also throws on any thread but the one
   * that runs it, and in its parallel loops.
   */
  void checkConfined();

  /** Returns whether this is the one thread that may reuse the holder's scratch objects. */
  boolean isConfined();

  /** Returns the logical time of the holder's writes. */
  long stamp();

  /** Returns what ends the views that the holder gives out to be kept. */
  Lifetime lifetime(boolean writes);
}
