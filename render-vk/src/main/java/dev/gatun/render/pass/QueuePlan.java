package dev.gatun.render.pass;

import dev.gatun.render.column.LayerChunks;
import dev.gatun.render.column.LayerSpec;
import java.util.List;

/**
 * Decides for one frame which layers go through the queues, and counts their items. The others are
 * drawn straight from their columns, which is cheaper but has no order.
 */
final class QueuePlan {
  // What the blended queue may hold. blended.glsl has the same.
  static final int MESHES = 1;
  static final int IMAGES = 2;
  static final int BILLBOARDS = 4;
  static final int GLOWS = 8;
  static final int TEXTURES = 16;
  static final int SMOOTH_IMAGES = 32;

  long meshes;
  long quads;
  int content;
  boolean sortsByDepth;
  boolean sortsByY;

  long items() {
    return meshes + quads;
  }

  boolean blendsMeshes() {
    return (content & MESHES) != 0;
  }

  /** Sets each layer's route, and brings the assets up to what the routes need. */
  void make(
      List<LayerDraws> layers,
      AssetStore store,
      AssetTable assets,
      boolean translucentLattices,
      boolean picking) {
    content = 0;
    boolean anyMeshes = false;
    for (int i = 0; i < layers.size(); i++) {
      LayerDraws layer = layers.get(i);
      layer.route = routeOf(layer, store, picking);
      if (layer.route == LayerDraws.Route.QUEUED) {
        anyMeshes |= layer.kind == LayerSpec.Kind.MESHES;
        content |= contentOf(layer.kind);
      }
    }
    assets.update();
    if (anyMeshes && assets.blends) {
      content |= MESHES | (assets.blendsTextures ? TEXTURES : 0);
    }
    if ((content & IMAGES) != 0 && store.hasSmoothImages) {
      content |= SMOOTH_IMAGES;
    }
    // Glows only add, so their order matters only among things that cover.
    sortsByDepth = (content & ~GLOWS) != 0;
    meshes = 0;
    quads = 0;
    sortsByY = false;
    for (int i = 0; i < layers.size(); i++) {
      LayerDraws layer = layers.get(i);
      if (layer.kind == LayerSpec.Kind.GLOWS
          && layer.route == LayerDraws.Route.DIRECT
          && (sortsByDepth || translucentLattices)) {
        layer.route = LayerDraws.Route.QUEUED;
        content |= GLOWS;
      }
      if (layer.route == LayerDraws.Route.QUEUED) {
        number(layer);
      }
    }
  }

  private void number(LayerDraws layer) {
    LayerSpec spec = layer.chunks.spec();
    sortsByY |= spec.sortsByY() && sortsByDepth;
    layer.place((int) items(), sortsByY);
    if (layer.kind == LayerSpec.Kind.MESHES) {
      meshes += layer.chunks.rowCount();
    } else {
      quads += (long) layer.chunks.rowCount() * spec.trail().points();
    }
  }

  private static LayerDraws.Route routeOf(LayerDraws layer, AssetStore store, boolean picking) {
    if (layer.chunks.rowCount() == 0) {
      return LayerDraws.Route.SKIPPED;
    }
    return switch (layer.kind) {
      case POINTS, LINES, GLOWS -> LayerDraws.Route.DIRECT;
      case MESHES, IMAGES -> LayerDraws.Route.QUEUED;
      case TRAILS -> picking ? LayerDraws.Route.SKIPPED : LayerDraws.Route.QUEUED;
      case BILLBOARDS -> routeOfBillboards(layer.chunks, store);
    };
  }

  private static LayerDraws.Route routeOfBillboards(LayerChunks chunks, AssetStore store) {
    AssetStore.StoredSurface own = store.surfaceOf(chunks.spec().material());
    if (!chunks.choosesMaterials() && !own.blends() && !chunks.spec().sortsByY()) {
      store.cutOut(own);
      return LayerDraws.Route.DIRECT;
    }
    store.readyBillboard(own);
    if (chunks.choosesMaterials()) {
      store.readyAllBillboards();
    }
    return LayerDraws.Route.QUEUED;
  }

  private static int contentOf(LayerSpec.Kind kind) {
    return switch (kind) {
      case IMAGES -> IMAGES;
      case BILLBOARDS -> BILLBOARDS;
      case GLOWS, TRAILS -> GLOWS;
      default -> 0;
    };
  }
}
