package dev.gatun.render.gltf;

import de.javagl.jgltf.impl.v2.GlTF;
import de.javagl.jgltf.impl.v2.Mesh;
import de.javagl.jgltf.impl.v2.MeshPrimitive;
import de.javagl.jgltf.impl.v2.Node;
import de.javagl.jgltf.impl.v2.Skin;
import de.javagl.jgltf.model.Optionals;
import dev.gatun.render.asset.Model;
import dev.gatun.render.error.RenderError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Walks a file's node tree, without recursion, into a {@link Model}. */
final class ModelBuilder {
  /** Each becomes an entity, and a small file can put many primitives on many nodes. */
  private static final int MAX_PARTS = 1_000_000;

  private record Visit(int node, int parent) {}

  private record Pose(int mesh, List<Float> weights, @Nullable Integer skin) {}

  private final GlTF json;
  private final Accessors accessors;
  private final Primitives primitives;
  private final Materials materials;
  private final Map<Integer, Matrix4f> placed = new HashMap<>();
  private final Map<Pose, List<Model.Part>> parts = new HashMap<>();
  private long partCount;

  ModelBuilder(GltfFile file) {
    json = file.json();
    accessors = new Accessors(file);
    primitives = new Primitives(accessors);
    materials = new Materials(file);
  }

  Model defaultScene() {
    List<Visit> order = new ArrayList<>();
    roots().forEach(root -> order.add(new Visit(root, -1)));
    for (int i = 0; i < order.size(); i++) {
      Visit visit = order.get(i);
      Node node = node(visit.node);
      Matrix4f matrix = matrixOf(node);
      if (visit.parent >= 0) {
        matrix.mulLocal(Objects.requireNonNull(placed.get(order.get(visit.parent).node)));
      }
      if (placed.put(visit.node, matrix) != null) {
        throw RenderError.BAD_MODEL.exception(
            "Node "
                + visit.node
                + " has two parents or is its own ancestor. Nodes must form a tree.");
      }
      for (int child : Optionals.of(node.getChildren())) {
        order.add(new Visit(child, i));
      }
    }

    List<Model.Node> nodes = new ArrayList<>();
    List<Model.Node> skinned = new ArrayList<>();
    for (Visit visit : order) {
      Node node = node(visit.node);
      List<Model.Part> drawn = partsOf(node);
      String name = Optionals.of(node.getName(), "");
      if (node.getSkin() == null || drawn.isEmpty()) {
        nodes.add(split(node, name, visit.parent, drawn));
        continue;
      }
      // Only its joints move a skinned mesh; its own node does not, and stays for its children.
      skinned.add(
          new Model.Node(-1, new Vector3f(), new Quaternionf(), new Vector3f(1), drawn, name));
      boolean childless = Optionals.of(node.getChildren()).isEmpty();
      nodes.add(split(node, childless ? "" : name, visit.parent, List.of()));
    }
    nodes.addAll(skinned);
    return new Model(nodes);
  }

  private List<Integer> roots() {
    if (!Optionals.of(json.getScenes()).isEmpty()) {
      int scene = Optionals.of(json.getScene(), 0);
      return Optionals.of(GltfFile.at(json.getScenes(), scene, "scene").getNodes());
    }
    List<Node> nodes = Optionals.of(json.getNodes());
    Set<Integer> children = new HashSet<>();
    nodes.forEach(node -> children.addAll(Optionals.of(node.getChildren())));
    return IntStream.range(0, nodes.size()).filter(i -> !children.contains(i)).boxed().toList();
  }

  private Node node(int index) {
    return GltfFile.at(json.getNodes(), index, "node");
  }

  private static Matrix4f matrixOf(Node node) {
    Model.Node local = split(node, "", -1, List.of());
    return new Matrix4f().translationRotateScale(local.position(), local.rotation(), local.scale());
  }

  private static Model.Node split(Node node, String name, int parent, List<Model.Part> drawn) {
    var position = new Vector3f(Optionals.of(node.getTranslation(), node.defaultTranslation()));
    var scale = new Vector3f(Optionals.of(node.getScale(), node.defaultScale()));
    float[] q = Optionals.of(node.getRotation(), node.defaultRotation());
    var rotation = new Quaternionf(q[0], q[1], q[2], q[3]);
    if (node.getMatrix() != null) {
      var matrix = new Matrix4f().set(node.getMatrix());
      matrix.getTranslation(position);
      matrix.getScale(scale).mul(matrix.determinant3x3() < 0 ? -1 : 1, 1, 1);
      rotation.setFromNormalized(matrix.scale(1 / scale.x, 1 / scale.y, 1 / scale.z));
    }
    if (!rotation.normalize().isFinite()) {
      rotation.identity();
    }
    return new Model.Node(parent, position, rotation, scale, drawn, name);
  }

  private List<Model.Part> partsOf(Node node) {
    if (node.getMesh() == null) {
      return List.of();
    }
    Mesh mesh = GltfFile.at(json.getMeshes(), node.getMesh(), "mesh");
    partCount += Optionals.of(mesh.getPrimitives()).size();
    if (partCount > MAX_PARTS) {
      throw RenderError.RENDER_LIMIT.exception(
          "Its nodes show more than "
              + MAX_PARTS
              + " primitives. Merge meshes, or split the model.");
    }
    List<Float> weights = Optionals.of(node.getWeights(), Optionals.of(mesh.getWeights()));
    return parts.computeIfAbsent(
        new Pose(node.getMesh(), weights, node.getSkin()),
        pose -> {
          List<Matrix4f> joints = pose.skin == null ? List.of() : jointsOf(pose.skin);
          List<Model.Part> all = new ArrayList<>();
          for (MeshPrimitive primitive : Optionals.of(mesh.getPrimitives())) {
            primitives
                .read(primitive, weights, joints)
                .ifPresent(
                    g -> all.add(new Model.Part(g, materials.read(primitive.getMaterial()))));
          }
          return List.copyOf(all);
        });
  }

  private List<Matrix4f> jointsOf(int index) {
    Skin skin = GltfFile.at(json.getSkins(), index, "skin");
    Integer inverseBinds = skin.getInverseBindMatrices();
    float[] inverses = inverseBinds == null ? null : accessors.floats(inverseBinds, 16);
    List<Matrix4f> joints = new ArrayList<>();
    for (int joint : skin.getJoints()) {
      Matrix4f inScene = placed.get(joint);
      var matrix = new Matrix4f(inScene == null ? matrixOf(node(joint)) : inScene);
      if (inverses != null) {
        matrix.mul(new Matrix4f().set(inverses, 16 * joints.size()));
      }
      joints.add(matrix);
    }
    return joints;
  }
}
