package dev.gatun.simd.read;

import java.lang.reflect.Array;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * Reads of shared objects that give zero where Java would throw, because they also run for paths
 * that no row takes. {@link HostReads} finds them by name.
 */
final class TotalReads {
  private TotalReads() {}

  static boolean isInstance(Class<?> type, @Nullable Object object) {
    return type.isInstance(object);
  }

  static boolean isExactly(Class<?> type, @Nullable Object object) {
    return object != null && object.getClass() == type;
  }

  @SuppressWarnings("EnumOrdinal") // Columns store ordinals.
  static int ordinal(@Nullable Object object) {
    return object instanceof Enum<?> constant ? constant.ordinal() : -1;
  }

  static int length(@Nullable Object object) {
    return object != null && object.getClass().isArray() ? Array.getLength(object) : -1;
  }

  static int byteAt(@Nullable Object array, int i) {
    if (array instanceof boolean[] a) {
      return inside(i, a.length) && a[i] ? 1 : 0;
    }
    return array instanceof byte[] a && inside(i, a.length) ? a[i] : 0;
  }

  static int shortAt(@Nullable Object array, int i) {
    return array instanceof short[] a && inside(i, a.length) ? a[i] : 0;
  }

  static int charAt(@Nullable Object array, int i) {
    return array instanceof char[] a && inside(i, a.length) ? a[i] : 0;
  }

  static int intAt(@Nullable Object array, int i) {
    return array instanceof int[] a && inside(i, a.length) ? a[i] : 0;
  }

  static long longAt(@Nullable Object array, int i) {
    return array instanceof long[] a && inside(i, a.length) ? a[i] : 0;
  }

  static float floatAt(@Nullable Object array, int i) {
    return array instanceof float[] a && inside(i, a.length) ? a[i] : 0;
  }

  static double doubleAt(@Nullable Object array, int i) {
    return array instanceof double[] a && inside(i, a.length) ? a[i] : 0;
  }

  static @Nullable Object referenceAt(@Nullable Object array, int i) {
    return array instanceof Object[] a && inside(i, a.length) ? a[i] : null;
  }

  /** Returns -1 for a list that might run the user's code when it is read. */
  static int listSize(@Nullable Object object) {
    return object instanceof List<?> list
            && list instanceof RandomAccess
            && list.getClass().getClassLoader() == null
        ? list.size()
        : -1;
  }

  static @Nullable Object listElement(@Nullable Object object, int i) {
    return object instanceof List<?> list && inside(i, listSize(list)) ? list.get(i) : null;
  }

  private static boolean inside(int index, int length) {
    return index >= 0 && index < length;
  }
}
