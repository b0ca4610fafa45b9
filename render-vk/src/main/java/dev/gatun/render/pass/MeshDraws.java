package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.asset.Geometry.Topology;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.shader.Shader;
import dev.gatun.render.vk.Adapter;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.PipelineBuilder;
import dev.gatun.render.vk.PipelineBuilder.Blend;
import dev.gatun.render.vk.PipelineBuilder.Target;
import dev.gatun.render.vk.PipelineLayout;
import dev.gatun.render.vk.Recorder;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** Draws the bins that culling filled. The CPU never learns which of them are empty. */
final class MeshDraws implements Owned {
  /** What the meshes are drawn for. */
  enum Purpose {
    OPAQUE,
    BLENDED,
    SHADOW,
    PICKING
  }

  private static final int TEXTURED = 1;
  private static final int MASKED = 2;
  private static final int SHADOWED = 4;
  private static final int LINES = 8;
  private static final int POINTS = 16;

  private final Map<Purpose, PipelineVariants> pipelines = new EnumMap<>(Purpose.class);
  private final MeshStore store;
  private final Culling culling;
  private final int maxDraws;

  MeshDraws(
      Adapter adapter,
      PipelineLayout layout,
      AttachmentFormats formats,
      MeshStore store,
      Culling culling) {
    this.store = store;
    this.culling = culling;
    maxDraws = adapter.limits().drawCount();
    for (Purpose purpose : Purpose.values()) {
      Target target =
          switch (purpose) {
            case OPAQUE -> formats.scene();
            case BLENDED -> formats.blended();
            case SHADOW -> AttachmentFormats.shadow();
            case PICKING -> formats.picking();
          };
      pipelines.put(
          purpose,
          new PipelineVariants(
              2 * POINTS, variant -> describe(purpose, variant).build(layout, target)));
    }
  }

  void record(Recorder recorder, Purpose purpose, boolean shadowed) {
    store.bind(recorder);
    recorder.bindVertices(1, culling.instances.get());
    int meshes = store.meshCount();
    long row = Culling.FIRST_BIN;
    for (int mirrored = 0; mirrored < 2; mirrored++) {
      vkCmdSetFrontFace(
          recorder.handle(),
          mirrored == 0 ? VK_FRONT_FACE_COUNTER_CLOCKWISE : VK_FRONT_FACE_CLOCKWISE);
      for (int id = 0; id < store.materialCount(); id++, row += (long) meshes * Culling.BIN_BYTES) {
        for (int first = 0, end; first < meshes; first = end) {
          end = endOfRun(id, first);
          if (bind(recorder, purpose, shadowed, store.material(id, first), store.topology(first))) {
            vkCmdDrawIndexedIndirect(
                recorder.handle(),
                culling.bins.get().handle(),
                row + (long) first * Culling.BIN_BYTES,
                end - first,
                Culling.BIN_BYTES);
          }
        }
      }
    }
    vkCmdSetCullMode(recorder.handle(), VK_CULL_MODE_NONE);
  }

  /** Returns the first mesh that cannot share a multi-draw with {@code first}. */
  private int endOfRun(int material, int first) {
    int end = first + 1;
    while (end < store.meshCount()
        && end - first < maxDraws
        && store.topology(end) == store.topology(first)
        && store.material(material, end).equals(store.material(material, first))) {
      end++;
    }
    return end;
  }

  /** Sets the state for a material, unless it has no part in this pass. */
  private boolean bind(
      Recorder recorder,
      Purpose purpose,
      boolean shadowed,
      GpuMaterial material,
      Topology topology) {
    Surface surface = material.surface;
    boolean blends = surface.alpha() == Surface.Alpha.BLEND;
    boolean wanted =
        switch (purpose) {
          case OPAQUE -> !blends;
          case BLENDED -> blends;
          case SHADOW -> !blends && topology == Topology.TRIANGLES;
          case PICKING -> true;
        };
    if (!wanted) {
      return false;
    }
    boolean masked = surface.alpha() == Surface.Alpha.MASK;
    boolean lit = purpose == Purpose.OPAQUE || purpose == Purpose.BLENDED;
    int variant =
        (!surface.textures().isEmpty() && (lit || masked) ? TEXTURED : 0)
            | (masked ? MASKED : 0)
            | (lit && shadowed ? SHADOWED : 0)
            | (topology == Topology.LINES ? LINES : topology == Topology.POINTS ? POINTS : 0);
    recorder.bind(Objects.requireNonNull(pipelines.get(purpose)).get(variant));
    recorder.bind(VK_PIPELINE_BIND_POINT_GRAPHICS, material.set);
    boolean bothSides = surface.doubleSided() || purpose == Purpose.SHADOW;
    vkCmdSetCullMode(recorder.handle(), bothSides ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT);
    return true;
  }

  private static PipelineBuilder describe(Purpose purpose, int variant) {
    Shader fragment =
        switch (purpose) {
          case OPAQUE -> Shader.OPAQUE_FRAG;
          case BLENDED -> Shader.BLENDED_FRAG;
          case SHADOW -> Shader.SHADOW_FRAG;
          case PICKING -> Shader.PICK_FRAG;
        };
    int vec3 = VK_FORMAT_R32G32B32_SFLOAT;
    int vec4 = VK_FORMAT_R32G32B32A32_SFLOAT;
    boolean triangles = (variant & (LINES | POINTS)) == 0;
    return new PipelineBuilder("meshes " + purpose, Shader.MESH_VERT.code(), fragment.code())
            .constants(
                purpose == Purpose.SHADOW ? 1 : 0,
                Integer.signum(variant & TEXTURED),
                Integer.signum(variant & MASKED),
                triangles ? 1 : 0,
                Integer.signum(variant & SHADOWED))
            .topology(
                triangles
                    ? VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST
                    : (variant & LINES) != 0
                        ? VK_PRIMITIVE_TOPOLOGY_LINE_LIST
                        : VK_PRIMITIVE_TOPOLOGY_POINT_LIST)
            .blend(purpose == Purpose.BLENDED ? Blend.ADD : Blend.REPLACE)
            .stream(VK_VERTEX_INPUT_RATE_VERTEX, vec3, vec3, vec4, vec4, vec4)
            .stream(VK_VERTEX_INPUT_RATE_INSTANCE, vec4, vec4, vec4, VK_FORMAT_R32G32B32A32_UINT);
  }

  @Override
  public void close() {
    pipelines.values().forEach(PipelineVariants::close);
  }
}
