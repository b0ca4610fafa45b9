package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.asset.Surface;
import dev.gatun.render.column.LatticePlane;
import dev.gatun.render.column.LayerChunks;
import dev.gatun.render.column.LayerSpec.Kind;
import dev.gatun.render.error.RenderError;
import dev.gatun.render.pass.MeshDraws.Purpose;
import dev.gatun.render.view.Overlay;
import dev.gatun.render.view.View;
import dev.gatun.render.vk.BlockingTransfers;
import dev.gatun.render.vk.DescriptorSet;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.GpuBuffer;
import dev.gatun.render.vk.GpuImage;
import dev.gatun.render.vk.GrowingBuffer;
import dev.gatun.render.vk.ImageUse;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.vk.PipelineLayout;
import dev.gatun.render.vk.Recorder;
import dev.gatun.render.vk.RenderPass;
import dev.gatun.render.vk.Sampler;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Records a frame's passes in order. Every method needs the last frame to have finished. */
public final class Frame implements Owned {
  /**
   * Choices that are fixed for a renderer's life.
   *
   * @param shadowSize the side of the shadow map, or 0 for no shadows
   * @param curve the constant of {@code tonemap.frag}
   */
  public record Quality(int samples, int shadowSize, int curve) {}

  private static final int MAX_CHUNK_ROWS = 32_768;
  private static final int[] QUAD = {0, 1, 2, 2, 1, 3};

  private final Owner owner = new Owner();
  private final Device device;
  private final AttachmentFormats formats;
  private final int shadowSize;
  private final BlockingTransfers transfers;
  private final PipelineLayout layout;
  private final DescriptorSet frameSet;
  private final Sampler nearest;
  private final MeshStore store;
  private final FrameUniforms uniforms;
  private final GrowingBuffer table;
  private final GeometryBuffer quads;
  private final Culling culling;
  private final MeshDraws meshes;
  private final LatticeDraws lattices;
  private final OutputDraws output;
  private final OverlayDraws overlays;
  private final GpuImage shadowMap;
  private final RenderPass shadowPass;
  private final List<LayerDraws> layers = new ArrayList<>();
  private @Nullable Targets targets;
  private int meshRows;

  /** Creates everything that does not depend on the picture's size. */
  public Frame(Device device, Quality quality) {
    this.device = device;
    formats = AttachmentFormats.of(device.adapter(), quality.samples);
    shadowSize = quality.shadowSize;
    try {
      transfers = owner.own(new BlockingTransfers(device));
      layout = owner.own(Bindings.layout(device));
      frameSet = owner.own(new DescriptorSet(layout, Bindings.FRAME_SET, "frame"));
      Textures textures = owner.own(new Textures(device, transfers));
      nearest = textures.sampler(Sampler.Spec.clamped(VK_FILTER_NEAREST, false));
      store = owner.own(new MeshStore(device, transfers, layout, textures));
      store.addMaterial(Surface.DEFAULT);
      uniforms = owner.own(new FrameUniforms(device, frameSet));
      table =
          owner.own(
              new GrowingBuffer(
                  device,
                  "chunk table",
                  VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,
                  GpuBuffer.Memory.UPLOAD));
      frameSet.write(Bindings.TABLE, table.get().handle());
      quads =
          owner.own(
              new GeometryBuffer(device, transfers, "quads", VK_BUFFER_USAGE_INDEX_BUFFER_BIT));
      quads.append(
          MemorySegment.ofArray(
              IntStream.range(0, 6 * MAX_CHUNK_ROWS).map(i -> i / 6 * 4 + QUAD[i % 6]).toArray()));
      culling = owner.own(new Culling(device, layout, frameSet));
      meshes = owner.own(new MeshDraws(device.adapter(), layout, formats, store, culling));
      lattices = owner.own(new LatticeDraws(layout, formats));
      output = owner.own(new OutputDraws(layout, quality.curve));
      overlays = owner.own(new OverlayDraws(device, layout));

      int side = Math.max(1, shadowSize);
      int usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
      GpuImage map =
          owner.own(
              new GpuImage(
                  device,
                  "shadow map",
                  new GpuImage.Spec(side, side, AttachmentFormats.SHADOW, usage, 1, 1)));
      shadowMap = map;
      shadowPass = new RenderPass(side, side).depth(map, false);
      transfers.run(commands -> commands.discard(map, ImageUse.SAMPLED));
      frameSet.write(
          Bindings.SHADOW_MAP, map, textures.sampler(Sampler.Spec.clamped(VK_FILTER_LINEAR, true)));
    } catch (RuntimeException e) {
      owner.close();
      throw e;
    }
  }

  /** Returns the layout, whose set 1 is a slab. */
  public PipelineLayout layout() {
    return layout;
  }

  /** Returns the meshes and materials. */
  public MeshStore store() {
    return store;
  }

  /** Replaces the layers. */
  public void layers(List<LayerChunks> all) {
    layers.forEach(LayerDraws::close);
    layers.clear();
    all.forEach(chunks -> layers.add(new LayerDraws(layout, formats, chunks)));
  }

  /** Replaces the planes of lattices. */
  public void lattices(List<LatticePlane> planes) {
    lattices.set(planes);
  }

  /** Records a whole picture of the chunks that the layers have gathered, and returns its image. */
  public GpuImage draw(Recorder recorder, View view, Lighting lighting, Overlay overlay) {
    Targets images = sized(view);
    boolean shadowed = shadowSize > 0 && lighting.shadowLight >= 0;
    RenderPass blendedPass = store.blends() ? images.blended() : null;
    cull(recorder, view, lighting, shadowed);
    if (shadowed && meshRows > 0) {
      shadowPass.begin(recorder);
      meshes.record(recorder, Purpose.SHADOW, false);
      shadowPass.end(recorder, ImageUse.SAMPLED);
      recorder.prepare(shadowMap, ImageUse.SAMPLED);
    }
    images.scene.clearTo(lighting.background.x, lighting.background.y, lighting.background.z);
    images.scene.begin(recorder);
    drawLayers(recorder, view, Purpose.OPAQUE, shadowed);
    images.scene.end(recorder, ImageUse.SAMPLED);
    if (blendedPass != null) {
      blendedPass.begin(recorder);
      if (meshRows > 0) {
        meshes.record(recorder, Purpose.BLENDED, shadowed);
      }
      blendedPass.end(recorder, ImageUse.SAMPLED);
    }
    images.output.pass().begin(recorder);
    output.record(recorder, blendedPass != null);
    overlays.record(recorder, overlay);
    images.output.pass().end(recorder, ImageUse.SOURCE);
    return images.output.image();
  }

  /** Records the pick ids of a rectangle inside the picture, and returns their image. */
  public GpuImage drawIds(
      Recorder recorder, View view, Lighting lighting, int x, int y, int width, int height) {
    Targets.ImagePass picking = sized(view).picking();
    cull(recorder, view, lighting, false);
    picking.pass().area(x, y, width, height);
    picking.pass().begin(recorder);
    drawLayers(recorder, view, Purpose.PICKING, false);
    picking.pass().end(recorder, ImageUse.SOURCE);
    return picking.image();
  }

  /** Returns the image of the last picture, unless its size has changed since. */
  public @Nullable GpuImage lastPicture() {
    return targets != null && targets.output.image().isUsedAs(ImageUse.SOURCE)
        ? targets.output.image()
        : null;
  }

  /** Reads a rectangle of an image that this class returned. */
  public byte[] download(GpuImage image, int x, int y, int width, int height) {
    return transfers.download(image, x, y, width, height);
  }

  /** Returns how many meshes the last culling kept. */
  public int visibleMeshes() {
    return culling.visible();
  }

  private Targets sized(View view) {
    if (targets == null || targets.width != view.width() || targets.height != view.height()) {
      closeTargets();
      targets = new Targets(device, formats, frameSet, nearest, view.width(), view.height());
    }
    return targets;
  }

  private void cull(Recorder recorder, View view, Lighting lighting, boolean shadowed) {
    writeTable();
    culling.reserve(store, meshRows);
    uniforms.write(view, lighting, shadowed ? shadowSize : 0, store, meshRows);
    if (meshRows > 0) {
      culling.record(recorder, store, layers);
    }
    recorder.bind(VK_PIPELINE_BIND_POINT_GRAPHICS, frameSet);
  }

  private void writeTable() {
    long words = store.tableWords() + lattices.tableWords();
    for (int i = 0; i < layers.size(); i++) {
      LayerChunks chunks = layers.get(i).chunks;
      words += (long) chunks.chunkCount() * chunks.chunkWords();
    }
    long limit = device.adapter().limits().storageBytes();
    if (words * Integer.BYTES > limit) {
      throw RenderError.RENDER_LIMIT.exception(
          "The table of chunks needs %s bytes, and the device allows %s. Let shaders read fewer fields."
              .formatted(words * Integer.BYTES, limit));
    }
    if (table.reserve(words * Integer.BYTES)) {
      frameSet.write(Bindings.TABLE, table.get().handle());
    }
    MemorySegment mapped = table.get().mapped();
    store.writeTable(mapped);
    meshRows = 0;
    int word = lattices.writeTable(mapped, store.tableWords());
    int nextId = 1;
    for (int i = 0; i < layers.size(); i++) {
      LayerDraws layer = layers.get(i);
      word = layer.chunks.write(mapped, word, nextId);
      nextId += layer.chunks.rowCount();
      meshRows += layer.kind == Kind.MESHES ? layer.chunks.rowCount() : 0;
    }
  }

  private void drawLayers(Recorder recorder, View view, Purpose purpose, boolean shadowed) {
    boolean picking = purpose == Purpose.PICKING;
    if (meshRows > 0) {
      meshes.record(recorder, purpose, shadowed);
    }
    vkCmdBindIndexBuffer(recorder.handle(), quads.buffer().handle(), 0, VK_INDEX_TYPE_UINT32);
    drawParticles(recorder, /* glows= */ false, picking);
    lattices.drawOpaque(recorder, picking);
    // The rest writes no depth, so it comes after everything that could hide it.
    if (!picking) {
      lattices.drawTranslucent(recorder, view);
    }
    drawParticles(recorder, /* glows= */ true, picking);
  }

  private void drawParticles(Recorder recorder, boolean glows, boolean picking) {
    for (int i = 0; i < layers.size(); i++) {
      LayerDraws layer = layers.get(i);
      if (layer.kind != Kind.MESHES
          && (layer.kind == Kind.GLOWS) == glows
          && layer.chunks.chunkCount() > 0) {
        layer.draw(recorder, table.get(), store, picking);
      }
    }
  }

  private void closeTargets() {
    if (targets != null) {
      targets.close();
      targets = null;
    }
  }

  @Override
  public void close() {
    layers(List.of());
    closeTargets();
    owner.close();
  }
}
