package dev.gatun.spatial.grid;

import dev.gatun.component.Capacity;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.component.Length;
import dev.gatun.memory.Storage;

/** Components for the tests of the grid. */
@SuppressWarnings("ArrayRecordComponent")
final class Kinds {
  private Kinds() {}

  enum Side {
    LEFT,
    RIGHT
  }

  @Component
  record Marked() {}

  @Component
  record Spot(double x, double y) {}

  @Component
  record Tile(byte x, int y, long z) {}

  @Component(storage = Storage.SPARSE)
  record Loose(float x, float y) {}

  @Component
  record Cargo(
      boolean flag,
      byte tiny,
      short small,
      char letter,
      int whole,
      long large,
      float single,
      double real,
      Side side,
      @EntityId long owner,
      @Capacity(4) String text,
      @Length(3) float[] at) {}
}
