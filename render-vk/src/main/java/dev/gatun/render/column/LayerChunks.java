package dev.gatun.render.column;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gatun.memory.Lease;
import dev.gatun.query.Chunk;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.render.column.LayerColumns.Column;
import dev.gatun.render.component.Slot;
import dev.gatun.render.shader.Glsl;
import dev.gatun.render.shader.Shader;
import dev.gatun.render.vk.DescriptorSet;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One layer's chunks in one frame, grouped by slab. Its work grows with chunks, never with rows.
 */
public final class LayerChunks {
  private static final int HEADER_WORDS = 3;
  // An indirect draw, and the number of chunks in the run that starts here.
  private static final int DRAW_WORDS = 6;
  private static final int ABSENT = -1;

  // What every device allows of draws in one command, and of work groups in one dimension.
  private static final int LONGEST_RUN = 65_535;

  private static final Pattern NAMES_MATERIAL = Pattern.compile("\\.\\s*material\\b");

  private final LayerSpec spec;
  private final SlabBuffers slabs;
  private final LayerColumns layer;
  private final Column[] columns;
  private final LayerColumns.Read[] reads;

  private final Map<Shader, byte[]> compiled = new EnumMap<>(Shader.class);
  private final boolean choosesMaterials;
  private final Consumer<Chunk> visitor = this::add;

  // Entries in the order of the query. Each key has the slab's id above the entry's index.
  private int[] entries = {};
  private long[] keys = {};
  private long[] chunkIds = {};
  private final List<SlabBuffer> buffers = new ArrayList<>();
  private int chunkCount;
  private int rowCount;
  private boolean imports;
  private int firstWord;
  private int firstId;
  private @Nullable Lease lease;

  /** Checks a layer, and compiles its shader if it has one. */
  public LayerChunks(LayerSpec spec, SlabBuffers slabs) {
    this.spec = spec;
    this.slabs = slabs;
    layer = new LayerColumns(spec);
    columns = layer.columns.toArray(Column[]::new);
    reads = layer.reads();
    choosesMaterials =
        spec.bindings().containsKey(Slot.MATERIAL)
            || (spec.custom() != null && NAMES_MATERIAL.matcher(spec.custom().source()).find());
    // Glows and billboards change between the stages with the scene, and must not fail only then.
    if (spec.kind().vertices() > 0) {
      code(Shader.PARTICLE_VERT);
    }
    if (spec.kind().vertices() == 0 || spec.kind().sortable()) {
      code(Shader.CULL_COMP);
    }
  }

  /** Returns the terms of the queries that the other methods take. */
  public QuerySpec terms() {
    return layer.query;
  }

  void gather(Query<?> query) {
    endLease();
    chunkCount = 0;
    rowCount = 0;
    imports = false;
    buffers.clear();
    query.forEachChunk(visitor);
    Arrays.sort(keys, 0, chunkCount);
  }

  private void add(Chunk chunk) {
    SlabBuffer buffer = slabs.of(chunk.slab());
    if (chunkCount == keys.length) {
      keys = Arrays.copyOf(keys, 2 * chunkCount + 16);
      entries = Arrays.copyOf(entries, Math.multiplyExact(keys.length, chunkWords()));
      chunkIds = Arrays.copyOf(chunkIds, keys.length);
      Arrays.fill(chunkIds, chunkCount, keys.length, ABSENT);
    }
    int at = chunkCount * chunkWords();
    entries[at] = chunk.size();
    entries[at + 1] = rowCount;
    // A chunk's columns never move, so an entry that still describes the same chunk is kept.
    if (chunkIds[chunkCount] != chunk.id()) {
      chunkIds[chunkCount] = chunk.id();
      entries[at + 2] = (int) chunk.entitiesSlabOffset();
      for (int i = 0; i < columns.length; i++) {
        entries[at + HEADER_WORDS + i] = offsetOf(chunk, columns[i]);
      }
    }
    for (int i = 0; i < reads.length && !buffer.imported(); i++) {
      if (chunk.has(reads[i].type)) {
        slabs.refresh(chunk, reads[i].type, reads[i].fields);
      }
    }
    if (spec.kind() == LayerSpec.Kind.TRAILS && !buffer.imported()) {
      slabs.refreshEntities(chunk);
    }
    buffers.add(buffer);
    imports |= buffer.imported();
    keys[chunkCount] = (long) chunk.slab().id() << Integer.SIZE | chunkCount;
    chunkCount++;
    rowCount += chunk.size();
  }

  private static int offsetOf(Chunk chunk, Column column) {
    if (!chunk.has(column.type())) {
      return ABSENT;
    }
    return column.field() < 0
        ? 0
        : (int) chunk.slabOffset(column.type(), column.field()) + column.skip();
  }

  /**
   * Writes the entries at {@code word}, numbers the rows from {@code id}, and returns the next
   * word.
   */
  public int write(MemorySegment table, int word, int id) {
    firstWord = word;
    firstId = id;
    for (int chunk = 0; chunk < chunkCount; chunk++) {
      int from = indexOf(chunk) * chunkWords();
      long to = (long) entry(chunk) * Integer.BYTES;
      entries[from + 1] += id;
      // The entry ends in an indirect draw, whose first instance tells the shader where it is.
      int draw = from + chunkWords() - DRAW_WORDS;
      entries[draw] = entries[from] * spec.kind().vertices();
      entries[draw + 1] = 1;
      entries[draw + (spec.kind().indexed() ? 4 : 3)] = entry(chunk);
      MemorySegment.copy(entries, from, table, JAVA_INT, to, chunkWords());
    }
    for (int first = 0, end; first < chunkCount; first = end) {
      end = endOfRun(first);
      table.set(JAVA_INT, countOffset(first), end - first);
    }
    return entry(chunkCount);
  }

  /**
   * Passes on the entities whose pick ids are set. The world must not have changed since gathering.
   */
  public void entitiesOf(Query<?> query, BitSet ids, LongConsumer found) {
    int[] start = {firstId};
    query.forEachChunk(chunk -> {
      int end = start[0] + chunk.size();
      for (int id = ids.nextSetBit(start[0]); id >= 0 && id < end; id = ids.nextSetBit(id + 1)) {
        found.accept(chunk.entity(id - start[0]));
      }
      start[0] = end;
    });
  }

  /** Keeps imported columns unchanged until {@code reader} is done, or the next frame begins. */
  public void lease(Query<?> query, Lease.Reader reader) {
    if (imports) {
      lease = query.lease(reader);
    }
  }

  /** Ends the lease. The GPU must have finished. */
  public void endLease() {
    if (lease != null) {
      lease.close();
      lease = null;
    }
  }

  /** Returns the description. */
  public LayerSpec spec() {
    return spec;
  }

  /** Returns the SPIR-V of a stage that reads the columns, with the layer's own shader in it. */
  public byte[] code(Shader stage) {
    LayerSpec.Custom custom = spec.custom();
    return compiled.computeIfAbsent(
        stage,
        _ ->
            custom == null
                ? stage.code()
                : Glsl.customize(stage, layer.accessors.source(), custom.source(), custom.file()));
  }

  /** Returns whether an entity may have another material than the layer's. */
  public boolean choosesMaterials() {
    return choosesMaterials;
  }

  /** Returns the pick id of the first row. */
  public int firstId() {
    return firstId;
  }

  /** Returns the specialization constants of {@code entity.glsl}. */
  public int[] slotConstants() {
    return layer.slotConstants.stream().mapToInt(Integer::intValue).toArray();
  }

  /** Returns the size of each chunk's table entry. */
  public int chunkWords() {
    return HEADER_WORDS + columns.length + DRAW_WORDS;
  }

  /** Returns the number of chunks. */
  public int chunkCount() {
    return chunkCount;
  }

  /** Returns the number of entities. */
  public int rowCount() {
    return rowCount;
  }

  /** Returns the number of entities in a chunk. */
  public int rows(int chunk) {
    return entries[indexOf(chunk) * chunkWords()];
  }

  /** Returns the word at which a chunk's entry starts in the table. */
  public int entry(int chunk) {
    return firstWord + chunk * chunkWords();
  }

  /** Returns the set that binds a chunk's slab. */
  public DescriptorSet slab(int chunk) {
    return buffers.get(indexOf(chunk)).set;
  }

  /** Returns the byte at which a chunk's indirect draw starts in the table. */
  public long drawOffset(int chunk) {
    return (long) (entry(chunk + 1) - DRAW_WORDS) * Integer.BYTES;
  }

  /** Returns the byte of the table that holds the length of the run from {@code first}. */
  public long countOffset(int first) {
    return (entry(first + 1) - 1L) * Integer.BYTES;
  }

  /** Returns the end of the run of chunks, from {@code first}, that one command can cover. */
  public int endOfRun(int first) {
    int end = first + 1;
    while (end < chunkCount
        && end - first < LONGEST_RUN
        && keys[end] >>> Integer.SIZE == keys[first] >>> Integer.SIZE) {
      end++;
    }
    return end;
  }

  private int indexOf(int chunk) {
    return (int) keys[chunk];
  }
}
