package dev.gatun.simd.emit;

import static java.util.Objects.requireNonNull;

import dev.gatun.simd.plan.Interleaving;
import dev.gatun.simd.source.Column;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Moves the fields of interleaved rows to and from lanes, for one round of a stage.
 *
 * <p>The rows of a round fill as many vectors as a row has words. Each vector is rotated so that no
 * two rows have the same word in the same lane. Blends then collect a word, and one shuffle puts it
 * in the order of rows. A store goes the same way back. It rewrites the other words of those rows
 * with the bits that they had, and touches no other row.
 */
final class Shuffles {
  private static final int NO_LOCAL = -1;

  private final StageEmitter frame;
  private final CodeBuilder code;
  private final VectorCalls calls;
  private final Column anchor;
  private final TypeKind kind;
  private final int wordBytes;
  private final int words;
  private final int lanes;

  /** After so many vectors, the words come back to the same lanes. */
  private final int period;

  /** The local of each rotated vector. */
  private final int[] rotated;

  /** By word, the local with its value for each row, and with its new value. */
  private final Map<Integer, Integer> loaded = new HashMap<>();

  private final Map<Integer, Integer> written = new TreeMap<>();

  /** Takes any of the columns, to find the rows by. */
  Shuffles(StageEmitter frame, VectorCalls calls, Column anchor) {
    this.frame = frame;
    this.calls = calls;
    this.anchor = anchor;
    code = frame.code;
    lanes = calls.lanes();
    wordBytes = Interleaving.of(anchor).wordBytes();
    words = Interleaving.of(anchor).words();
    kind = wordBytes == Long.BYTES ? TypeKind.LONG : TypeKind.INT;
    period = words / BigInteger.valueOf(words).gcd(BigInteger.valueOf(lanes)).intValue();
    rotated = new int[words];
    Arrays.fill(rotated, NO_LOCAL);
  }

  /** Pushes a column as a vector of the given type. */
  void load(Column column, TypeKind as) {
    code.aload(word(wordOf(column)));
    if (column.size() < wordBytes) {
      int spare = Integer.SIZE - column.size() * Byte.SIZE;
      calls.shift(kind, "LSHL", () -> code.loadConstant(spare - bitOf(column)));
      calls.shift(
          kind, column.carrier() == char.class ? "LSHR" : "ASHR", () -> code.loadConstant(spare));
    }
    calls.convert(kind, as, true);
  }

  /** Takes a column's new value from the stack. It is stored by {@link #flush}. */
  void store(Column column, TypeKind from) {
    int word = wordOf(column);
    calls.convert(from, kind, true);
    if (column.size() < wordBytes) {
      int mask = ((1 << (column.size() * Byte.SIZE)) - 1) << bitOf(column);
      calls.shift(kind, "LSHL", () -> code.loadConstant(bitOf(column)));
      keep(mask);
      calls.binary(
          kind,
          "OR",
          () -> {
            code.aload(written.containsKey(word) ? written.get(word) : word(word));
            keep(~mask);
          });
    }
    written.put(word, define());
  }

  void flush() {
    Map<Integer, Integer> placed = new TreeMap<>();
    written.forEach((word, value) -> {
      int[] rows = new int[lanes];
      IntStream.range(0, lanes).forEach(row -> rows[laneOf(row, word)] = row);
      code.aload(value);
      rearrange(lane -> rows[lane]);
      placed.put(word, define());
    });
    for (int vector = 0; vector < words; vector++) {
      long changed = 0;
      for (int word : placed.keySet()) {
        changed |= lanesOf(word, vector);
      }
      if (changed != 0) {
        storeVector(vector, placed, Long.bitCount(changed) == lanes);
      }
    }
  }

  private void storeVector(int vector, Map<Integer, Integer> placed, boolean isAllNew) {
    if (!isAllNew) {
      code.aload(rotated(vector));
    }
    boolean first = isAllNew;
    for (Map.Entry<Integer, Integer> word : placed.entrySet()) {
      long mask = lanesOf(word.getKey(), vector);
      if (mask != 0) {
        blend(word.getValue(), mask, first);
        first = false;
      }
    }
    rearrange(lane -> (lane + vector / period) % lanes);
    calls.intoSegment(kind, () -> address(vector));
  }

  /** Returns the local with one word of each row. */
  private int word(int word) {
    if (!loaded.containsKey(word)) {
      boolean first = true;
      for (int vector = 0; vector < words; vector++) {
        long mask = lanesOf(word, vector);
        if (mask != 0) {
          blend(rotated(vector), mask, first);
          first = false;
        }
      }
      rearrange(row -> laneOf(row, word));
      loaded.put(word, define());
    }
    return requireNonNull(loaded.get(word));
  }

  private int rotated(int vector) {
    if (rotated[vector] == NO_LOCAL) {
      calls.fromSegment(kind, () -> address(vector));
      rearrange(lane -> Math.floorMod(lane - vector / period, lanes));
      rotated[vector] = define();
    }
    return rotated[vector];
  }

  /** Returns where a row's word is in its rotated vector. */
  private int laneOf(int row, int word) {
    int position = row * words + word;
    return (position + position / lanes / period) % lanes;
  }

  /** Returns a bit for each lane of a rotated vector that has this word of some row. */
  private long lanesOf(int word, int vector) {
    return IntStream.range(0, lanes)
        .filter(row -> (row * words + word) / lanes == vector)
        .mapToLong(row -> 1L << laneOf(row, word))
        .sum();
  }

  /** Blends a local into the vector on the stack, or pushes it if it is the first. */
  private void blend(int local, long mask, boolean first) {
    code.aload(local);
    if (!first) {
      calls.blend(kind, () -> calls.constantMask(kind, mask));
    }
  }

  /** Gives each lane of the vector on the stack the value of another. */
  private void rearrange(IntUnaryOperator source) {
    int[] sources = IntStream.range(0, lanes).map(source).toArray();
    if (!Arrays.equals(sources, IntStream.range(0, lanes).toArray())) {
      calls.rearrange(kind, sources);
    }
  }

  private void keep(int bits) {
    calls.binary(kind, "AND", () -> calls.broadcast(kind, () -> code.loadConstant(bits)));
  }

  private int define() {
    int local = code.allocateLocal(TypeKind.REFERENCE);
    code.astore(local);
    return local;
  }

  private void address(int vector) {
    code.aload(frame.memory.segment());
    frame.memory.offset(anchor, frame.start(anchor));
    code.loadConstant((long) vector * lanes * wordBytes - anchor.place().offset()).ladd();
  }

  private int wordOf(Column column) {
    return column.place().offset() / wordBytes;
  }

  private int bitOf(Column column) {
    int before = column.place().offset() % wordBytes;
    boolean little = ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN);
    return Byte.SIZE * (little ? before : wordBytes - column.size() - before);
  }
}
