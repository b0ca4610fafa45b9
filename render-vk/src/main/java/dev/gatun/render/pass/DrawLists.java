package dev.gatun.render.pass;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.vk.Adapter;
import dev.gatun.render.vk.DescriptorSet;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.GpuBuffer;
import dev.gatun.render.vk.GrowingBuffer;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.vk.Recorder;
import org.lwjgl.vulkan.VkDrawIndexedIndirectCommand;

/**
 * The indirect draws that {@code draws.comp} makes: one for each pair of a mesh and a batch that is
 * in use, and one for each run of like items in the blended queue.
 *
 * <p>A draw cannot choose its textures, so each batch needs a command. While there are few, each
 * has room of its own and the GPU supplies the count. Otherwise the draws lie back to back, and the
 * CPU waits for culling to learn which batches are in use.
 */
final class DrawLists implements Owned {
  private static final int MOST_BLIND_BATCHES = 256;
  private static final int MOST_BLIND_DRAWS = 1 << 16;
  private static final int DRAW_BYTES = VkDrawIndexedIndirectCommand.SIZEOF;
  private static final int DRAW_WORDS = DRAW_BYTES / Integer.BYTES;
  private static final int VISIBLE_MESHES = 0;
  private static final int BLENDED_DRAWS = 1;
  private static final int BATCHES = 2;

  private final Owner owner = new Owner();
  private final Adapter.Limits limits;
  private final BoundBuffer draws;
  private final GrowingBuffer readback;
  private int blendedCapacity;

  /** Whether the CPU reads the counts before it records the draws. */
  boolean compact;

  /** The words at which each queue's draws start. */
  int firstOpaque;

  int firstBlended;

  DrawLists(Device device, DescriptorSet frameSet) {
    limits = device.adapter().limits();
    int written = VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    int usage = written | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
    draws =
        owner.own(
            new BoundBuffer(
                device, frameSet, Bindings.DRAWS, "draws", usage, GpuBuffer.Memory.DEVICE));
    readback =
        owner.own(new GrowingBuffer(device, "counts of draws", written, GpuBuffer.Memory.READBACK));
  }

  /** Makes room for some meshes, of which some may blend, and some quads. */
  void reserve(AssetTable assets, int meshes, int blendedMeshes, int quads) {
    // Each mesh can make a run, and cut a run of quads in two.
    int pieces = Math.ceilDiv(blendedMeshes + quads, MeshBuffers.QUADS_A_DRAW);
    blendedCapacity = Math.min(blendedMeshes + quads, 2 * blendedMeshes + pieces);
    compact =
        Math.max(blendedCapacity, MOST_BLIND_DRAWS) > limits.countedDraws()
            || (meshes > 0
                && (assets.batches.size() > MOST_BLIND_BATCHES
                    || assets.capacity > MOST_BLIND_DRAWS));
    firstOpaque = BATCHES + (meshes > 0 ? 2 * assets.batchLimit() : 0);
    long opaqueCapacity =
        meshes == 0 ? 0 : compact ? Math.min(meshes, assets.capacity) : assets.capacity;
    firstBlended = Math.toIntExact(firstOpaque + DRAW_WORDS * opaqueCapacity);
    draws.reserve((long) firstBlended * Integer.BYTES + (long) blendedCapacity * DRAW_BYTES);
    readback.reserve((long) firstOpaque * Integer.BYTES);
    readback.get().mapped().setAtIndex(JAVA_INT, VISIBLE_MESHES, 0);
  }

  /** Clears the counts, with a transfer. */
  void clear(Recorder recorder) {
    vkCmdFillBuffer(
        recorder.handle(), draws.get().handle(), 0, (long) firstOpaque * Integer.BYTES, 0);
  }

  /** Has the counts copied to the CPU, and waits for them if the draws need that. */
  void collect(Recorder recorder) {
    recorder.copy(
        draws.get(),
        0,
        readback.get(),
        0,
        (long) (compact ? firstOpaque : BATCHES) * Integer.BYTES);
    recorder.barrier(VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_PIPELINE_STAGE_2_HOST_BIT);
    if (compact) {
      recorder.submit();
      recorder.begin();
    }
  }

  /** Returns how many meshes survived; the frame must have finished. */
  int visibleMeshes() {
    return count(VISIBLE_MESHES);
  }

  boolean mayBeUsed(AssetTable.Batch batch) {
    return !compact || count(BATCHES + 2 * batch.index() + 1) > 0;
  }

  /** Draws a batch, whose own room starts at the draw {@code room}. */
  void drawOpaque(Recorder recorder, AssetTable.Batch batch, int room) {
    int entry = BATCHES + 2 * batch.index();
    draw(
        recorder,
        firstOpaque + DRAW_WORDS * (compact ? count(entry) : room),
        entry + 1,
        batch.capacity());
  }

  void drawBlended(Recorder recorder) {
    draw(recorder, firstBlended, BLENDED_DRAWS, blendedCapacity);
  }

  private void draw(Recorder recorder, long firstWord, int countWord, int capacity) {
    long buffer = draws.get().handle();
    long offset = firstWord * Integer.BYTES;
    if (!compact) {
      vkCmdDrawIndexedIndirectCount(
          recorder.handle(),
          buffer,
          offset,
          buffer,
          (long) countWord * Integer.BYTES,
          capacity,
          DRAW_BYTES);
      return;
    }
    int count = count(countWord);
    for (long done = 0; done < count; done += limits.drawCount()) {
      vkCmdDrawIndexedIndirect(
          recorder.handle(),
          buffer,
          offset + done * DRAW_BYTES,
          (int) Math.min(count - done, limits.drawCount()),
          DRAW_BYTES);
    }
  }

  private int count(int word) {
    return readback.get().mapped().getAtIndex(JAVA_INT, word);
  }

  @Override
  public void close() {
    owner.close();
  }
}
