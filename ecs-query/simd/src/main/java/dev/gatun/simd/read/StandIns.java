package dev.gatun.simd.read;

import java.util.List;

/** The code that is read in place of JDK methods whose own code is out of reach. */
final class StandIns {
  private StandIns() {}

  static boolean isEmpty(List<?> list) {
    return list.size() == 0;
  }

  static Object getFirst(List<?> list) {
    return list.get(0);
  }

  static Object getLast(List<?> list) {
    return list.get(list.size() - 1);
  }

  @SuppressWarnings("ReferenceEquality") // As Enum.equals is defined.
  static boolean isSame(Object constant, Object other) {
    return constant == other;
  }

  static int difference(int ordinal, int other) {
    return ordinal - other;
  }
}
