package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.asset.Geometry.Topology;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.shader.Shader;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.PipelineBuilder;
import dev.gatun.render.vk.PipelineBuilder.Target;
import dev.gatun.render.vk.PipelineLayout;
import dev.gatun.render.vk.Recorder;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** Draws the opaque queue, with one command for each batch. */
final class MeshDraws implements Owned {
  /** What the meshes are drawn for. */
  enum Purpose {
    OPAQUE,
    SHADOW,
    PICKING
  }

  private static final int TEXTURED = 1;
  private static final int MASKED = 2;
  private static final int SHADOWED = 4;
  private static final int LINES = 8;
  private static final int POINTS = 16;
  private static final int DETAILED = 32;
  private static final int LIGHTING = 64;

  private final Map<Purpose, PipelineVariants> pipelines = new EnumMap<>(Purpose.class);
  private final AssetStore store;
  private final Culling culling;
  private final AssetTable assets;

  MeshDraws(
      PipelineLayout layout,
      AttachmentFormats formats,
      AssetStore store,
      AssetTable assets,
      Culling culling) {
    this.store = store;
    this.culling = culling;
    this.assets = assets;
    for (Purpose purpose : Purpose.values()) {
      Target target =
          switch (purpose) {
            case OPAQUE -> formats.scene();
            case SHADOW -> AttachmentFormats.shadow();
            case PICKING -> formats.picking();
          };
      pipelines.put(
          purpose,
          new PipelineVariants(
              LIGHTING * LightSet.VARIANTS,
              variant -> describe(purpose, variant).build(layout, target)));
    }
  }

  void record(Recorder recorder, Purpose purpose, boolean shadowed, int lighting) {
    store.buffers.bind(recorder);
    recorder.bindVertices(1, culling.instances.get());
    AssetTable.Batch bound = null;
    for (int i = 0, room = 0; i < assets.batches.size(); i++) {
      AssetTable.Batch batch = assets.batches.get(i);
      if (culling.lists.mayBeUsed(batch)
          && (purpose != Purpose.SHADOW || batch.topology() == Topology.TRIANGLES)) {
        vkCmdSetFrontFace(
            recorder.handle(),
            batch.mirrored() ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
        // The two windings of a surface follow one another.
        if (bound == null || bound.index() / 2 != batch.index() / 2) {
          bind(recorder, purpose, shadowed, lighting, batch.material(), batch.topology());
          bound = batch;
        }
        culling.lists.drawOpaque(recorder, batch, room);
      }
      room += batch.capacity();
    }
    vkCmdSetCullMode(recorder.handle(), VK_CULL_MODE_NONE);
    vkCmdSetFrontFace(recorder.handle(), VK_FRONT_FACE_COUNTER_CLOCKWISE);
  }

  private void bind(
      Recorder recorder,
      Purpose purpose,
      boolean shadowed,
      int lighting,
      GpuMaterial material,
      Topology topology) {
    Surface surface = material.surface;
    boolean masked = surface.alpha() == Surface.Alpha.MASK;
    boolean lit = purpose == Purpose.OPAQUE;
    int colorMaps = surface.textures().containsKey(Surface.Channel.BASE_COLOR) ? 1 : 0;
    int variant =
        (colorMaps > 0 && (lit || masked) ? TEXTURED : 0)
            | (surface.textures().size() > colorMaps && lit ? DETAILED : 0)
            | (masked ? MASKED : 0)
            | (lit && shadowed ? SHADOWED : 0)
            | (lit ? lighting * LIGHTING : 0)
            | (topology == Topology.LINES ? LINES : topology == Topology.POINTS ? POINTS : 0);
    recorder.bind(Objects.requireNonNull(pipelines.get(purpose)).get(variant));
    recorder.bind(VK_PIPELINE_BIND_POINT_GRAPHICS, material.set);
    boolean bothSides = surface.doubleSided() || purpose == Purpose.SHADOW;
    vkCmdSetCullMode(recorder.handle(), bothSides ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT);
  }

  private static PipelineBuilder describe(Purpose purpose, int variant) {
    Shader fragment =
        switch (purpose) {
          case OPAQUE -> Shader.OPAQUE_FRAG;
          case SHADOW -> Shader.SHADOW_FRAG;
          case PICKING -> Shader.PICK_FRAG;
        };
    int vec4 = VK_FORMAT_R32G32B32A32_SFLOAT;
    boolean triangles = (variant & (LINES | POINTS)) == 0;
    return MeshBuffers.withVertices(
        new PipelineBuilder("meshes " + purpose, Shader.MESH_VERT.code(), fragment.code()))
        .constants(
            purpose == Purpose.SHADOW ? 1 : 0,
            Integer.signum(variant & TEXTURED),
            Integer.signum(variant & MASKED),
            triangles ? 1 : 0,
            Integer.signum(variant & SHADOWED),
            variant / LIGHTING,
            Integer.signum(variant & DETAILED))
        .topology(
            triangles
                ? VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST
                : (variant & LINES) != 0
                    ? VK_PRIMITIVE_TOPOLOGY_LINE_LIST
                    : VK_PRIMITIVE_TOPOLOGY_POINT_LIST)
        .stream(VK_VERTEX_INPUT_RATE_INSTANCE, vec4, vec4, vec4, VK_FORMAT_R32G32B32A32_UINT);
  }

  @Override
  public void close() {
    pipelines.values().forEach(PipelineVariants::close);
  }
}
