package dev.gatun.simd.read;

import java.util.Iterator;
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

  /** The code that is read in place of a list's iterator, whose own fields are out of reach. */
  static final class IndexIterator<T> implements Iterator<T> {
    private final List<T> list;
    private int index;

    private IndexIterator(List<T> list) {
      this.list = list;
    }

    static <T> Iterator<T> over(List<T> list) {
      return new IndexIterator<>(list);
    }

    @Override
    public boolean hasNext() {
      return index < list.size();
    }

    @Override
    public T next() {
      return list.get(index++);
    }
  }
}
