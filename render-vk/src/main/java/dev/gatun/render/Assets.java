package dev.gatun.render;

import dev.gatun.component.Prefab;
import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Model;
import dev.gatun.render.asset.Sheet;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.component.Hidden;
import dev.gatun.render.component.Image;
import dev.gatun.render.component.Material;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.pass.AssetKind;
import dev.gatun.render.pass.MeshStore;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Rotation;
import dev.gatun.spatial.Scale;
import dev.gatun.spatial.Transforms;
import dev.gatun.spatial.WorldTransform;
import dev.gatun.world.World;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Uploads meshes, materials and models. They stay until the renderer closes, and get their ids in
 * the order of upload. Each method waits for the GPU, and needs the renderer's thread.
 */
public final class Assets {
  private final World world;
  private final Supplier<MeshStore> stores;
  private final Map<Model.Part, Mesh> parts = new HashMap<>();
  private int meshCount;
  private int materialCount = 1;
  private int imageCount;

  Assets(World world, Supplier<MeshStore> stores) {
    this.world = world;
    this.stores = stores;
  }

  /** Uploads a mesh with a white, matte surface. */
  public Mesh mesh(Geometry geometry) {
    return mesh(geometry, Surface.DEFAULT);
  }

  /** Uploads a mesh with a surface of its own. */
  public Mesh mesh(Geometry geometry, Surface surface) {
    MeshStore store = stores.get();
    store.name(AssetKind.MESH, meshCount, store.addMesh(geometry, surface));
    return new Mesh(meshCount++);
  }

  /** Uploads a surface that any mesh can wear in place of its own. */
  public Material material(Surface surface) {
    MeshStore store = stores.get();
    store.name(AssetKind.MATERIAL, materialCount, store.addMaterial(surface));
    return new Material(materialCount++);
  }

  /** Uploads the frames of a 2D image, and returns the first. */
  public Image image(Sheet sheet) {
    MeshStore store = stores.get();
    store.name(AssetKind.IMAGE, imageCount, store.addImage(sheet));
    return new Image(imageCount++, 0);
  }

  /**
   * Uploads a model and returns the root of its prefab, which has a position, rotation and scale.
   * Each node that leads to a part is a descendant, so an instance is in place only once {@link
   * Transforms} has run.
   */
  public long prefab(Model model) {
    // Uploading can fail, so it comes before the world changes.
    for (Model.Node node : model.nodes()) {
      node.parts().forEach(this::meshOf);
    }
    long root =
        world.spawn(
            new Prefab(),
            new Hidden(),
            new Position(0, 0, 0),
            Rotation.none(),
            Scale.one(),
            WorldTransform.identity());
    long[] entities = new long[model.nodes().size()];
    BitSet shown = shownNodes(model);
    for (int i = shown.nextSetBit(0); i >= 0; i = shown.nextSetBit(i + 1)) {
      Model.Node node = model.nodes().get(i);
      List<Model.Part> drawn = node.parts();
      entities[i] =
          child(
              node.parent() < 0 ? root : entities[node.parent()],
              drawn.isEmpty() ? new Hidden() : meshOf(drawn.getFirst()),
              Position.of(node.position()),
              Rotation.of(node.rotation()),
              Scale.of(node.scale()));
      for (int part = 1; part < drawn.size(); part++) {
        child(
            entities[i],
            meshOf(drawn.get(part)),
            new Position(0, 0, 0),
            Rotation.none(),
            Scale.one());
      }
    }
    return root;
  }

  /** Leaves out branches with nothing to draw, such as a skeleton's. */
  private static BitSet shownNodes(Model model) {
    BitSet shown = new BitSet();
    for (int i = model.nodes().size() - 1; i >= 0; i--) {
      Model.Node node = model.nodes().get(i);
      shown.set(i, shown.get(i) || !node.parts().isEmpty());
      if (shown.get(i) && node.parent() >= 0) {
        shown.set(node.parent());
      }
    }
    return shown;
  }

  private long child(long parent, Record look, Position position, Rotation rotation, Scale scale) {
    long child =
        world.spawn(new Prefab(), look, position, rotation, scale, WorldTransform.identity());
    world.hierarchy().setParent(child, parent);
    return child;
  }

  private Mesh meshOf(Model.Part part) {
    return parts.computeIfAbsent(part, _ -> mesh(part.geometry(), part.surface()));
  }
}
