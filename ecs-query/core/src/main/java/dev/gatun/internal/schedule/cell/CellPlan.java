package dev.gatun.internal.schedule.cell;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ComponentType;
import dev.gatun.error.SpaceError;
import dev.gatun.internal.lattice.StoredLattice;
import dev.gatun.internal.schedule.kernel.SystemKernel;
import dev.gatun.internal.schedule.model.Body;
import dev.gatun.internal.schedule.model.Parameter;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.memory.Field;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import dev.gatun.simd.Footprint;
import dev.gatun.space.Space;
import dev.gatun.spi.Cells;
import dev.gatun.spi.LatticeViewOf;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.Reach;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What all threads of a system over cells share: its lattices, and how their cells are divided.
 *
 * <p>A <i>line</i> is what the kernel gets in one call, and a <i>layer</i> is the lines that stay
 * in one piece. A system that reads around its cell has a row as its line, and a row or a plane as
 * its layer. Any other has consecutive cells as both.
 */
public final class CellPlan implements AutoCloseable {
  /** A few fields of so many cells fit in the first-level cache. */
  private static final int FLAT_LINE = 2048;

  /** One parameter that shows a lattice at or around the current cell. */
  static final class Port {
    final int index;
    final ComponentType<?> type;
    final StoredLattice lattice;

    /** Zero for a view of the cell itself. */
    final int reach;

    final boolean defaultsPastWalls;

    /** The fields that the method may use, and those that it may write. */
    final int[] used;

    final int[] written;

    private final int[] bytes;

    /** For a window on a lattice that the system writes, the layers around each piece. */
    @Nullable NativeBuffer borders;

    Port(
        int index,
        ComponentType<?> type,
        StoredLattice lattice,
        Footprint code,
        int reach,
        Reach.Walls walls) {
      this.index = index;
      this.type = type;
      this.lattice = lattice;
      this.bytes = type.layout().fields().stream().mapToInt(Field::byteSize).toArray();
      this.reach = reach;
      this.defaultsPastWalls = walls == Reach.Walls.DEFAULT;
      List<String> accessors = requireNonNull(type.descriptor()).accessors();
      this.used =
          IntStream.range(0, accessors.size())
              .filter(i -> code.uses(index, accessors.get(i)))
              .toArray();
      this.written = IntStream.of(used).filter(i -> code.writes(index, accessors.get(i))).toArray();
    }

    int bytesOf(int field) {
      return bytes[field];
    }
  }

  final List<Port> views = new ArrayList<>();
  final List<Port> windows = new ArrayList<>();
  final Budget budget;
  final List<Port> writing = new ArrayList<>();
  private final String name;
  private final int reach;
  private Space space = Space.walled(1, 1);
  private int lineCells = 1;
  private int linesPerLayer = 1;
  private int layers = 1;

  public CellPlan(WorldCore core, String name, Body body) {
    SystemDescriptor method = requireNonNull(body.descriptor());
    Footprint code = SystemKernel.footprintOf(method);
    this.name = name;
    this.budget = core.store().budget();
    for (int i = 0; i < body.parameters().size(); i++) {
      if (body.parameters().get(i) instanceof Parameter.OfCell(var view)) {
        ComponentType<?> type = view.component();
        views.add(new Port(i, type, core.lattices().entry(type), code, 0, Reach.Walls.NEAREST));
        if (view.kind().isMutable()) {
          writing.add(views.getLast());
        }
      } else if (body.parameters().get(i)
              instanceof Parameter.OfLattice(var view, int far, var walls)
          && view.kind() == LatticeViewOf.Kind.AROUND) {
        windows.add(
            new Port(
                i, view.component(), core.lattices().entry(view.component()), code, far, walls));
      }
    }
    this.reach = windows.stream().mapToInt(port -> port.reach).max().orElse(0);
    for (Port window : windows) {
      if (writes(window.type)) {
        window.borders = new NativeBuffer(budget, "the borders of a lattice");
      }
    }
  }

  /** Returns whether the system writes the current cell of a lattice. */
  public boolean writes(ComponentType<?> type) {
    return writing.stream().anyMatch(port -> port.type.equals(type));
  }

  /** Starts a run, or throws if a lattice is missing or has another space than the first. */
  public void begin() {
    Port first = views.isEmpty() ? windows.getFirst() : views.getFirst();
    space = first.lattice.read().space();
    lineCells = reach == 0 ? Math.min(FLAT_LINE, space.cells()) : space.width();
    linesPerLayer = reach > 0 && space.depth() > 1 ? space.height() : 1;
    layers = lines() / linesPerLayer;
    checkSpaces(first, views);
    checkSpaces(first, windows);
    for (int i = 0; i < writing.size(); i++) {
      var _ = writing.get(i).lattice.write();
    }
  }

  public Space space() {
    return space;
  }

  public int lines() {
    return Math.ceilDiv(space.cells(), lineCells());
  }

  public int layers() {
    return layers;
  }

  /** Returns how many pieces are worth their borders, which one thread copies. */
  public int mostPieces(int threads) {
    return reach == 0
        ? Integer.MAX_VALUE
        : Math.clamp(
            layers() / (64 * reach),
            Math.min(threads, Math.ceilDiv(layers(), 4 * reach)),
            4 * threads);
  }

  /**
   * Copies what each piece will need of the layers that others write, or that it wraps round to.
   */
  public void keepBorders(int pieces, IntUnaryOperator firstLayer) {
    for (int i = 0; i < windows.size(); i++) {
      Port port = windows.get(i);
      NativeBuffer borders = port.borders;
      if (borders == null) {
        continue;
      }
      borders.reserve(borderOffset(port, pieces, 0, 0));
      Cells.Storage cells = port.lattice.read();
      for (int piece = 0; piece < pieces; piece++) {
        for (int border = 0; border < 2 * port.reach; border++) {
          int layer =
              firstLayer.applyAsInt(border < port.reach ? piece : piece + 1) + border - port.reach;
          for (int field : port.used) {
            int bytes = port.bytesOf(field);
            MemorySegment.copy(
                cells.memory(),
                cells.offset(field, bytes, fit(layer, layers()) * layerCells()),
                borders.memory(),
                borderOffset(port, piece, border, field),
                (long) layerCells() * bytes);
          }
        }
      }
    }
  }

  @Override
  public void close() {
    for (Port port : windows) {
      if (port.borders != null) {
        port.borders.close();
      }
    }
  }

  int lineCells() {
    return lineCells;
  }

  int linesPerLayer() {
    return linesPerLayer;
  }

  int layerCells() {
    return lineCells() * linesPerLayer();
  }

  /** Returns where a field of a border starts. The first borders are those before their piece. */
  long borderOffset(Port port, int piece, int border, int field) {
    long layers = 2L * port.reach * piece + border;
    long inStruct = port.type.layout().fields().get(field).offset();
    return (layers * port.type.layout().byteSize() + inStruct) * layerCells();
  }

  /** Returns the coordinate whose value is found at one that may lie outside. */
  int fit(int coordinate, int size) {
    if (coordinate >= 0 && coordinate < size) {
      return coordinate;
    }
    return space.periodic() ? Math.floorMod(coordinate, size) : Math.clamp(coordinate, 0, size - 1);
  }

  private void checkSpaces(Port first, List<Port> ports) {
    for (int i = 0; i < ports.size(); i++) {
      Space other = ports.get(i).lattice.read().space();
      if (other.width() != space.width()
          || other.height() != space.height()
          || other.depth() != space.depth()
          || other.periodic() != space.periodic()) {
        throw SpaceError.BAD_SPACE.exception(
            "%s visits the cells of %s, which are %s, and of %s, which are %s. Give them one space, or take one as a whole lattice."
                .formatted(name, first.type, space, ports.get(i).type, other));
      }
    }
  }
}
