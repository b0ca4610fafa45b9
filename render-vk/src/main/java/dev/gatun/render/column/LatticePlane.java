package dev.gatun.render.column;

import dev.gatun.lattice.Lattice;
import dev.gatun.memory.LatticeMemory;
import dev.gatun.memory.Lease;
import dev.gatun.render.error.RenderError;
import dev.gatun.render.vk.DescriptorSet;
import dev.gatun.space.Space;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * The plane of cells that one layer shows in one frame: where it lies in the world, and in memory.
 * One that is larger than a shader's buffer is cut into bands of rows.
 */
public final class LatticePlane {
  /** What every device takes as the start of a buffer's range. */
  private static final int ALIGNMENT = 256;

  /** The rows that a band can read of each neighbour, so that filtering leaves no seam. */
  private static final int APRON = 16;

  /**
   * Rows that one draw covers, among those that its buffer holds.
   *
   * @param address the byte in the buffer at which {@code firstBoundRow} starts
   */
  public record Band(
      DescriptorSet set,
      int firstRow,
      int endRow,
      int firstBoundRow,
      int endBoundRow,
      int address) {}

  private final LatticeSpec spec;
  private final List<Band> bands = new ArrayList<>();
  private final Vector3d origin = new Vector3d();
  private final Vector3d across = new Vector3d();
  private final Vector3d up = new Vector3d();
  private int columns;
  private long columnStride;
  private long rowStride;
  private @Nullable LatticeMemory imported;
  private @Nullable Lease lease;

  /** Starts with no bands. */
  public LatticePlane(LatticeSpec spec) {
    this.spec = spec;
  }

  /** Looks the lattice up afresh, as a restore or a removal may have put another in its place. */
  void gather(World world, LatticeBuffers buffers) {
    endLease();
    bands.clear();
    imported = null;
    LatticeField field = spec.field();
    if (!world.lattices().contains(field.type())) {
      return;
    }
    Lattice<?> lattice = world.lattice(field.type().valueClass());
    Space space = lattice.space();
    LatticeSpec.Placement placement = spec.placement();
    int[] sides = {space.width(), space.height(), space.depth()};
    int normal = placement.normal();
    if (placement.coordinate() >= sides[normal]) {
      return;
    }
    int columnAxis = normal == 0 ? 1 : 0;
    int rowAxis = normal == 2 ? 1 : 2;
    step(space, normal, origin).mul(placement.coordinate()).add(placement.corner());
    step(space, columnAxis, across);
    step(space, rowAxis, up);

    long cell = field.leaf().byteSize();
    long[] strides = {cell, cell * sides[0], cell * sides[0] * sides[1]};
    columns = sides[columnAxis];
    columnStride = strides[columnAxis];
    rowStride = strides[rowAxis];
    LatticeMemory memory = lattice.memory();
    long start = memory.slabOffset(field.column()) + placement.coordinate() * strides[normal];
    cut(memory, start, sides[rowAxis], buffers);
  }

  /** Stores the way through one cell along an axis of the lattice, in the world. */
  private Vector3d step(Space space, int axis, Vector3d result) {
    LatticeSpec.Placement placement = spec.placement();
    double length = axis == 1 ? placement.size().y() : placement.size().x();
    if (placement.stretched()) {
      length /= axis == 1 ? space.height() : space.width();
    }
    return result.zero().setComponent(axis, length).rotate(placement.rotation());
  }

  private void cut(LatticeMemory memory, long start, int rows, LatticeBuffers buffers) {
    long rowBytes = (columns - 1) * columnStride + spec.field().leaf().byteSize();
    long room = buffers.mostBytes() - 2 * ALIGNMENT;
    if (rowBytes > room) {
      throw RenderError.RENDER_LIMIT.exception(
          "One row of the drawn plane of %s spans %s bytes, and the device's shaders reach %s. Give the lattice shorter rows, or draw another plane."
              .formatted(spec.field().type().name(), rowBytes, room));
    }
    int fit = (int) Math.min(rows, (room - rowBytes) / rowStride + 1);
    int apron = fit == rows ? 0 : Math.min(APRON, fit / 4);
    for (int first = 0, end; first < rows; first = end) {
      end = Math.min(rows, first + fit - 2 * apron);
      int firstBound = Math.max(0, first - apron);
      int endBound = Math.min(rows, end + apron);
      long from = start + firstBound * rowStride;
      long to = start + (endBound - 1) * rowStride + rowBytes;
      int address = (int) (from % ALIGNMENT);
      // Shaders load whole words.
      long bytes = Math.ceilDiv(to - from + address, Integer.BYTES) * Integer.BYTES;
      SlabBuffer buffer = buffers.of(memory, from - address, bytes);
      imported = buffer.imported() ? memory : null;
      bands.add(new Band(buffer.set, first, end, firstBound, endBound, address));
    }
  }

  /** Keeps an imported lattice unchanged until {@code reader} is done, or the next frame begins. */
  public void lease(Lease.Reader reader) {
    if (imported != null) {
      lease = imported.lease(reader);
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
  public LatticeSpec spec() {
    return spec;
  }

  /** Returns what to draw, which is nothing if the world lacks the lattice or that the plane. */
  public List<Band> bands() {
    return bands;
  }

  /** Returns the corner of the first row and column, in the world. */
  public Vector3dc origin() {
    return origin;
  }

  /** Returns the way from one column to the next, in the world. */
  public Vector3dc across() {
    return across;
  }

  /** Returns the way from one row to the next, in the world. */
  public Vector3dc up() {
    return up;
  }

  /** Returns the cells in a row. */
  public int columns() {
    return columns;
  }

  /** Returns the bytes from one column to the next. */
  public long columnStride() {
    return columnStride;
  }

  /** Returns the bytes from one row to the next. */
  public long rowStride() {
    return rowStride;
  }
}
