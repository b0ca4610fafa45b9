package dev.gatun.render;

import dev.gatun.error.GatunException;
import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Model;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Shapes;
import dev.gatun.render.asset.Sheet;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.component.Image;
import dev.gatun.render.component.Material;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.key.AssetName;
import dev.gatun.render.key.Digest;
import dev.gatun.render.pass.AssetKind;
import dev.gatun.render.pass.AssetStore;
import dev.gatun.spatial.Transforms;
import dev.gatun.world.World;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/**
 * Uploads meshes, materials, images and models, which stay until the renderer closes.
 *
 * {@snippet :
 * Mesh tree = assets.mesh("tree", Shapes.cone());
 * world.spawn(new Position(0, 0, 0), tree);
 * }
 *
 * <p>What a call returns holds a <i>key</i>, which comes from the asset's name, or from its content
 * if it has none. A save therefore shows the same assets in a later version of the program,
 * whatever the order of uploads. Name what may be redrawn: its key then outlasts its content. Each
 * kind of asset has names of its own, and one name for other content is refused with a {@link
 * GatunException}. Equal content is uploaded once.
 *
 * <p>Each method needs the renderer's thread. Those for prefabs, and {@link #missing}, also use the
 * world.
 */
public final class Assets {
  private final Supplier<AssetStore> store;
  private final AssetIds meshes;
  private final AssetIds materials;
  private final AssetIds images;
  private final ModelPrefabs models;
  final MissingAssets missing;

  /** Takes what returns the store, or throws if the renderer may not be used. */
  Assets(World world, Supplier<AssetStore> store) {
    this.store = store;
    meshes = new AssetIds(world, AssetKind.MESH, "mesh", Mesh::new);
    materials = new AssetIds(world, AssetKind.MATERIAL, "material", Material::new);
    images = new AssetIds(world, AssetKind.IMAGE, "image", id -> new Image(id, 0));
    models = new ModelPrefabs(world, meshes);
    missing = new MissingAssets(List.of(meshes, materials, images));
    materials.skipPosition(); // That of Material.OWN.
    // In the order of the constants of Mesh, which are positions.
    for (Geometry shape :
        List.of(Shapes.cube(), Shapes.sphere(), Shapes.plane(), Shapes.cylinder(), Shapes.cone())) {
      meshes.upload(
          store.get(), Digest.of(shape, Surface.DEFAULT), to -> to.addMesh(shape, Surface.DEFAULT));
    }
  }

  /** Uploads a mesh with a white, matte surface. */
  public Mesh mesh(Geometry geometry) {
    return mesh(geometry, Surface.DEFAULT);
  }

  /** Uploads a mesh with a surface of its own. */
  public Mesh mesh(Geometry geometry, Surface surface) {
    Digest content = Digest.of(geometry, surface);
    return mesh(AssetName.unnamed(content, geometry), content, geometry, surface);
  }

  /** Uploads a named mesh with a white, matte surface. */
  public Mesh mesh(String name, Geometry geometry) {
    return mesh(name, geometry, Surface.DEFAULT);
  }

  /** Uploads a named mesh with a surface of its own. */
  public Mesh mesh(String name, Geometry geometry, Surface surface) {
    return mesh(AssetName.of(name), Digest.of(geometry, surface), geometry, surface);
  }

  private Mesh mesh(AssetName name, Digest content, Geometry geometry, Surface surface) {
    return new Mesh(meshes.add(store.get(), name, content, to -> to.addMesh(geometry, surface)));
  }

  /** Uploads a surface that any mesh can wear in place of its own. */
  public Material material(Surface surface) {
    Digest content = Digest.of(surface);
    return material(AssetName.unnamed(content, surface), content, surface);
  }

  /** Uploads a named surface that any mesh can wear in place of its own. */
  public Material material(String name, Surface surface) {
    return material(AssetName.of(name), Digest.of(surface), surface);
  }

  private Material material(AssetName name, Digest content, Surface surface) {
    return new Material(materials.add(store.get(), name, content, to -> to.addMaterial(surface)));
  }

  /** Uploads a PNG or JPEG file as an image of one frame. Its key comes from its pixels. */
  public Image image(Path file) {
    return image(Picture.read(file));
  }

  /** Uploads a picture as an image of one frame. */
  public Image image(Picture picture) {
    return image(Sheet.of(picture));
  }

  /** Uploads a sheet, and returns its first frame. */
  public Image image(Sheet sheet) {
    Digest content = Digest.of(sheet);
    return image(AssetName.unnamed(content, sheet), content, sheet);
  }

  /** Uploads a PNG or JPEG file as a named image of one frame. */
  public Image image(String name, Path file) {
    return image(name, Picture.read(file));
  }

  /** Uploads a picture as a named image of one frame. */
  public Image image(String name, Picture picture) {
    return image(name, Sheet.of(picture));
  }

  /** Uploads a named sheet, and returns its first frame. */
  public Image image(String name, Sheet sheet) {
    return image(AssetName.of(name), Digest.of(sheet), sheet);
  }

  private Image image(AssetName name, Digest content, Sheet sheet) {
    return new Image(images.add(store.get(), name, content, to -> to.addImage(sheet)), 0);
  }

  /**
   * Uploads a model and spawns a new prefab, whose root has a position, rotation and scale. Each
   * node that leads to a part or to a name is a descendant, so an instance is in place only once
   * {@link Transforms} has run.
   *
   * <p>Entities have their nodes' names, with {@code _} for each slash. A blank name on the way to
   * another becomes {@code node}. Siblings that share a name get {@code #2}, {@code #3} and so on.
   */
  public long prefab(Model model) {
    return models.spawn(models.upload(store.get(), null, model));
  }

  /**
   * Does what {@link #prefab(Model)} does for a named model. Its meshes are keyed by the name and
   * their nodes' paths, so the entities of a save show the parts of a later version of the model.
   */
  public long prefab(String name, Model model) {
    return models.spawn(models.upload(store.get(), AssetName.of(name), model));
  }

  /**
   * Returns a model's prefab in the world as it is now, where a load or a restore may have replaced
   * what {@link #prefab(String, Model)} returned. If the world has several, it is the one that was
   * spawned while it had none. If that is gone, this spawns it.
   *
   * @throws GatunException if no model has the name, neither here nor in the world
   */
  public long prefabOf(String name) {
    var _ = store.get();
    return models.findOrSpawn(AssetName.of(name));
  }

  /**
   * Does what {@link #prefabOf(String)} does for the first upload of an equal model, named or not.
   * If there was none, it uploads the model.
   */
  public long prefabOf(Model model) {
    return models.findOrSpawn(models.uploaded(store.get(), model));
  }

  /**
   * Returns a mesh's position in the order of upload, which is an id too, and small enough for an
   * enum or a shader. The built-in meshes are 0 to 4. Each call to upload takes the next position,
   * even for equal content, and this returns the first that the key had.
   */
  public int positionOf(Mesh mesh) {
    var _ = store.get();
    return meshes.positionOf(mesh.id());
  }

  /** Returns a material's position, as {@link #positionOf(Mesh)} does. The first upload's is 1. */
  public int positionOf(Material material) {
    var _ = store.get();
    return materials.positionOf(material.id());
  }

  /** Returns an image's position, as {@link #positionOf(Mesh)} does. The first upload's is 0. */
  public int positionOf(Image image) {
    var _ = store.get();
    return images.positionOf(image.id());
  }

  /**
   * Returns the ids in {@link Mesh}, {@link Material} and {@link Image} components that no asset
   * has, or that another has than when they were saved. It visits all such entities. The first
   * frame after a load logs the same as a warning.
   */
  public List<MissingAsset> missing() {
    var _ = store.get();
    return missing.find();
  }
}
