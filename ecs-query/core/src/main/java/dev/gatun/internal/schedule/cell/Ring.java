package dev.gatun.internal.schedule.cell;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.gatun.error.SpaceError;
import dev.gatun.internal.schedule.cell.CellPlan.Port;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.internal.value.StructCursor;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.NativeBuffer;
import dev.gatun.spi.Cells;
import dev.gatun.spi.Window;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * One thread's copies of the layers around the current one, each with a margin that holds what lies
 * past the edges. A layer is copied before it is written, so a lattice needs no second buffer, and
 * the kernel no test for an edge.
 */
final class Ring {
  /** The margin before a line, which keeps its first cell at the start of a cache line. */
  private static final int INDENT = 16;

  final Port port;
  private final CellPlan plan;
  private final int reach;
  private final int size;
  private final long[] starts;
  private byte @Nullable [] defaults;
  private long defaultStart;

  /** The reach along y within a layer, which is zero if that is one line. */
  private int margin;

  private long pitch;
  private long layerCells;

  /** The place of the earliest layer. */
  private int oldest;

  /** The current line of the current layer. */
  int line;

  Ring(CellPlan plan, Port port) {
    this.plan = plan;
    this.port = port;
    this.reach = port.reach;
    this.size = 2 * reach + 1;
    this.starts = new long[port.type.layout().fields().size()];
  }

  /** Takes its memory from an offset on, and returns where that ends. */
  long arrange(long start) {
    margin = plan.space().depth() > 1 ? reach : 0;
    pitch = Math.ceilDiv(INDENT + plan.lineCells() + reach, INDENT) * (long) INDENT;
    layerCells = pitch * (plan.linesPerLayer() + 2L * margin);
    defaultStart = start;
    long end = start + CellLoop.aligned(port.type.layout().byteSize());
    for (int field : port.used) {
      starts[field] = end;
      end += CellLoop.aligned(size * layerCells * port.bytesOf(field));
    }
    return end;
  }

  void writeDefault(MemorySegment memory) {
    if (port.defaultsPastWalls && defaults == null) {
      Object value = port.type.newDefault().orElse(null);
      new StructCursor()
          .write(port.type, value != null ? value : port.type.newStruct(), memory, defaultStart);
      defaults = memory.asSlice(defaultStart, port.type.layout().byteSize()).toArray(JAVA_BYTE);
    } else if (defaults != null) {
      MemorySegment.copy(defaults, 0, memory, JAVA_BYTE, defaultStart, defaults.length);
    }
  }

  /** Centres on a layer of a piece that runs from one layer up to another. */
  void moveTo(MemorySegment memory, int piece, int from, int to, int layer) {
    for (int next = layer == from ? layer - reach : layer + reach; next <= layer + reach; next++) {
      for (int field : port.used) {
        load(
            memory,
            field,
            next,
            piece,
            next < from ? next - from + reach : next < to ? -1 : next - to + reach);
      }
      oldest = oldest + 1 == size ? 0 : oldest + 1;
    }
  }

  /** Returns a window that follows a pointer along the current line. */
  Window windowAt(RowPointer pointer) {
    return new Window() {
      @Override
      public MemorySegment memory() {
        return pointer.memory();
      }

      @Override
      public long offset(int column, int bytes, int dx, int dy, int dz) {
        return start(column, bytes, dx, dy, dz) + (long) pointer.row() * bytes;
      }

      @Override
      public long start(int column, int bytes, int dx, int dy, int dz) {
        if (isFar(dx) || isFar(dy) || isFar(dz)) {
          throw tooFar(dx, dy, dz);
        }
        int place = oldest + reach + (margin == 0 ? dy : dz);
        long inLayer = margin == 0 ? 0 : (line + margin + dy) * pitch;
        long layer = (place < size ? place : place - size) * layerCells;
        return starts[column] + (layer + inLayer + INDENT + dx) * bytes;
      }
    };
  }

  /** Replaces the oldest layer. {@code border} is negative for a layer of the piece itself. */
  private void load(MemorySegment memory, int field, int layer, int piece, int border) {
    int bytes = port.bytesOf(field);
    int width = plan.lineCells();
    int lines = plan.linesPerLayer();
    NativeBuffer borders = border < 0 ? null : port.borders;
    Cells.Storage cells = port.lattice.read();
    MemorySegment source = borders == null ? cells.memory() : borders.memory();
    long sourceStart =
        borders == null
            ? cells.offset(field, bytes, plan.fit(layer, plan.layers()) * plan.layerCells())
            : plan.borderOffset(port, piece, border, field);
    for (int y = -margin; y < lines + margin; y++) {
      long start = starts[field] + (oldest * layerCells + (y + margin) * pitch + INDENT) * bytes;
      if (isDefault(layer, plan.layers()) || isDefault(y, lines)) {
        putDefault(memory, field, start - (long) reach * bytes, width + 2 * reach);
        continue;
      }
      long from = sourceStart + (long) plan.fit(y, lines) * width * bytes;
      MemorySegment.copy(source, from, memory, start, (long) width * bytes);
      for (int step = 1; step <= reach; step++) {
        pad(memory, field, start, -step);
        pad(memory, field, start, width - 1 + step);
      }
    }
  }

  private void pad(MemorySegment memory, int field, long lineStart, int x) {
    int bytes = port.bytesOf(field);
    long to = lineStart + (long) x * bytes;
    if (isDefault(x, plan.lineCells())) {
      putDefault(memory, field, to, 1);
    } else {
      Segments.copyCell(
          memory, lineStart + (long) plan.fit(x, plan.lineCells()) * bytes, memory, to, bytes);
    }
  }

  private void putDefault(MemorySegment memory, int field, long to, int count) {
    int bytes = port.bytesOf(field);
    Segments.copyCell(
        memory, defaultStart + port.type.layout().fields().get(field).offset(), memory, to, bytes);
    Segments.repeatCell(memory, to, bytes, count);
  }

  private boolean isDefault(int coordinate, int length) {
    return port.defaultsPastWalls
        && !plan.space().periodic()
        && (coordinate < 0 || coordinate >= length);
  }

  private boolean isFar(int step) {
    return step < -reach || step > reach;
  }

  private RuntimeException tooFar(int dx, int dy, int dz) {
    return SpaceError.NO_SUCH_CELL.exception(
        "The cell (%s, %s, %s) steps away is past the reach of %s around a %s. Give the parameter a larger @Reach."
            .formatted(dx, dy, dz, reach, port.type));
  }
}
