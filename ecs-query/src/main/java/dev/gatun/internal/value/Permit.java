package dev.gatun.internal.value;

/** The right by which a query, lookup or reader uses the world: a direct call's, or a system's. */
public interface Permit {
  /** For cursors that write no tracked component and have no life to check. */
  Permit NONE =
      new Permit() {
        @Override
        public void check() {}

        @Override
        public long stamp() {
          return 0;
        }

        @Override
        public long epoch() {
          return 0;
        }
      };

  /** Throws unless the holder may use the world now. */
  void check();

  /** Returns the logical time of the holder's writes. */
  long stamp();

  /** Returns a number that changes whenever the views given out so far end. */
  long epoch();
}
