package dev.gatun.internal.state;

import dev.gatun.memory.bits.Hashes;
import dev.gatun.space.Space;
import org.jspecify.annotations.Nullable;

/** A space as part of a state: its width, height and depth, and whether it is periodic. */
public final class SavedSpace {
  private SavedSpace() {}

  public static void write(StateBuffer out, Space space) {
    out.putLong(space.width());
    out.putLong(space.height());
    out.putLong(space.depth());
    out.putBoolean(space.periodic());
  }

  /** Returns the likely one if it is equal, so that a rollback allocates nothing. */
  public static Space read(StateBuffer in, @Nullable Space likely) {
    int width = in.getCount();
    int height = in.getCount();
    int depth = in.getCount();
    double cells = (double) width * height * depth;
    in.check(cells >= 1 && cells <= Space.MAX_CELLS);
    boolean periodic = in.getBoolean();
    return likely != null
            && likely.width() == width
            && likely.height() == height
            && likely.depth() == depth
            && likely.periodic() == periodic
        ? likely
        : new Space(width, height, depth, periodic);
  }

  public static long mix(long hash, Space space) {
    hash = Hashes.mix(Hashes.mix(Hashes.mix(hash, space.width()), space.height()), space.depth());
    return Hashes.mix(hash, space.periodic() ? 1 : 0);
  }
}
