package dev.gatun.internal.change;

import dev.gatun.error.ComponentError;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Storage;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.NativeBuffer;
import dev.gatun.memory.table.TableChunk;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Puts the rows of each table that has a component in the order of one of its fields. */
public final class RowSorter {
  private static final Set<FieldType> SORTABLE =
      Set.of(FieldType.INT, FieldType.LONG, FieldType.FLOAT, FieldType.DOUBLE, FieldType.ENUM);

  /** Each pass of the radix sort takes so many bits, whose counts fit in the first cache. */
  private static final int DIGIT = 11;

  private final EntityStore store;
  private final StoredType type;
  private final int column;
  private final int offset;
  private final FieldType keyType;
  private final int[] counts = new int[1 << DIGIT];

  /** For each row to be, 32 bits of its key above the row that it is now. */
  private long[] order = {};

  private long[] spare = {};

  /** Throws unless the component is in tables and the field is a number or an enum. */
  public RowSorter(EntityStore store, StoredType type, String name) {
    if (type.sparse() != null || type.isArchetypeTag()) {
      throw ComponentError.WRONG_STORAGE.exception(
          "%s has no columns in the tables, so rows cannot be sorted by it. Store it split or packed."
              .formatted(type));
    }
    Field field = type.type().layout().field(name);
    if (field.length() != 1 || !SORTABLE.contains(field.type())) {
      throw ComponentError.BAD_VALUE.exception(
          "Rows cannot be sorted by %s.%s. Name an int, a long, a float, a double or an enum."
              .formatted(type, name));
    }
    boolean split = type.type().storage() == Storage.SPLIT;
    this.store = store;
    this.type = type;
    this.column = split ? type.type().layout().indexOf(name) : 0;
    this.offset = split ? 0 : field.offset();
    this.keyType = field.type();
  }

  /** Reserves all memory first, so that a refusal changes nothing. */
  public void sort() {
    List<EntityTable> tables =
        store.tables().inUse().stream().filter(each -> each.has(type) && each.size() > 1).toList();
    try (NativeBuffer flat = new NativeBuffer(store.budget(), "sorting rows")) {
      for (EntityTable table : tables) {
        for (int each = 0; each < table.columnCount(); each++) {
          flat.reserveExactly((long) table.size() * table.stride(each));
        }
        store.leases().awaitRows(table);
      }
      order = new long[tables.stream().mapToInt(EntityTable::size).max().orElse(0)];
      spare = new long[order.length];
      store.endViews();
      for (EntityTable table : tables) {
        if (findOrder(table, flat.memory())) {
          rearrange(table, flat.memory());
        }
      }
    }
  }

  /** Sorts by the low half of a wide key and then by the high one. Returns whether a row moves. */
  private boolean findOrder(EntityTable table, MemorySegment flat) {
    int rows = table.size();
    int keys = table.firstColumnOf(type) + column;
    long stride = table.stride(keys);
    flatten(table, keys, flat);
    for (int shift = 0; shift < keyType.byteSize() * Byte.SIZE; shift += Integer.SIZE) {
      for (int i = 0; i < rows; i++) {
        int row = shift == 0 ? i : (int) order[i];
        order[i] = keyAt(flat, row * stride + offset) >>> shift << Integer.SIZE | row;
      }
      for (int digit = Integer.SIZE; digit < Long.SIZE; digit += DIGIT) {
        distribute(rows, digit);
      }
    }
    boolean moves = false;
    for (int row = 0; row < rows && !moves; row++) {
      moves = (int) order[row] != row;
    }
    return moves;
  }

  /** Returns bits whose unsigned order is that of the values, as {@code compare} has it. */
  private long keyAt(MemorySegment memory, long at) {
    if (keyType.byteSize() == Long.BYTES) {
      long bits = Segments.getLong(memory, at);
      if (keyType == FieldType.DOUBLE) {
        bits = Double.doubleToLongBits(Double.longBitsToDouble(bits));
        bits ^= bits >> 63 >>> 1;
      }
      return bits ^ Long.MIN_VALUE;
    }
    int bits = Segments.getInt(memory, at);
    if (keyType == FieldType.FLOAT) {
      bits = Float.floatToIntBits(Float.intBitsToFloat(bits));
      bits ^= bits >> 31 >>> 1;
    }
    return Integer.toUnsignedLong(bits ^ Integer.MIN_VALUE);
  }

  /** One stable pass. The JDK's sort takes several times as long as three of these. */
  private void distribute(int rows, int shift) {
    long[] from = order;
    long[] to = spare;
    int mask = counts.length - 1;
    Arrays.fill(counts, 0);
    for (int i = 0; i < rows; i++) {
      counts[(int) (from[i] >>> shift) & mask]++;
    }
    for (int digit = 0, start = 0; digit < counts.length; digit++) {
      start += counts[digit];
      counts[digit] = start - counts[digit];
    }
    for (int i = 0; i < rows; i++) {
      to[counts[(int) (from[i] >>> shift) & mask]++] = from[i];
    }
    order = to;
    spare = from;
  }

  private void rearrange(EntityTable table, MemorySegment flat) {
    for (int each = 0; each < table.columnCount(); each++) {
      flatten(table, each, flat);
      for (int i = 0, first = 0; i < table.chunkCount(); first += table.chunk(i++).size()) {
        fill(table.chunk(i), each, flat, first);
      }
    }
    // Any chunk may now hold a row of any other, with the changes that wait in it.
    for (int i = 1; i < table.chunkCount(); i++) {
      table.chunk(0).inheritStamps(table.chunk(i));
    }
    for (int i = 0; i < table.chunkCount(); i++) {
      TableChunk chunk = table.chunk(i);
      if (i > 0) {
        chunk.inheritStamps(table.chunk(0));
      }
      chunk.markRowsChanged();
      store.index().placeRows(chunk, 0, chunk.size());
    }
  }

  private void fill(TableChunk chunk, int each, MemorySegment flat, int first) {
    int bytes = chunk.table().stride(each);
    MemorySegment memory = chunk.memory();
    long start = chunk.offsets()[each];
    for (int row = 0, rows = chunk.size(); row < rows; row++) {
      long from = (long) (int) order[first + row] * bytes;
      Segments.copyCell(flat, from, memory, start + (long) row * bytes, bytes);
    }
  }

  private static void flatten(EntityTable table, int each, MemorySegment flat) {
    long end = 0;
    for (int i = 0; i < table.chunkCount(); i++) {
      TableChunk chunk = table.chunk(i);
      long bytes = (long) chunk.size() * table.stride(each);
      MemorySegment.copy(chunk.memory(), chunk.offsets()[each], flat, end, bytes);
      end += bytes;
    }
  }
}
