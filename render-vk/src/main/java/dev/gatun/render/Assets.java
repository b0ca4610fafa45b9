package dev.gatun.render;

import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.component.Material;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.pass.MeshStore;
import java.util.function.Supplier;

/**
 * Uploads meshes, materials and models. They stay until the renderer closes, and get their ids in
 * the order of upload. Each method waits for the GPU, and needs the renderer's thread.
 */
public final class Assets {
  private final Supplier<MeshStore> idleStore;

  Assets(Supplier<MeshStore> idleStore) {
    this.idleStore = idleStore;
  }

  /** Uploads a mesh with a white, matte surface. */
  public Mesh mesh(Geometry geometry) {
    return mesh(geometry, Surface.DEFAULT);
  }

  /** Uploads a mesh with a surface of its own. */
  public Mesh mesh(Geometry geometry, Surface surface) {
    return new Mesh(idleStore.get().addMesh(geometry, surface));
  }

  /** Uploads a surface that any mesh can wear in place of its own. */
  public Material material(Surface surface) {
    return new Material(idleStore.get().addMaterial(surface));
  }
}
