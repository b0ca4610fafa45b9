package dev.gatun.simd.fetch;

import java.lang.reflect.Array;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * Reads of shared objects that give zero where Java would throw, because they also run for paths
 * that no row takes. The compiler finds them by name.
 */
public final class SpeculativeReads {
  private SpeculativeReads() {}

  public static boolean isInstance(Class<?> type, @Nullable Object object) {
    return type.isInstance(object);
  }

  public static boolean isExactly(Class<?> type, @Nullable Object object) {
    return object != null && object.getClass() == type;
  }

  @SuppressWarnings("EnumOrdinal") // Columns store ordinals.
  public static int ordinal(@Nullable Object object) {
    return object instanceof Enum<?> constant ? constant.ordinal() : -1;
  }

  public static int length(@Nullable Object object) {
    return object != null && object.getClass().isArray() ? Array.getLength(object) : -1;
  }

  public static int byteAt(@Nullable Object array, int i) {
    if (array instanceof boolean[] a) {
      return inside(i, a.length) && a[i] ? 1 : 0;
    }
    return array instanceof byte[] a && inside(i, a.length) ? a[i] : 0;
  }

  public static int shortAt(@Nullable Object array, int i) {
    return array instanceof short[] a && inside(i, a.length) ? a[i] : 0;
  }

  public static int charAt(@Nullable Object array, int i) {
    return array instanceof char[] a && inside(i, a.length) ? a[i] : 0;
  }

  public static int intAt(@Nullable Object array, int i) {
    return array instanceof int[] a && inside(i, a.length) ? a[i] : 0;
  }

  public static long longAt(@Nullable Object array, int i) {
    return array instanceof long[] a && inside(i, a.length) ? a[i] : 0;
  }

  public static float floatAt(@Nullable Object array, int i) {
    return array instanceof float[] a && inside(i, a.length) ? a[i] : 0;
  }

  public static double doubleAt(@Nullable Object array, int i) {
    return array instanceof double[] a && inside(i, a.length) ? a[i] : 0;
  }

  public static @Nullable Object referenceAt(@Nullable Object array, int i) {
    return array instanceof Object[] a && inside(i, a.length) ? a[i] : null;
  }

  /** Returns -1 for a list that might run the user's code when it is read. */
  public static int listSize(@Nullable Object object) {
    return object instanceof List<?> list
            && list instanceof RandomAccess
            && list.getClass().getClassLoader() == null
        ? list.size()
        : -1;
  }

  public static @Nullable Object listElement(@Nullable Object object, int i) {
    return object instanceof List<?> list && inside(i, listSize(list)) ? list.get(i) : null;
  }

  private static boolean inside(int index, int length) {
    return index >= 0 && index < length;
  }
}
