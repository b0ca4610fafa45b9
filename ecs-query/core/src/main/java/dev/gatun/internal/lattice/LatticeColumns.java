package dev.gatun.internal.lattice;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.state.Blob;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.state.object.StructHash;
import dev.gatun.memory.Field;
import dev.gatun.memory.bits.Hashes;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.Block;
import dev.gatun.memory.block.SlabAllocator;
import dev.gatun.space.Space;
import dev.gatun.spi.Cells;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** The values of one lattice: a slab with a column for each field. */
final class LatticeColumns {
  /** What any Vulkan device accepts as the start of a buffer's range. */
  private static final int ALIGNMENT = 256;

  private static final int MOST_SPARE = 16 << 20;

  /** Where the columns end. The rest of the block is spare. */
  final long bytes;

  final ComponentType<?> type;
  final Block block;
  final Cells.Storage storage;
  private final List<Field> fields;
  private final int count;

  /** Allocates cells of zeros. */
  LatticeColumns(SlabAllocator slabs, ComponentType<?> type, Space space) {
    this.type = type;
    this.fields = type.layout().fields();
    this.count = space.cells();
    long[] starts = new long[fields.size()];
    long end = 0;
    for (int column = 0; column < starts.length; column++) {
      starts[column] = Math.ceilDiv(end, ALIGNMENT) * ALIGNMENT;
      end = starts[column] + bytesOf(column);
    }
    this.bytes = Math.ceilDiv(end, ALIGNMENT) * ALIGNMENT;
    this.block =
        slabs.allocateAlone(bytes + Math.min(bytes / 16, MOST_SPARE), "the lattice of " + type);
    this.storage = new Cells.Storage(space, count, block.memory(), starts);
  }

  long bytesOf(int column) {
    return (long) count * fields.get(column).byteSize();
  }

  /** Gives every cell the value of the first. */
  void repeatFirst() {
    for (int column = 0; column < fields.size(); column++) {
      Segments.repeatCell(
          storage.memory(), storage.starts()[column], fields.get(column).byteSize(), count);
    }
  }

  long hash(long hash) {
    for (int column = 0; column < fields.size(); column++) {
      long start = storage.starts()[column];
      hash =
          StructHash.mix(hash, fields.get(column).type(), storage.memory(), start, bytesOf(column));
    }
    return Hashes.mix(hash, type.stableId());
  }

  /** A file gets structs, which a load can migrate. A snapshot gets the columns as they are. */
  void save(StateBuffer out) {
    MemorySegment memory = storage.memory();
    if (!out.isPortable()) {
      MemorySegment.copy(memory, 0, out.putBlob(null, bytes).memory(), 0, bytes);
      return;
    }
    Blob structs = out.putBlob(type, count);
    structs.memory().fill((byte) 0);
    long size = type.layout().byteSize();
    for (int column = 0; column < fields.size(); column++) {
      int width = fields.get(column).byteSize();
      long to = fields.get(column).offset();
      for (int cell = 0; cell < count; cell++, to += size) {
        Segments.copyCell(memory, storage.offset(column, width, cell), structs.memory(), to, width);
      }
    }
  }

  void restore(Blob saved) {
    MemorySegment memory = storage.memory();
    if (saved.type() == null) {
      MemorySegment.copy(saved.memory(), 0, memory, 0, bytes);
      return;
    }
    for (int column = 0; column < fields.size(); column++) {
      Field field = fields.get(column);
      Segments.gatherCells(
          saved.memory(),
          field.offset(),
          type.layout().byteSize(),
          memory,
          storage.starts()[column],
          field.byteSize(),
          count);
    }
  }
}
