package dev.gatun.internal.storage;

import dev.gatun.memory.Entities;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Storage;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.table.TableChunk;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/**
 * A copy of one component in the order of entity slots, for a system that looks most of them up on
 * lanes. A lookup then costs one cache miss, and not one for the index and one for each field.
 *
 * <p>A slot is a row of words: the entity's generation, and then each element of each field, the
 * narrow ones widened and the wide ones with their lower half first. One thread prepares the copy
 * before a run, and then any number read it. Whether it is used never changes a result.
 */
public final class ValuesBySlot {
  /** What {@link #words} returns while lookups have to go to the chunks. */
  static final int[] UNUSED = {};

  private static final int NO_GENERATION = -1;

  /** A cache line. */
  private static final int MOST_WORDS = 16;

  /** A lookup saves about the time that it takes to copy so many words. */
  private static final int WORDS_PER_LOOKUP = 6;

  /** Values that have not changed since the last run are taken to last for so many. */
  private static final int QUIET_RUNS = 4;

  /** A component that fewer slots have would leave most of the copy empty. */
  private static final int MOST_SLOTS_PER_ROW = 4;

  /** The program needs the heap more than we do, so a copy takes one part in so many at most. */
  private static final int SHARE_OF_FREE_HEAP = 8;

  /** So many rows are copied together, and their slots stay in the cache meanwhile. */
  private static final int BLOCK = 256;

  private final EntityStore store;
  private final StoredType type;
  private final Field[] fields;
  private final boolean split;
  private final int width;
  private final LongAdder lookups = new LongAdder();
  private final List<TableChunk> chunks = new ArrayList<>();
  private final int[] places = new int[BLOCK];
  private final int[] narrow = new int[BLOCK];
  private final long[] ids = new long[BLOCK];
  private int[] words = UNUSED;
  private boolean used;
  private int slots;
  private long lastVersions;

  /** The id, the row version and the component's version of each chunk that was copied. */
  private long[] copied = {};

  private int copiedChunks = -1;

  /** Allocates nothing yet. The component is one that lives in the tables. */
  public ValuesBySlot(EntityStore store, StoredType type) {
    Layout layout = type.type().layout();
    this.store = store;
    this.type = type;
    this.fields = layout.fields().toArray(Field[]::new);
    this.split = type.type().storage() == Storage.SPLIT;
    this.width = wordOf(layout, fields.length);
  }

  /** Returns where a field starts in a slot. */
  public static int wordOf(Layout layout, int field) {
    return 1 + layout.fields().stream().limit(field).mapToInt(f -> f.length() * wordsOf(f)).sum();
  }

  /** Brings the copy up to date, if the last run made enough lookups to pay for that. */
  public void prepare() {
    long demand = lookups.sumThenReset();
    used = false;
    if (demand == 0 || width > MOST_WORDS) {
      return;
    }
    listChunks();
    boolean sameRows = hasSameRows();
    long stale = 0;
    long versions = 0;
    for (int i = 0; i < chunks.size(); i++) {
      stale += sameRows && isCurrent(i) ? 0 : chunks.get(i).size();
      versions += versionOf(chunks.get(i));
    }
    demand *= versions == lastVersions ? QUIET_RUNS : 1;
    lastVersions = versions;
    if (stale * width > demand * WORDS_PER_LOOKUP || (!sameRows && !clear(stale))) {
      return;
    }
    for (int i = 0; i < chunks.size(); i++) {
      if (!sameRows || !isCurrent(i)) {
        copyChunk(i, !sameRows);
      }
    }
    copiedChunks = chunks.size();
    used = true;
  }

  /** One thread's access to the copy. */
  final class Reader {
    private int[] starts = {};
    private int[] generations = {};

    /** Returns all slots, or an empty array if this run does without them. */
    int[] words() {
      return used ? words : UNUSED;
    }

    /**
     * Finds where the slots of entities start among the words, or negative numbers. Takes any
     * values. Returns false, with nothing found, if this run does without the copy.
     */
    boolean find(long[] entities, int count, long[] found) {
      lookups.add(count);
      if (!used) {
        return false;
      }
      if (starts.length < count) {
        starts = new int[2 * count];
        generations = new int[2 * count];
      }
      // One loop would take twice as long, as the JIT vectorizes the first and the last of these.
      place(entities, count, starts);
      int[] all = words;
      for (int i = 0; i < count; i++) {
        generations[i] = all[starts[i]];
      }
      for (int i = 0; i < count; i++) {
        // All upper bits take part, so provisional and malformed ids never match.
        long differing = generations[i] ^ entities[i] >>> 31;
        found[i] = starts[i] | (differing | -differing) >> 63;
      }
      return true;
    }
  }

  /** Says where slots start. All past the last share an empty one. */
  private void place(long[] ids, int count, int[] starts) {
    for (int i = 0, limit = slots, pitch = width; i < count; i++) {
      starts[i] = Math.min((int) ids[i] & Integer.MAX_VALUE, limit) * pitch;
    }
  }

  private void listChunks() {
    chunks.clear();
    List<EntityTable> tables = store.tables().inUse();
    for (int t = 0; t < tables.size(); t++) {
      EntityTable table = tables.get(t);
      for (int i = 0; table.has(type) && i < table.chunkCount(); i++) {
        chunks.add(table.chunk(i));
      }
    }
  }

  private boolean hasSameRows() {
    boolean same = copiedChunks == chunks.size();
    for (int i = 0; same && i < copiedChunks; i++) {
      same = copied[3 * i] == chunks.get(i).id() && copied[3 * i + 1] == chunks.get(i).rowVersion();
    }
    return same;
  }

  private boolean isCurrent(int place) {
    return copied[3 * place + 2] == versionOf(chunks.get(place));
  }

  private long versionOf(TableChunk chunk) {
    return chunk.version(chunk.table().placeOf(type.id()));
  }

  /** Empties a slot for each that the world has, or returns false if they take too much room. */
  private boolean clear(long rows) {
    int count = store.index().slotCount();
    long length = (count + 1L) * width;
    if (count > rows * MOST_SLOTS_PER_ROW) {
      return false;
    }
    if (length > words.length) {
      Runtime runtime = Runtime.getRuntime();
      long free = runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
      long roomy = length + length / 8;
      if (roomy * Integer.BYTES > Math.min(free / SHARE_OF_FREE_HEAP, Integer.MAX_VALUE)) {
        return false;
      }
      words = new int[(int) roomy];
    }
    copiedChunks = -1;
    if (copied.length < 3 * chunks.size()) {
      copied = new long[6 * chunks.size()];
    }
    slots = count;
    Arrays.fill(words, 0, (int) length, NO_GENERATION);
    return true;
  }

  private void copyChunk(int place, boolean withGenerations) {
    TableChunk chunk = chunks.get(place);
    for (int first = 0; first < chunk.size(); first += BLOCK) {
      int rows = Math.min(BLOCK, chunk.size() - first);
      long start = (long) first * Long.BYTES;
      MemorySegment.copy(chunk.memory(), ValueLayout.JAVA_LONG_UNALIGNED, start, ids, 0, rows);
      place(ids, rows, places);
      if (withGenerations) {
        for (int i = 0; i < rows; i++) {
          words[places[i]] = Entities.generation(ids[i]);
        }
      }
      copyFields(chunk, first, rows);
    }
    copied[3 * place] = chunk.id();
    copied[3 * place + 1] = chunk.rowVersion();
    copied[3 * place + 2] = versionOf(chunk);
  }

  private void copyFields(TableChunk chunk, int first, int rows) {
    int firstColumn = chunk.table().firstColumn(chunk.table().placeOf(type.id()));
    for (int f = 0, word = 1; f < fields.length; f++) {
      Field field = fields[f];
      int column = split ? f : 0;
      long stride = type.group().stride(column);
      long start = chunk.offsets()[firstColumn + column] + first * stride;
      start += split ? 0 : field.offset();
      for (int element = 0; element < field.length(); element++) {
        copyElement(chunk.memory(), start, stride, field.type(), word, rows);
        start += field.type().byteSize();
        word += wordsOf(field);
      }
    }
  }

  private void copyElement(
      MemorySegment chunk, long start, long stride, FieldType kind, int word, int rows) {
    MemorySegment memory = Segments.pin(chunk);
    int[] all = words;
    if (kind.byteSize() == Integer.BYTES && stride == Integer.BYTES) {
      MemorySegment.copy(memory, ValueLayout.JAVA_INT_UNALIGNED, start, narrow, 0, rows);
      for (int i = 0; i < rows; i++) {
        all[places[i] + word] = narrow[i];
      }
    } else if (kind.byteSize() == Integer.BYTES) {
      for (int i = 0; i < rows; i++) {
        all[places[i] + word] = memory.get(ValueLayout.JAVA_INT_UNALIGNED, start + i * stride);
      }
    } else if (kind.byteSize() == Long.BYTES) {
      for (int i = 0; i < rows; i++) {
        long bits = memory.get(ValueLayout.JAVA_LONG_UNALIGNED, start + i * stride);
        all[places[i] + word] = (int) bits;
        all[places[i] + word + 1] = (int) (bits >>> Integer.SIZE);
      }
    } else {
      for (int i = 0; i < rows; i++) {
        all[places[i] + word] =
            kind.byteSize() == Byte.BYTES
                ? memory.get(ValueLayout.JAVA_BYTE, start + i * stride)
                : memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, start + i * stride);
      }
    }
  }

  private static int wordsOf(Field field) {
    return Math.ceilDiv(field.type().byteSize(), Integer.BYTES);
  }
}
