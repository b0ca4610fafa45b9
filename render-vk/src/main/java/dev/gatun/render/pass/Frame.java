package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.column.LatticePlane;
import dev.gatun.render.column.LayerChunks;
import dev.gatun.render.column.LayerSpec.Kind;
import dev.gatun.render.error.RenderError;
import dev.gatun.render.pass.MeshDraws.Purpose;
import dev.gatun.render.texture.Textures;
import dev.gatun.render.view.Overlay;
import dev.gatun.render.view.View;
import dev.gatun.render.vk.BatchedTransfers;
import dev.gatun.render.vk.DescriptorSet;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.GpuBuffer;
import dev.gatun.render.vk.GpuImage;
import dev.gatun.render.vk.ImageUse;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.vk.PipelineLayout;
import dev.gatun.render.vk.Recorder;
import dev.gatun.render.vk.RenderPass;
import dev.gatun.render.vk.Sampler;
import dev.gatun.system.Time;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3fc;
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
  // Of tonemap.frag.
  private static final float NEUTRAL_KNEE = 0.76f;

  private final Owner owner = new Owner();
  private final Device device;
  private final AttachmentFormats formats;
  private final int shadowSize;
  private final BatchedTransfers transfers;
  private final PipelineLayout layout;
  private final DescriptorSet frameSet;
  private final AssetStore store;
  private final FrameUniforms uniforms;
  private final LightSet lights;
  private final AssetTable assets;
  private final BoundBuffer table;
  private final GeometryBuffer quads;
  private final Culling culling;
  private final MeshDraws meshes;
  private final BlendedDraws blended;
  private final LatticeDraws lattices;
  private final OutputDraws output;
  private final OverlayDraws overlays;
  private final GpuImage shadowMap;
  private final RenderPass shadowPass;
  private final List<LayerDraws> layers = new ArrayList<>();
  private final QueuePlan plan = new QueuePlan();
  private @Nullable Targets targets;

  /** Creates everything that does not depend on the picture's size. */
  public Frame(Device device, Quality quality) {
    this.device = device;
    formats = AttachmentFormats.of(device.adapter(), quality.samples);
    shadowSize = quality.shadowSize;
    try {
      transfers = owner.own(new BatchedTransfers(device));
      layout = owner.own(Bindings.layout(device));
      frameSet = owner.own(new DescriptorSet(layout, Bindings.FRAME_SET, "frame"));
      Textures textures = owner.own(new Textures(device, transfers));
      store = owner.own(new AssetStore(device, transfers, layout, textures));
      assets =
          owner.own(
              new AssetTable(
                  device,
                  store,
                  frameSet,
                  textures.sampler(Sampler.Spec.clamped(VK_FILTER_LINEAR, false))));
      uniforms = owner.own(new FrameUniforms(device, frameSet));
      lights = owner.own(new LightSet(device, transfers, layout, formats, uniforms));
      table =
          owner.own(
              new BoundBuffer(
                  device,
                  frameSet,
                  Bindings.TABLE,
                  "chunk table",
                  VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,
                  GpuBuffer.Memory.UPLOAD));
      quads =
          owner.own(
              new GeometryBuffer(device, transfers, "quads", VK_BUFFER_USAGE_INDEX_BUFFER_BIT));
      quads.append(MemorySegment.ofArray(MeshBuffers.quadIndices(MAX_CHUNK_ROWS)));
      culling = owner.own(new Culling(device, layout, frameSet, store, assets));
      meshes = owner.own(new MeshDraws(layout, formats, store, assets, culling));
      blended =
          owner.own(
              new BlendedDraws(device.adapter(), layout, formats, store.buffers, culling.lists));
      lattices = owner.own(new LatticeDraws(layout, formats));
      output = owner.own(new OutputDraws(device, quality.curve));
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
      shadowPass = new RenderPass(side, side).depth(map);
      transfers.commands().discard(map, ImageUse.SAMPLED);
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
  public AssetStore store() {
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
  public GpuImage draw(
      Recorder recorder, View view, Lighting lighting, Overlay overlay, Time time) {
    Targets images = sized(view);
    boolean shadowed = shadowSize > 0 && lighting.shadowLight >= 0;
    int features = lights.prepare(view, lighting);
    prepare(view, lighting, shadowed, false);
    culling.trails.advance(layers, time);
    cull(recorder);

    if (shadowed && plan.meshes > 0) {
      shadowPass.begin(recorder);
      meshes.record(recorder, Purpose.SHADOW, false, 0);
      shadowPass.end(recorder, ImageUse.SAMPLED);
      recorder.prepare(shadowMap, ImageUse.SAMPLED);
    }
    images.scene.clearTo(lighting.background, isPaper(view, lighting.background) ? 1 : 0);
    images.scene.begin(recorder);
    drawLayers(recorder, Purpose.OPAQUE, shadowed, features);
    images.scene.end(recorder, ImageUse.SAMPLED);
    output.prepare(recorder, images.hdr, lighting);
    images.output.pass().begin(recorder);
    output.record(recorder, !lattices.isEmpty() || !store.images.isEmpty());
    recorder.bind(VK_PIPELINE_BIND_POINT_GRAPHICS, frameSet);
    overlays.record(recorder, overlay);
    images.output.pass().end(recorder, ImageUse.SOURCE);
    return images.output.image();
  }

  /** Notes that what {@link #draw} recorded will run. */
  public void submitted() {
    culling.trails.submitted();
  }

  /**
   * Returns whether the background must escape the tone map as images do, or art that was painted
   * to match it would show its box. A dark one need not, and glows in front of it need the curve.
   */
  private boolean isPaper(View view, Vector3fc background) {
    return view.isOrthographic()
        && !store.images.isEmpty()
        && background.get(background.maxComponent()) > NEUTRAL_KNEE;
  }

  /** Records the pick ids of a rectangle inside the picture, and returns their image. */
  public GpuImage drawIds(
      Recorder recorder, View view, Lighting lighting, int x, int y, int width, int height) {
    Targets.ImagePass picking = sized(view).picking();
    prepare(view, lighting, false, true);
    cull(recorder);
    picking.pass().area(x, y, width, height);
    picking.pass().begin(recorder);
    drawLayers(recorder, Purpose.PICKING, false, 0);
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
    return culling.lists.visibleMeshes();
  }

  private Targets sized(View view) {
    if (targets == null || targets.width != view.width() || targets.height != view.height()) {
      closeTargets();
      targets = new Targets(device, formats, view.width(), view.height());
    }
    return targets;
  }

  /** Fills the buffers that the CPU writes, makes room in the others, and runs the uploads. */
  private void prepare(View view, Lighting lighting, boolean shadowed, boolean picking) {
    writeTable(view);
    plan.make(layers, store, assets, lattices.translucentCount() > 0, picking);
    uniforms.write(view, lighting, shadowed ? shadowSize : 0);
    culling.prepare(plan, view, lattices);
    transfers.flush();
  }

  private void cull(Recorder recorder) {
    if (plan.items() > 0) {
      culling.record(recorder, plan, layers);
    }
    recorder.bind(VK_PIPELINE_BIND_POINT_GRAPHICS, frameSet);
    lights.bind(recorder);
  }

  private void writeTable(View view) {
    long words = lattices.tableWords();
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
    table.reserve(words * Integer.BYTES);
    MemorySegment mapped = table.get().mapped();
    int word = lattices.writeTable(mapped, view);
    int nextId = 1;
    for (int i = 0; i < layers.size(); i++) {
      LayerChunks chunks = layers.get(i).chunks;
      word = chunks.write(mapped, word, nextId);
      nextId += chunks.rowCount();
    }
  }

  private void drawLayers(Recorder recorder, Purpose purpose, boolean shadowed, int features) {
    boolean picking = purpose == Purpose.PICKING;
    if (plan.meshes > 0) {
      meshes.record(recorder, purpose, shadowed, features);
    }
    drawParticles(recorder, /* glows= */ false, picking);
    lattices.drawOpaque(recorder, picking);
    if (!picking) {
      lights.drawBackground(recorder);
    }
    if (plan.blendsMeshes() && assets.blendsSolids) {
      blended.drawSolidDepth(recorder, plan.content, picking);
    }
    // The rest writes no depth, so it comes after everything that could hide it.
    if (!picking) {
      drawBlended(recorder, shadowed, features);
    } else if (plan.content != 0) {
      blended.drawIds(recorder, plan.content);
    }
    drawParticles(recorder, /* glows= */ true, picking);
  }

  /** Draws the translucent lattices, each after the blended items that lie behind it. */
  private void drawBlended(Recorder recorder, boolean shadowed, int features) {
    int planes = lattices.translucentCount();
    for (int i = 0; i <= planes; i++) {
      if (plan.content != 0 && (i < BlendedDraws.LAST_BAND || i == planes)) {
        blended.drawColors(
            recorder, plan.content, Math.min(i, BlendedDraws.LAST_BAND), shadowed, features);
      }
      if (i < planes) {
        lattices.drawTranslucent(recorder, i);
      }
    }
  }

  private void drawParticles(Recorder recorder, boolean glows, boolean picking) {
    for (int i = 0; i < layers.size(); i++) {
      LayerDraws layer = layers.get(i);
      if (layer.route == LayerDraws.Route.DIRECT && (layer.kind == Kind.GLOWS) == glows) {
        vkCmdBindIndexBuffer(recorder.handle(), quads.buffer().handle(), 0, VK_INDEX_TYPE_UINT32);
        layer.draw(recorder, table.get(), store, picking, !culling.lists.compact);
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
