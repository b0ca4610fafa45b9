package dev.gatun.simd.fake;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.SplittableRandom;

/** Stands in for the engine's cursor and for the chunk that it is on. */
public final class Chunk {
  /** The columns, each named after its accessor in {@link Cell}. */
  public static final List<String> COLUMNS =
      List.of(
          "x", "y", "z", "u", "v", "i", "j", "m", "n", "b", "s", "c", "on", "kind", "w0", "w1",
          "w2", "tracked", "stamp", "entity", "packed");

  static final long STAMP = 77;

  private static final double[] EDGES = {
    0.0,
    -0.0,
    1,
    -1,
    0.5,
    -0.5,
    1.5,
    2.5,
    -2.5,
    0.1,
    255,
    1e-30,
    -1e30,
    1e300,
    0x1p23,
    0x1p23 - 0.5,
    0x1p31,
    -0x1p31,
    0x1p52 - 0.5,
    0x1p63,
    -0x1p63,
    Float.MIN_VALUE,
    Float.MAX_VALUE,
    Double.MIN_VALUE,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY
  };
  private static final long[] INTEGER_EDGES = {
    0,
    0,
    1,
    -1,
    2,
    3,
    -7,
    31,
    32,
    33,
    63,
    64,
    127,
    -128,
    255,
    32_768,
    65_535,
    (1 << 24) + 1,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE,
    (1L << 53) + 1,
    Long.MAX_VALUE,
    Long.MIN_VALUE
  };

  final MemorySegment memory;
  final int rows;
  int row;
  int draws;

  /** Fills the columns with a seeded mix of edge values and ordinary ones. */
  public Chunk(int rows, long seed) {
    this.rows = rows;
    memory = Arena.ofAuto().allocate(8L * rows * COLUMNS.size(), 64);
    SplittableRandom random = new SplittableRandom(seed);
    for (row = 0; row < rows; row++) {
      for (String column : COLUMNS) {
        boolean edge = random.nextBoolean();
        double real = edge ? EDGES[random.nextInt(EDGES.length)] : random.nextDouble(-100, 100);
        long whole =
            edge
                ? INTEGER_EDGES[random.nextInt(INTEGER_EDGES.length)]
                : random.nextLong() >> random.nextInt(64);
        fill(column, real, column.equals("kind") ? random.nextInt(3) : whole);
      }
    }
    row = 0;
  }

  static Class<?> carrier(String column) {
    return switch (column) {
      case "u", "v" -> double.class;
      case "i", "j", "kind" -> int.class;
      case "m", "n", "stamp", "entity" -> long.class;
      case "b", "on" -> byte.class;
      case "s" -> short.class;
      case "c" -> char.class;
      default -> float.class;
    };
  }

  static int stride(String column) {
    return switch (column) {
      case "u", "v", "m", "n", "stamp", "entity", "packed" -> 8;
      case "b", "on" -> 1;
      case "s", "c" -> 2;
      default -> 4;
    };
  }

  long start(String column) {
    return 8L * rows * COLUMNS.indexOf(column);
  }

  long at(String column) {
    return start(column) + (long) row * stride(column);
  }

  void moveTo(int to) {
    row = to;
    draws = 0;
  }

  MemorySegment memory() {
    return memory;
  }

  /** Returns every value of a column as text, in which all NaNs are alike and zeros are not. */
  public List<String> show(String column) {
    String[] values = new String[rows];
    for (row = 0; row < rows; row++) {
      long at = at(column);
      values[row] =
          switch (carrier(column).getName()) {
            case "float" -> Float.toString(memory.get(JAVA_FLOAT, at));
            case "double" -> Double.toString(memory.get(JAVA_DOUBLE, at));
            case "long" -> Long.toString(memory.get(JAVA_LONG, at));
            case "int" -> Integer.toString(memory.get(JAVA_INT, at));
            case "byte" -> Byte.toString(memory.get(JAVA_BYTE, at));
            default -> Short.toString(memory.get(JAVA_SHORT, at));
          };
    }
    return List.of(values);
  }

  boolean hasSameBytes(Chunk other) {
    return memory.mismatch(other.memory) < 0;
  }

  private void fill(String column, double real, long whole) {
    long at = at(column);
    switch (carrier(column).getName()) {
      case "float" -> memory.set(JAVA_FLOAT, at, (float) real);
      case "double" -> memory.set(JAVA_DOUBLE, at, real);
      case "long" -> memory.set(JAVA_LONG, at, whole);
      case "int" -> memory.set(JAVA_INT, at, (int) whole);
      case "byte" -> memory.set(JAVA_BYTE, at, (byte) (column.equals("on") ? whole & 1 : whole));
      default -> memory.set(JAVA_SHORT, at, (short) whole);
    }
  }
}
