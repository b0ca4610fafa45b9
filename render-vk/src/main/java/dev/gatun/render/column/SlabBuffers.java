package dev.gatun.render.column;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.component.ComponentType;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Slab;
import dev.gatun.query.Chunk;
import dev.gatun.query.Query;
import dev.gatun.render.error.RenderError;
import dev.gatun.render.share.ColumnChanges;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.ImportedBuffer;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.PipelineLayout;
import dev.gatun.render.vk.Recorder;
import dev.gatun.world.World;
import java.util.IdentityHashMap;
import java.util.List;

/** The buffers of all slabs that have been drawn from. Each goes before its slab does. */
public final class SlabBuffers implements Owned {
  /** How a slab's bytes reach shaders. */
  public enum Path {
    /** In place. */
    IMPORT,
    /** Through a copy that both the CPU and the GPU can reach. */
    MAPPED,
    /** Through a staging copy, and from there into device-local memory. */
    STAGED
  }

  /** What a program asks for. */
  public enum Request {
    /** An import where it is fast and works, and otherwise a copy. */
    EITHER,
    /** An import, or an error. */
    IMPORT,
    /** A copy. */
    COPY
  }

  private final Device device;
  private final PipelineLayout layout;
  private final Recorder recorder;
  private final Path copyPath;
  private final boolean mustImport;
  private final IdentityHashMap<Slab, SlabBuffer> buffers = new IdentityHashMap<>();
  private final CopyQueue copies = new CopyQueue();
  private final ColumnChanges.Visitor copier =
      (slab, offset, bytes) -> copies.add(of(slab), offset, bytes);
  private final LatticeBuffers lattices;
  private ColumnChanges changes = new ColumnChanges();
  private Path path;
  private String reason = "It was asked for.";
  private boolean unsubmitted;

  /**
   * Chooses a path, or throws {@link RenderError#IMPORT_REFUSED} if it must import and cannot.
   *
   * @param alwaysStage whether to copy as for a discrete GPU, whatever the device
   */
  public SlabBuffers(
      Device device,
      PipelineLayout layout,
      Recorder recorder,
      Request request,
      boolean alwaysStage) {
    this.device = device;
    this.layout = layout;
    this.recorder = recorder;
    boolean shares = device.adapter().sharesMemory();
    copyPath = shares && !alwaysStage ? Path.MAPPED : Path.STAGED;
    mustImport = request == Request.IMPORT;
    path = copyPath;
    if (mustImport) {
      ImportTrial.run(device);
      path = Path.IMPORT;
    } else if (request == Request.EITHER && shares) {
      tryImport();
    } else if (request == Request.EITHER) {
      reason = "The device does not share the CPU's memory, and reads its own faster.";
    }
    lattices = new LatticeBuffers(device, layout, copies, path, copyPath, mustImport);
  }

  private void tryImport() {
    try {
      ImportTrial.run(device);
      path = Path.IMPORT;
      reason =
          "The device shares the CPU's memory, and in a trial it saw what the CPU wrote later.";
    } catch (GatunException e) {
      reason = "The device cannot read memory in place: " + ImportedBuffer.why(e) + ".";
    }
  }

  /** Returns why new slabs take their path, and why a lattice does not. */
  public synchronized String reason() {
    GatunException refusal = lattices.refusal();
    return refusal == null
        ? reason
        : reason + " It refused a lattice, which was copied: " + ImportedBuffer.why(refusal) + ".";
  }

  /** Returns the path that new slabs take. */
  public Path path() {
    return path;
  }

  /** Returns the bytes of columns that the last frame copied. */
  public long bytesCopied() {
    return copies.bytes();
  }

  /**
   * Gathers the layers' chunks and the lattices' planes, and copies what changed. The recorder must
   * be recording.
   */
  public synchronized void gather(
      List<LayerChunks> layers,
      List<? extends Query<?>> queries,
      List<LatticePlane> planes,
      World world) {
    if (unsubmitted) {
      // The last frame failed, perhaps with copies that never ran.
      changes = new ColumnChanges();
      lattices.close();
    }
    unsubmitted = true;
    copies.clear();
    for (int i = 0; i < layers.size(); i++) {
      layers.get(i).gather(queries.get(i));
    }
    changes.endRound();
    for (int i = 0; i < planes.size(); i++) {
      planes.get(i).gather(world, lattices);
    }
    lattices.endRound();
    copies.run(recorder);
    if (copyPath == Path.STAGED && copies.bytes() > 0) {
      recorder.barrier(
          VK_PIPELINE_STAGE_2_TRANSFER_BIT,
          VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT
              | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT
              | VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT);
    }
  }

  /** Notes that what {@link #gather} recorded will run. */
  public void submitted() {
    unsubmitted = false;
  }

  SlabBuffer of(Slab slab) {
    SlabBuffer buffer = buffers.get(slab);
    if (buffer == null) {
      buffer = create(slab);
      buffers.put(slab, buffer);
    }
    return buffer;
  }

  private SlabBuffer create(Slab slab) {
    String name = "slab " + slab.id();
    try {
      return new SlabBuffer(device, layout, name, slab.memory(), path);
    } catch (GatunException e) {
      if (mustImport || !e.code().equals(RenderError.IMPORT_REFUSED)) {
        throw e;
      }
      path = copyPath;
      reason =
          "The device passed the trial, but later refused an import: "
              + ImportedBuffer.why(e)
              + ".";
      return new SlabBuffer(device, layout, name, slab.memory(), path);
    }
  }

  void refresh(Chunk chunk, ComponentType<?> type, int[] fields) {
    changes.collect(chunk, type, fields, copier);
  }

  void refreshEntities(Chunk chunk) {
    changes.collectEntities(chunk, copier);
  }

  /**
   * Drops a slab that is about to be freed, once the GPU has finished with it. Any thread may call.
   */
  public synchronized void release(Slab slab) {
    SlabBuffer buffer = buffers.get(slab);
    if (buffer != null) {
      recorder.await();
      buffers.remove(slab);
      buffer.close();
    } else if (lattices.holds(slab)) {
      recorder.await();
      lattices.release(slab);
    }
  }

  @Override
  public synchronized void close() {
    buffers.values().forEach(SlabBuffer::close);
    buffers.clear();
    lattices.close();
  }
}
