package dev.gatun.simd.run;

import dev.gatun.simd.emit.Scratch;
import java.util.ArrayDeque;

/** Each thread's spare scratches. It needs more than one if a row's side effect ticks a world. */
final class Scratches {
  private static final ThreadLocal<ArrayDeque<Scratch>> SPARE =
      ThreadLocal.withInitial(ArrayDeque::new);

  private Scratches() {}

  static Scratch take(int temps) {
    Scratch scratch = SPARE.get().pollLast();
    if (scratch == null) {
      scratch = new Scratch();
    }
    scratch.reserve(temps);
    return scratch;
  }

  static void giveBack(Scratch scratch) {
    scratch.forget();
    SPARE.get().addLast(scratch);
  }
}
