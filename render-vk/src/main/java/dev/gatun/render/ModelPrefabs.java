package dev.gatun.render;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Disabled;
import dev.gatun.component.Prefab;
import dev.gatun.memory.Entities;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.render.asset.Model;
import dev.gatun.render.component.Hidden;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.component.ModelRoot;
import dev.gatun.render.error.RenderError;
import dev.gatun.render.key.AssetName;
import dev.gatun.render.key.Digest;
import dev.gatun.render.key.KeyTable;
import dev.gatun.render.pass.AssetStore;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Rotation;
import dev.gatun.spatial.Scale;
import dev.gatun.spatial.WorldTransform;
import dev.gatun.world.World;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Uploads models, spawns their prefabs, and finds those again in whatever state the world has. */
final class ModelPrefabs {
  /** Keeps the labels of a deep tree from growing with the square of its depth. */
  private static final int LONGEST_PATH = 120;

  private static final ComponentType<?> ROOT = ComponentType.of(ModelRoot.class);

  /** A model on the GPU, with the meshes of each node. */
  record Uploaded(int key, Model model, NodeNames names, Map<Integer, List<Mesh>> meshes) {}

  private record Path(Digest digest, String text) {
    Path child(String name) {
      String whole = text.isEmpty() ? name : text + "/" + name;
      int excess = whole.length() - LONGEST_PATH;
      return new Path(digest.child(name), excess > 0 ? "..." + whole.substring(excess) : whole);
    }
  }

  private final World world;
  private final AssetIds meshes;
  private final Query<Row> roots;
  private final KeyTable keys = new KeyTable("model");
  private final Map<Integer, Uploaded> byKey = new HashMap<>();
  private final Map<Digest, Uploaded> byContent = new HashMap<>();

  /** A part takes one position, however many nodes and calls show it. */
  private final Map<Model.Part, AssetIds.Upload> parts = new HashMap<>();

  ModelPrefabs(World world, AssetIds meshes) {
    this.world = world;
    this.meshes = meshes;
    roots =
        world.query(
            QuerySpec.builder()
                .read(ModelRoot.class)
                .with(Prefab.class)
                .including(Disabled.class)
                .build());
  }

  /** Uploads a model, whose parts are keyed by their paths if it has a name. */
  Uploaded upload(AssetStore store, @Nullable AssetName given, Model model) {
    Digest content = Digest.of(model);
    AssetName name = given == null ? AssetName.unnamed(content, "a model") : given;
    keys.checkFree(name, content);
    // Uploading can fail, so it comes before any name is taken.
    for (Model.Node node : model.nodes()) {
      for (Model.Part part : node.parts()) {
        parts.computeIfAbsent(
            part,
            _ ->
                meshes.upload(
                    store,
                    Digest.of(part.geometry(), part.surface()),
                    to -> to.addMesh(part.geometry(), part.surface())));
      }
    }
    Uploaded uploaded =
        byKey.computeIfAbsent(
            keys.add(name, content),
            key -> {
              var names = new NodeNames(model);
              return new Uploaded(key, model, names, keyParts(store, given, model, names));
            });
    byContent.putIfAbsent(content, uploaded);
    return uploaded;
  }

  private Map<Integer, List<Mesh>> keyParts(
      AssetStore store, @Nullable AssetName owner, Model model, NodeNames names) {
    Map<Integer, List<Mesh>> keyed = new HashMap<>();
    Path[] paths = new Path[model.nodes().size()];
    for (int i : names.kept()) {
      Model.Node node = model.nodes().get(i);
      if (owner != null) {
        Path above = node.parent() < 0 ? new Path(owner.digest(), "") : paths[node.parent()];
        paths[i] = above.child(names.nameOf(i));
      }
      List<Mesh> drawn = new ArrayList<>();
      for (Model.Part part : node.parts()) {
        AssetIds.Upload upload = Objects.requireNonNull(parts.get(part));
        AssetName name =
            owner == null
                ? AssetName.unnamed(upload.content(), part.geometry())
                : partName(owner, paths[i], drawn.size());
        drawn.add(new Mesh(meshes.key(store, name, upload)));
      }
      keyed.put(i, drawn);
    }
    return keyed;
  }

  private static AssetName partName(AssetName model, Path path, int index) {
    return new AssetName(
        path.digest.part(index),
        "\"%s\"%s in the model %s"
            .formatted(path.text, index == 0 ? "" : ", part " + (index + 1) + ",", model.label()));
  }

  /** Returns the first upload of an equal model, under whatever name, or uploads it without one. */
  Uploaded uploaded(AssetStore store, Model model) {
    Uploaded known = byContent.get(Digest.of(model));
    return known == null ? upload(store, null, model) : known;
  }

  /** Returns the prefab of a name, which a load may have brought before the model is uploaded. */
  long findOrSpawn(AssetName name) {
    int key = keys.keyOf(name);
    Uploaded uploaded = byKey.get(key);
    long root = uploaded == null ? find(key) : findOrSpawn(uploaded);
    if (root == Entities.NONE) {
      throw RenderError.BAD_RENDER_ARGUMENT.exception(
          "No model is named %s. Upload it with prefab(name, model), or check the spelling."
              .formatted(name.label()));
    }
    return root;
  }

  long findOrSpawn(Uploaded uploaded) {
    long root = find(uploaded.key);
    return root == Entities.NONE ? spawn(uploaded) : root;
  }

  private long find(int key) {
    long[] found = {Entities.NONE};
    roots.forEachChunk(chunk -> {
      MemorySegment keyColumn = chunk.column(ROOT, 0);
      MemorySegment originals = chunk.column(ROOT, 1);
      for (int row = 0; row < chunk.size(); row++) {
        if (keyColumn.getAtIndex(JAVA_INT, row) == key
            && originals.getAtIndex(JAVA_LONG, row) == chunk.entity(row)) {
          found[0] = chunk.entity(row);
        }
      }
    });
    return found[0];
  }

  long spawn(Uploaded uploaded) {
    long original = find(uploaded.key);
    long root =
        world.spawn(
            new Prefab(),
            new Hidden(),
            new ModelRoot(uploaded.key, original),
            new Position(0, 0, 0),
            Rotation.none(),
            Scale.one(),
            WorldTransform.identity());
    if (original == Entities.NONE) {
      world.set(root, new ModelRoot(uploaded.key, root));
    }
    List<Model.Node> nodes = uploaded.model.nodes();
    long[] entities = new long[nodes.size()];
    for (int i : uploaded.names.kept()) {
      Model.Node node = nodes.get(i);
      List<Mesh> drawn = Objects.requireNonNull(uploaded.meshes.get(i));
      entities[i] =
          child(
              node.parent() < 0 ? root : entities[node.parent()],
              drawn.isEmpty() ? new Hidden() : drawn.getFirst(),
              Position.of(node.position()),
              Rotation.of(node.rotation()),
              Scale.of(node.scale()));
      if (uploaded.names.isNamed(i)) {
        world.names().set(entities[i], uploaded.names.nameOf(i));
      }
      for (int part = 1; part < drawn.size(); part++) {
        child(entities[i], drawn.get(part), new Position(0, 0, 0), Rotation.none(), Scale.one());
      }
    }
    return root;
  }

  private long child(long parent, Record look, Position position, Rotation rotation, Scale scale) {
    long child =
        world.spawn(new Prefab(), look, position, rotation, scale, WorldTransform.identity());
    world.hierarchy().setParent(child, parent);
    return child;
  }
}
