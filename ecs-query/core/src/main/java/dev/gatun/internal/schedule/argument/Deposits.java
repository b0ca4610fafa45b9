package dev.gatun.internal.schedule.argument;

import static java.util.Objects.requireNonNull;

import dev.gatun.internal.lattice.StoredLattice;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.bits.Segments;
import dev.gatun.space.Space;
import dev.gatun.spi.Cells;
import dev.gatun.spi.Depositor;
import dev.gatun.system.Parallel;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What a system adds to one lattice. Each thread sorts its amounts into bands of consecutive cells.
 * When the system ends, each band gets them in the order of rows, so the sums are a serial run's.
 * Bands are independent, so threads share them.
 */
public final class Deposits implements RunHook {
  private static final int SMALLEST_BAND_SHIFT = 14;
  private static final int MOST_BANDS_SHIFT = 6;

  /** Fewer amounts are not worth waking a thread. */
  private static final int WORTH_SHARING = 1 << 14;

  /** The amounts from one fetching of cells to the next. */
  private static final int BLOCK = 512;

  private static final int CELLS_PER_CACHE_LINE = 16;

  private final StoredLattice lattice;
  private final List<Field> fields;
  private final Parallel parallel;
  private final Parallel.Block applier = this::apply;
  private final List<Part> parts = new CopyOnWriteArrayList<>();
  private int cells;
  private int shift;
  private int bands;

  /** For each piece of the run, the part that ran it, and which of that part's it was. */
  private @Nullable Part[] owners = {};

  private int[] turns = {};
  private int pieces;

  /** A list with more room than this is far too long for what the last run deposited. */
  private long longestKept;

  /** Keeps the JIT from dropping the reads that fetch cells. */
  @SuppressWarnings("UnusedVariable")
  private int prefetched;

  public Deposits(StoredLattice lattice, List<Field> fields, Parallel parallel) {
    this.lattice = lattice;
    this.fields = fields;
    this.parallel = parallel;
  }

  /** Returns one more thread's part. */
  public Part newPart(AccessScope scope) {
    Part part = new Part(scope);
    part.start();
    parts.add(part);
    return part;
  }

  @Override
  public void begin(long step, long key) {
    cells = lattice.read().count();
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(cells - 1);
    // Two bands for each of several threads. With few, most blocks of sorted rows stay in one.
    int halvings = Integer.SIZE - Integer.numberOfLeadingZeros(2 * parallel.threads() - 2);
    shift = Math.max(SMALLEST_BAND_SHIFT, bits - Math.min(halvings, MOST_BANDS_SHIFT));
    bands = ((cells - 1) >> shift) + 1;
    for (int i = 0; i < parts.size(); i++) {
      parts.get(i).start();
    }
  }

  @Override
  public void finish() {
    pieces = 0;
    long amounts = 0;
    for (int i = 0; i < parts.size(); i++) {
      amounts += enlist(parts.get(i));
    }
    Part first = parts.getFirst();
    for (int i = 1; i < parts.size(); i++) {
      first = parts.get(i).strayPiece < first.strayPiece ? parts.get(i) : first;
    }
    if (first.strayPiece < pieces) {
      var _ = lattice.read().space().check(first.stray);
    }
    longestKept = 4 * amounts + BLOCK;
    if (amounts > 0) {
      var _ = lattice.write();
      int lists = fields.size() * bands;
      parallel.forEach(lists, amounts < WORTH_SHARING ? lists : 1, applier);
    }
  }

  private long enlist(Part part) {
    for (int turn = 0; turn < part.turns; turn++) {
      int piece = part.pieces[turn];
      if (piece >= owners.length) {
        owners = Arrays.copyOf(owners, 2 * piece + 1);
        turns = Arrays.copyOf(turns, owners.length);
      }
      owners[piece] = part;
      turns[piece] = turn;
      pieces++;
    }
    long amounts = 0;
    for (Amounts list : part.lists) {
      amounts += list == null ? 0 : list.size;
    }
    return amounts;
  }

  private void apply(int fromList, int toList) {
    Cells.Storage storage = lattice.read();
    for (int list = fromList; list < toList; list++) {
      FieldType type = fields.get(list / bands).type();
      long start = storage.starts()[list / bands];
      int fetched = list % bands << shift;
      for (int piece = 0; piece < pieces; piece++) {
        Amounts amounts = requireNonNull(owners[piece]).lists[list];
        if (amounts == null) {
          continue;
        }
        int turn = turns[piece];
        int end = amounts.ends[turn];
        for (int from = turn == 0 ? 0 : amounts.ends[turn - 1]; from < end; from += BLOCK) {
          int to = Math.min(end, from + BLOCK);
          if (type.byteSize() == Integer.BYTES) {
            fetched = prefetch(storage.memory(), start, fetched, amounts.words, from, to);
          }
          add(type, storage.memory(), start, amounts.words, from, to);
        }
      }
    }
  }

  /**
   * Reads on from a cell towards the last that some words name, and returns how far it came. Sorted
   * rows reach new cache lines in no order, and would wait for each.
   */
  private int prefetch(
      MemorySegment segment, long start, int cell, long[] words, int from, int to) {
    long most = 0;
    for (int i = from; i < to; i++) {
      most = Math.max(most, words[i]);
    }
    MemorySegment memory = Segments.pin(segment);
    int seen = 0;
    long end = Math.min(most >> Integer.SIZE, cell + 4L * (to - from));
    for (; cell < end; cell += CELLS_PER_CACHE_LINE) {
      seen |= Segments.getInt(memory, start + (long) cell * Integer.BYTES);
    }
    prefetched = seen;
    return cell;
  }

  private static void add(
      FieldType type, MemorySegment segment, long start, long[] words, int from, int to) {
    MemorySegment memory = Segments.pin(segment);
    if (type.byteSize() == Integer.BYTES) {
      for (int i = from; i < to; i++) {
        long at = start + (words[i] >>> Integer.SIZE) * Integer.BYTES;
        int old = Segments.getInt(memory, at);
        int amount = (int) words[i];
        Segments.setInt(
            memory,
            at,
            type == FieldType.FLOAT
                ? Float.floatToRawIntBits(Float.intBitsToFloat(old) + Float.intBitsToFloat(amount))
                : old + amount);
      }
      return;
    }
    for (int i = from; i < to; i += 2) {
      long at = start + words[i] * Long.BYTES;
      long old = Segments.getLong(memory, at);
      long amount = words[i + 1];
      Segments.setLong(
          memory,
          at,
          type == FieldType.DOUBLE
              ? Double.doubleToRawLongBits(
                  Double.longBitsToDouble(old) + Double.longBitsToDouble(amount))
              : old + amount);
    }
  }

  private static long pack(int cell, int amount) {
    return (long) cell << Integer.SIZE | Integer.toUnsignedLong(amount);
  }

  /** One thread's cells and amounts for one band of one field. */
  private static final class Amounts {
    long[] words = new long[16];
    int size;

    /** Where each of the thread's pieces ends. Those from before the list was made end at zero. */
    int[] ends = {};

    void add(long word) {
      if (size == words.length) {
        words = Arrays.copyOf(words, size + size / 2);
      }
      words[size++] = word;
    }

    void addAll(int[] cells, int[] amounts, int from, int to) {
      if (words.length - size < to - from) {
        words = Arrays.copyOf(words, size + size / 2 + to - from);
      }
      long[] all = words;
      int ahead = size - from;
      for (int row = from; row < to; row++) {
        all[ahead + row] = pack(cells[row], amounts[row]);
      }
      size = ahead + to;
    }
  }

  /**
   * One thread's amounts. It is told each piece that it has run. Lanes put its calls off, so a bad
   * cell is refused only at the end.
   */
  public final class Part extends Depositor implements IntConsumer {
    private final AccessScope scope;
    private @Nullable Amounts[] lists = {};
    private int[] pieces = new int[4];
    private int[] bits = {};
    private int turns;

    /** The first number that was no cell: in the current piece, and in the earliest with one. */
    private int strayInPiece;

    private int stray;
    private int strayPiece;

    private Part(AccessScope scope) {
      this.scope = scope;
    }

    @Override
    public void addNarrow(int column, int cell, int amount) {
      if (isCell(cell)) {
        listOf(column, cell).add(pack(cell, amount));
      }
    }

    @Override
    public void addAll(
        int column, int from, int to, int @Nullable [] when, int[] inCells, int[] amounts) {
      scope.checkConfined();
      int least = Integer.MAX_VALUE;
      int most = Integer.MIN_VALUE;
      for (int row = from; row < to; row++) {
        least = Math.min(least, inCells[row]);
        most = Math.max(most, inCells[row]);
      }
      if (when == null && least >= 0 && most < cells && least >> shift == most >> shift) {
        listOf(column, least).addAll(inCells, amounts, from, to);
        return;
      }
      for (int row = from; row < to; row++) {
        if (when == null || when[row] != 0) {
          addNarrow(column, inCells[row], amounts[row]);
        }
      }
    }

    @Override
    public void addAll(
        int column, int from, int to, int @Nullable [] when, int[] inCells, float[] amounts) {
      if (bits.length < to) {
        bits = new int[amounts.length];
      }
      int[] raw = bits;
      for (int row = from; row < to; row++) {
        raw[row] = Float.floatToRawIntBits(amounts[row]);
      }
      addAll(column, from, to, when, inCells, raw);
    }

    @Override
    public void addWide(int column, int cell, long amount) {
      if (isCell(cell)) {
        Amounts list = listOf(column, cell);
        list.add(cell);
        list.add(amount);
      }
    }

    @Override
    public void accept(int piece) {
      if (turns == pieces.length) {
        pieces = Arrays.copyOf(pieces, 2 * turns);
      }
      for (Amounts list : lists) {
        if (list != null) {
          list.ends =
              list.ends.length > turns ? list.ends : Arrays.copyOf(list.ends, pieces.length);
          list.ends[turns] = list.size;
        }
      }
      if (strayInPiece != Space.NONE && piece < strayPiece) {
        stray = strayInPiece;
        strayPiece = piece;
      }
      strayInPiece = Space.NONE;
      pieces[turns++] = piece;
    }

    private void start() {
      if (lists.length != fields.size() * bands) {
        lists = new Amounts[fields.size() * bands];
      }
      for (int i = 0; i < lists.length; i++) {
        Amounts list = lists[i];
        if (list != null) {
          list.size = 0;
          lists[i] = list.words.length > longestKept ? null : list;
        }
      }
      turns = 0;
      strayInPiece = Space.NONE;
      strayPiece = Integer.MAX_VALUE;
    }

    private boolean isCell(int cell) {
      scope.checkConfined();
      if (cell >= 0 && cell < cells) {
        return true;
      }
      strayInPiece = strayInPiece == Space.NONE ? cell : strayInPiece;
      return false;
    }

    private Amounts listOf(int column, int cell) {
      int place = column * bands + (cell >> shift);
      Amounts list = lists[place];
      if (list == null) {
        list = new Amounts();
        lists[place] = list;
      }
      return list;
    }
  }
}
