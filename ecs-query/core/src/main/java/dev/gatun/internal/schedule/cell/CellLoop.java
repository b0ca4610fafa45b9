package dev.gatun.internal.schedule.cell;

import dev.gatun.internal.schedule.cell.CellPlan.Port;
import dev.gatun.internal.schedule.model.Parameter;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.CellCursor;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.Lifetime;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.NativeBuffer;
import dev.gatun.spi.Cells;
import dev.gatun.spi.Loop;
import dev.gatun.spi.RowCursor;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One thread's way through the cells. It makes each line look like a chunk, so the ordinary kernel
 * runs on it, with the numbers of the cells in place of the entities.
 *
 * <p>A kernel has one segment. That is the first written lattice's own where its spare room holds
 * all else that the line needs. Otherwise that lattice's line is copied too, and copied back.
 */
public final class CellLoop implements AutoCloseable {
  static final int CACHE_LINE = 64;

  private final CellPlan plan;
  private final List<Parameter> parameters;
  private final @Nullable Object[] arguments;
  private final AccessScope scope;
  private final RowPointer pointer;
  private final NativeBuffer scratch;
  private final Ring[] rings;

  /** Where each column starts: those of a {@link CellCursor}, and then each view's. */
  private final long[] starts;

  private final int[] firstColumns;
  private final boolean needsNumbers;
  private final boolean needsCoordinates;
  private final int worker;
  private MemorySegment memory = MemorySegment.NULL;

  /** The view whose lattice's memory that is, if any. */
  private @Nullable Port home;

  public CellLoop(
      CellPlan plan,
      List<Parameter> parameters,
      @Nullable Object[] arguments,
      AccessScope scope,
      int worker) {
    this.worker = worker;
    this.plan = plan;
    this.parameters = parameters;
    this.arguments = arguments;
    this.scope = scope;
    this.pointer = new RowPointer(scope);
    this.scratch = new NativeBuffer(plan.budget, "a line of cells");
    this.rings = plan.windows.stream().map(port -> new Ring(plan, port)).toArray(Ring[]::new);
    this.needsNumbers = parameters.stream().anyMatch(CellLoop::asksForEntity);
    this.needsCoordinates = parameters.contains(Parameter.Supplied.CELL);
    this.firstColumns = new int[plan.views.size()];
    int columns = CellCursor.COLUMNS;
    for (int i = 0; i < firstColumns.length; i++) {
      firstColumns[i] = columns;
      columns += plan.views.get(i).type.layout().fields().size();
    }
    this.starts = new long[columns];
    bind(arguments, pointer);
  }

  public RowPointer pointer() {
    return pointer;
  }

  /**
   * Runs a piece's layers.
   *
   * @param leave is given each line's number once that has run
   */
  public void run(Loop loop, int piece, int from, int to, IntConsumer leave) throws Exception {
    arrange();
    int lines = plan.linesPerLayer();
    try {
      for (int layer = from; layer < to; layer++) {
        for (Ring ring : rings) {
          ring.moveTo(memory, piece, from, to, layer);
        }
        for (int line = 0; line < lines; line++) {
          for (Ring ring : rings) {
            ring.line = line;
          }
          runLine(loop, (layer * lines + line) * plan.lineCells());
          leave.accept(layer * lines + line);
        }
      }
    } finally {
      pointer.release();
    }
  }

  /** Returns a loop that gives each call views of its own, for a method that keeps one. */
  public Loop withFreshViews(Loop body) {
    return (@Nullable Object[] shared, RowCursor rows, int from, int to) -> {
      for (int row = from; row < to; row++) {
        RowPointer own = new RowPointer(scope, new Lifetime());
        @Nullable Object[] fresh = shared.clone();
        bind(fresh, own);
        own.pointAt(memory, starts, row);
        try {
          body.run(fresh, rows, row, row + 1);
        } finally {
          own.release();
        }
      }
    };
  }

  @Override
  public void close() {
    scratch.close();
  }

  private void bind(@Nullable Object[] into, RowPointer rows) {
    for (int i = 0; i < firstColumns.length; i++) {
      int index = plan.views.get(i).index;
      Parameter.OfCell parameter = (Parameter.OfCell) parameters.get(index);
      ComponentCursor cursor = new ComponentCursor(rows, parameter.view().kind().isMutable());
      cursor.firstColumn(firstColumns[i]);
      into[index] = parameter.view().newView(cursor);
    }
    for (Ring ring : rings) {
      Parameter.OfLattice parameter = (Parameter.OfLattice) parameters.get(ring.port.index);
      into[ring.port.index] = parameter.view().newView(ring.windowAt(rows));
    }
    for (int index = 0; index < parameters.size(); index++) {
      if (parameters.get(index) == Parameter.Supplied.CELL) {
        into[index] = new CellCursor(rows);
      }
    }
  }

  private void runLine(Loop loop, int first) throws Exception {
    int count = Math.min(plan.lineCells(), plan.space().cells() - first);
    if (needsNumbers) {
      Segments.countUp(memory, 0, first, count);
    }
    if (needsCoordinates) {
      CellCursor.fill(memory, starts, plan.space(), first, count);
    }
    copy(first, count, false);
    pointer.pointAt(memory, starts, 0);
    try {
      loop.run(arguments, pointer, 0, count);
    } finally {
      copy(first, count, true);
    }
  }

  private void copy(int first, int count, boolean back) {
    for (int i = 0; i < firstColumns.length; i++) {
      Port port = plan.views.get(i);
      Cells.Storage cells = port.lattice.read();
      for (int field : back ? port.written : port.used) {
        int bytes = port.bytesOf(field);
        long inLattice = cells.offset(field, bytes, first);
        long inLine = starts[firstColumns[i] + field];
        if (port.equals(home)) {
          starts[firstColumns[i] + field] = inLattice;
        } else if (back) {
          MemorySegment.copy(memory, inLine, cells.memory(), inLattice, (long) count * bytes);
        } else {
          MemorySegment.copy(cells.memory(), inLattice, memory, inLine, (long) count * bytes);
        }
      }
    }
  }

  /** The entities must be at the start of the memory, and so cannot be in a lattice's. */
  private void arrange() {
    home = needsNumbers || plan.writing.isEmpty() ? null : plan.writing.getFirst();
    if (home != null) {
      long bytes = layOut(0);
      long start = home.lattice.spareStart() + worker * bytes;
      memory = home.lattice.read().memory();
      home = layOut(start) <= memory.byteSize() ? home : null;
    }
    if (home == null) {
      scratch.reserve(Math.max(layOut(0), CACHE_LINE));
      memory = scratch.memory();
    }
    for (Ring ring : rings) {
      ring.writeDefault(memory);
    }
  }

  /** Places all columns from an offset on, and returns where they end. */
  private long layOut(long start) {
    long cells = plan.lineCells();
    long end = start + (needsNumbers ? aligned(cells * Long.BYTES) : 0);
    for (int column = 0; needsCoordinates && column < CellCursor.COLUMNS; column++) {
      starts[column] = end;
      end += aligned(cells * Integer.BYTES);
    }
    for (int i = 0; i < firstColumns.length; i++) {
      Port port = plan.views.get(i);
      for (int field = 0; !port.equals(home) && field < port.used.length; field++) {
        starts[firstColumns[i] + port.used[field]] = end;
        end += aligned(cells * port.bytesOf(port.used[field]));
      }
    }
    for (Ring ring : rings) {
      end = ring.arrange(end);
    }
    return end;
  }

  private static boolean asksForEntity(Parameter parameter) {
    return parameter == Parameter.Supplied.RANDOM
        || (parameter instanceof Parameter.OfReduction(var reducer, var _, var _)
            && (reducer == Parameter.Reducer.MIN || reducer == Parameter.Reducer.MAX));
  }

  static long aligned(long bytes) {
    return Math.ceilDiv(bytes, CACHE_LINE) * CACHE_LINE;
  }
}
