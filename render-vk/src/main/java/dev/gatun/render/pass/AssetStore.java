package dev.gatun.render.pass;

import dev.gatun.render.asset.Bounds;
import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Sheet;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.asset.Texture;
import dev.gatun.render.texture.Atlas;
import dev.gatun.render.texture.Textures;
import dev.gatun.render.vk.BatchedTransfers;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.vk.PipelineLayout;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.joml.Matrix3x2f;
import org.joml.Matrix4f;
import org.joml.Vector4fc;
import org.jspecify.annotations.Nullable;

/**
 * All meshes, surfaces and images, each in a slot, and the ids that stand for them. Adding one does
 * not wait for the GPU: the uploads run together before the next frame.
 */
public final class AssetStore implements Owned {
  /** An uploaded mesh. Points and lines keep their geometry until they have quads to blend with. */
  static final class StoredMesh {
    final Geometry.Topology topology;
    final int surface;
    final Bounds bounds;
    final MeshBuffers.Range range;
    MeshBuffers.Range blendedRange;
    @Nullable Geometry withoutQuads;

    StoredMesh(Geometry geometry, int surface, MeshBuffers.Range range) {
      topology = geometry.topology();
      this.surface = surface;
      bounds = geometry.bounds(new Matrix4f());
      this.range = range;
      blendedRange = range;
      withoutQuads = topology == Geometry.Topology.TRIANGLES ? null : geometry;
    }
  }

  /** An uploaded surface. One that blends has its maps in the atlas, and an opaque one in a set. */
  static final class StoredSurface {
    final Surface surface;
    final @Nullable GpuMaterial material;
    final Map<Surface.Channel, Long> regions = new EnumMap<>(Surface.Channel.class);

    /** Whether any entity can wear it, and not only the meshes that were uploaded with it. */
    boolean wearable;

    @Nullable GpuMaterial cutOut;
    long billboardRegion = Atlas.WHITE;
    int billboardSide;

    StoredSurface(Surface surface, @Nullable GpuMaterial material) {
      this.surface = surface;
      this.material = material;
    }

    boolean blends() {
      return surface.alpha() == Surface.Alpha.BLEND;
    }
  }

  /** An uploaded sheet, as the regions of its frames. */
  record StoredImage(List<Long> regions, float pixelsPerUnit) {}

  private static final int CHOSEN_BILLBOARDS_SIDE = 4096;
  private static final int LEAST_CHOSEN_SIDE = 512;

  private final Owner owner = new Owner();
  private final Function<Surface, GpuMaterial> materialFactory;
  private final Map<Surface, Integer> slotsOfSurfaces = new HashMap<>();
  final MeshBuffers buffers;
  final Atlas atlas;
  final IdTable ids = new IdTable();
  final List<StoredMesh> meshes = new ArrayList<>();
  final List<StoredSurface> surfaces = new ArrayList<>();
  final List<StoredImage> images = new ArrayList<>();

  /** Rises with each change. */
  int version;

  boolean hasSmoothImages;
  private int readyForBillboards = -1;

  AssetStore(Device device, BatchedTransfers transfers, PipelineLayout layout, Textures textures) {
    materialFactory = surface -> owner.own(new GpuMaterial(device, layout, textures, surface));
    try {
      buffers = owner.own(new MeshBuffers(device, transfers));
      atlas = owner.own(new Atlas(device, transfers));
      // Slot 0 stands for a mesh's own surface, and is white for a billboard.
      surfaces.add(upload(Surface.DEFAULT));
      name(AssetKind.MATERIAL, 0, 0);
    } catch (RuntimeException e) {
      owner.close();
      throw e;
    }
  }

  /** Uploads a mesh and returns its slot. */
  public int addMesh(Geometry geometry, Surface surface) {
    meshes.add(new StoredMesh(geometry, slotOf(surface), buffers.add(geometry)));
    version++;
    return meshes.size() - 1;
  }

  /** Uploads a surface that any mesh or billboard can wear, and returns its slot. */
  public int addMaterial(Surface surface) {
    int slot = slotOf(surface);
    surfaces.get(slot).wearable = true;
    version++;
    return slot;
  }

  /** Packs a sheet's frames into the atlas, and returns its slot. */
  public int addImage(Sheet sheet) {
    // The atlas may grow even if a later frame is refused.
    version++;
    List<Long> regions =
        sheet.frames().stream().map(frame -> atlas.add(frame, sheet.smooth())).toList();
    images.add(new StoredImage(regions, sheet.pixelsPerUnit()));
    hasSmoothImages |= sheet.smooth();
    return images.size() - 1;
  }

  /** Makes an id stand for what is in a slot. Several may stand for the same. */
  public void name(AssetKind kind, int id, int slot) {
    ids.put(kind, id, slot);
    version++;
  }

  private int slotOf(Surface surface) {
    return slotsOfSurfaces.computeIfAbsent(
        surface,
        _ -> {
          surfaces.add(upload(surface));
          return surfaces.size() - 1;
        });
  }

  private StoredSurface upload(Surface surface) {
    version++;
    if (surface.alpha() != Surface.Alpha.BLEND) {
      return new StoredSurface(surface, materialFactory.apply(surface));
    }
    var stored = new StoredSurface(surface, null);
    // In the order of the channels, so that the atlas is the same in every run.
    for (Surface.Channel channel : Surface.Channel.values()) {
      Texture texture = surface.textures().get(channel);
      if (texture != null) {
        Atlas.Encoding encoding =
            switch (channel) {
              case BASE_COLOR -> Atlas.Encoding.COLOR_WITH_ALPHA;
              case EMISSIVE -> Atlas.Encoding.COLOR;
              default -> Atlas.Encoding.LINEAR;
            };
        stored.regions.put(channel, atlas.add(texture, encoding, Sheet.MAX_SIDE));
      }
    }
    return stored;
  }

  /** Returns the surface that a material's id stands for, or the white one. */
  StoredSurface surfaceOf(int material) {
    return surfaces.get(ids.get(AssetKind.MATERIAL, material, 0));
  }

  /** Returns a surface as the billboards that need no sorting show it. */
  GpuMaterial cutOut(StoredSurface stored) {
    if (stored.cutOut == null) {
      Surface surface = stored.surface;
      Vector4fc color = surface.baseColor();
      Surface.Builder plain =
          Surface.builder()
              .alpha(Surface.Alpha.MASK)
              .cutoff(surface.cutoff())
              .baseColor(color.x(), color.y(), color.z(), color.w());
      Texture texture = surface.textures().get(Surface.Channel.BASE_COLOR);
      if (texture != null) {
        plain.texture(Surface.Channel.BASE_COLOR, forBillboards(texture));
      }
      stored.cutOut = materialFactory.apply(plain.build());
    }
    return stored.cutOut;
  }

  /** A picture that shows just once must not have its edges filtered with the opposite ones. */
  private static Texture forBillboards(Texture texture) {
    if (!texture.transform().equals(new Matrix3x2f(), 0)) {
      return texture;
    }
    return new Texture(
        texture.picture(),
        0,
        texture.transform(),
        Texture.Wrap.CLAMP,
        Texture.Wrap.CLAMP,
        texture.smooth(),
        texture.smoothWhenSmall(),
        texture.mipmaps());
  }

  /** Puts a surface's base colour into the atlas, for the sorted billboards of a layer. */
  void readyBillboard(StoredSurface stored) {
    readyBillboard(stored, Sheet.MAX_SIDE);
  }

  private void readyBillboard(StoredSurface stored, int side) {
    Texture texture = stored.surface.textures().get(Surface.Channel.BASE_COLOR);
    if (texture != null && side > stored.billboardSide) {
      version++;
      stored.billboardRegion =
          atlas.add(forBillboards(texture), Atlas.Encoding.COLOR_WITH_ALPHA, side);
      stored.billboardSide = side;
    }
  }

  /**
   * Readies every material, for billboards that choose their own. Most may be for meshes alone, so
   * the more there are, the smaller each is kept.
   */
  void readyAllBillboards() {
    if (readyForBillboards != version) {
      List<StoredSurface> pictured =
          surfaces.stream()
              .filter(
                  s -> s.wearable && s.surface.textures().containsKey(Surface.Channel.BASE_COLOR))
              .toList();
      int share = (int) (CHOSEN_BILLBOARDS_SIDE / Math.sqrt(pictured.size() + 1));
      pictured.forEach(stored ->
          readyBillboard(stored, Math.max(LEAST_CHOSEN_SIDE, Integer.highestOneBit(share))));
      readyForBillboards = version;
    }
  }

  /** Gives quads to the meshes of points and lines that can blend. */
  void readyBlendedMeshes() {
    boolean anyMay = surfaces.stream().anyMatch(stored -> stored.wearable && stored.blends());
    for (StoredMesh mesh : meshes) {
      if (mesh.withoutQuads != null && (anyMay || surfaces.get(mesh.surface).blends())) {
        mesh.blendedRange = buffers.addAsQuads(mesh.withoutQuads);
        mesh.withoutQuads = null;
      }
    }
  }

  @Override
  public void close() {
    owner.close();
  }
}
