package dev.gatun.simd.read;

import java.util.Iterator;
import java.util.List;

/** The code that is read in place of a list's iterator, whose own fields are out of reach. */
final class ListWalk<T> implements Iterator<T> {
  private final List<T> list;
  private int index;

  private ListWalk(List<T> list) {
    this.list = list;
  }

  static <T> Iterator<T> over(List<T> list) {
    return new ListWalk<>(list);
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
