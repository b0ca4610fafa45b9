package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.error.RenderError;
import dev.gatun.render.view.View;
import dev.gatun.render.vk.Adapter;
import dev.gatun.render.vk.DescriptorSet;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.GpuBuffer;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.vk.PipelineLayout;
import dev.gatun.render.vk.Recorder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.joml.Vector3d;

/**
 * Turns the entities of layers into items, and sorts those that can be seen into the opaque and the
 * blended queue, all on the GPU. See {@code queue.glsl}.
 */
final class Culling implements Owned {
  private static final int ITEM_BYTES = 64;
  private static final int KEY_BYTES = 16;
  private static final int UNIFORM_BYTES = 96;
  private static final long COMPUTE = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
  private static final long TRANSFER = VK_PIPELINE_STAGE_2_TRANSFER_BIT;

  private final Owner owner = new Owner();
  private final Adapter adapter;
  private final DescriptorSet frameSet;
  private final AssetStore store;
  private final AssetTable assets;
  private final BoundBuffer items;
  private final BoundBuffer keys;
  private final RadixSort sort;
  private final ByteBuffer uniforms;
  private final Vector3d axis = new Vector3d();
  final BoundBuffer instances;
  final DrawLists lists;
  final Trails trails;

  Culling(
      Device device,
      PipelineLayout layout,
      DescriptorSet frameSet,
      AssetStore store,
      AssetTable assets) {
    adapter = device.adapter();
    this.frameSet = frameSet;
    this.store = store;
    this.assets = assets;
    GpuBuffer.Memory local = GpuBuffer.Memory.DEVICE;
    try {
      items = owner.own(new BoundBuffer(device, frameSet, Bindings.ITEMS, "items", 0, local));
      keys = owner.own(new BoundBuffer(device, frameSet, Bindings.KEYS, "keys", 0, local));
      instances =
          owner.own(
              new BoundBuffer(
                  device,
                  frameSet,
                  Bindings.INSTANCES,
                  "instances",
                  VK_BUFFER_USAGE_VERTEX_BUFFER_BIT,
                  local));
      sort = owner.own(new RadixSort(device, layout, frameSet));
      lists = owner.own(new DrawLists(device, frameSet));
      trails = owner.own(new Trails(device, frameSet));
      GpuBuffer block =
          owner.own(
              new GpuBuffer(
                  device,
                  "queues",
                  UNIFORM_BYTES,
                  VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                  GpuBuffer.Memory.UPLOAD));
      uniforms = block.mapped().asByteBuffer().order(ByteOrder.nativeOrder());
      frameSet.write(Bindings.QUEUES, block.handle());
    } catch (RuntimeException e) {
      owner.close();
      throw e;
    }
  }

  /** Makes room for all entities to be visible, and writes the {@code Queues} block. */
  void prepare(QueuePlan plan, View view, LatticeDraws lattices) {
    long most = Math.min(adapter.limits().storageBytes(), Integer.MAX_VALUE * 2L) / ITEM_BYTES;
    if (plan.items() > most) {
      throw RenderError.RENDER_LIMIT.exception(
          "The frame has %s meshes and %s images, steps of trails and sorted sprites, and %s can hold %s in all. Draw some as points."
              .formatted(plan.meshes, plan.quads, adapter.name(), most));
    }
    items.reserve(plan.items() * ITEM_BYTES);
    keys.reserve(plan.items() * KEY_BYTES);
    instances.reserve(plan.meshes * ITEM_BYTES);
    sort.reserve((int) plan.items());
    lists.reserve(
        assets, (int) plan.meshes, plan.blendsMeshes() ? (int) plan.meshes : 0, (int) plan.quads);

    uniforms.clear();
    putAxis(view.rotation().transformPositiveX(axis));
    putAxis(view.rotation().transformPositiveY(axis));
    putAxis(view.rotation().transformPositiveZ(axis));
    uniforms.putInt(store.ids.mask());
    for (int section : assets.sections) {
      uniforms.putInt(section);
    }
    uniforms
        .putInt(meshBits())
        .putInt(plan.sortsByDepth ? 1 : 0)
        .putInt(view.hasWholePixels() ? 1 : 0)
        .putInt(lattices.planesWord())
        .putInt(lattices.translucentCount());
  }

  /** Drops what rounding left of a zero, so that things in one plane have the same depth. */
  private void putAxis(Vector3d direction) {
    direction.normalize();
    for (int i = 0; i < 3; i++) {
      uniforms.putFloat(Math.abs(direction.get(i)) < 1e-6 ? 0 : (float) direction.get(i));
    }
    uniforms.putFloat(0);
  }

  private int meshBits() {
    return bitsOf(store.meshes.size());
  }

  private static int bitsOf(int count) {
    return Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(count - 1));
  }

  void record(Recorder recorder, QueuePlan plan, List<LayerDraws> layers) {
    sort.clear(recorder);
    lists.clear(recorder);
    trails.clear(recorder, layers);
    recorder.barrier(TRANSFER | COMPUTE, COMPUTE);
    recorder.bind(VK_PIPELINE_BIND_POINT_COMPUTE, frameSet);
    for (int i = 0; i < layers.size(); i++) {
      if (layers.get(i).route == LayerDraws.Route.QUEUED) {
        layers.get(i).cull(recorder);
      }
    }
    if (plan.meshes > 0) {
      int digits = Math.ceilDiv(meshBits() + bitsOf(assets.batchLimit()), Byte.SIZE);
      sort.record(recorder, RadixSort.OPAQUE, 0, digits, lists.firstOpaque, lists.compact);
    }
    if (plan.content != 0) {
      int first = plan.sortsByY ? 0 : RadixSort.DIGITS / 2;
      sort.record(
          recorder,
          RadixSort.BLENDED,
          first,
          plan.sortsByDepth ? RadixSort.DIGITS : first + 1,
          lists.firstBlended,
          true);
    }
    recorder.barrier(
        COMPUTE,
        VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT
            | VK_PIPELINE_STAGE_2_VERTEX_INPUT_BIT
            | VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT
            | TRANSFER);
    lists.collect(recorder);
  }

  @Override
  public void close() {
    owner.close();
  }
}
