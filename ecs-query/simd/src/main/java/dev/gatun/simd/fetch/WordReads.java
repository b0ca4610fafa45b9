package dev.gatun.simd.fetch;

import dev.gatun.simd.source.LookupView;
import dev.gatun.simd.source.LookupView.Cell;
import org.jspecify.annotations.Nullable;

/**
 * Reads fields from the {@linkplain LookupView flat copy} of a component, at a block of places. The
 * places of rows that found nothing may be any numbers, and so are their results.
 */
final class WordReads {
  private WordReads() {}

  static void ints(int rows, int[] words, int word, long[] places, int @Nullable [] values) {
    if (values == null) {
      return;
    }
    for (int i = 0; i < rows; i++) {
      int at = (int) places[i] + word;
      if (at >= 0 && at < words.length) {
        values[i] = words[at];
      }
    }
  }

  static void longs(int rows, int[] words, int word, long[] places, long @Nullable [] values) {
    if (values == null) {
      return;
    }
    for (int i = 0; i < rows; i++) {
      int at = (int) places[i] + word;
      if (at >= 0 && at < words.length - 1) {
        values[i] = pair(words, at);
      }
    }
  }

  /** Reads one field of any width, at an index that may differ between rows. */
  static void element(
      int rows,
      int[] words,
      Cell cell,
      long[] places,
      int[] indexes,
      int @Nullable [] narrow,
      long @Nullable [] wide) {
    int size = cell.words();
    int bits = cell.carrier() == char.class ? Character.MAX_VALUE : -1;
    for (int i = 0; i < rows; i++) {
      int at = (int) places[i] + cell.word() + indexes[i] * size;
      if (at < 0 || at > words.length - size) {
        continue;
      }
      if (wide != null) {
        wide[i] = pair(words, at);
      } else if (narrow != null) {
        narrow[i] = words[at] & bits;
      }
    }
  }

  private static long pair(int[] words, int at) {
    return (long) words[at + 1] << Integer.SIZE | Integer.toUnsignedLong(words[at]);
  }
}
