package dev.gatun.render.asset;

import dev.gatun.render.error.RenderError;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A tree of nodes with things to draw.
 *
 * @param nodes each after its parent
 */
public record Model(List<Node> nodes) {
  /** A geometry and what it is made of. */
  public record Part(Geometry geometry, Surface surface) {}

  /**
   * A place in the tree.
   *
   * @param parent the parent's index, or -1 for the model's root
   * @param name what the node's entity is named after; blank for none
   */
  public record Node(
      int parent,
      Vector3fc position,
      Quaternionfc rotation,
      Vector3fc scale,
      List<Part> parts,
      String name) {
    /** Copies the vectors and the list, since a model's key comes from them. */
    public Node {
      position = new Vector3f(position);
      rotation = new Quaternionf(rotation);
      scale = new Vector3f(scale);
      parts = List.copyOf(parts);
      Objects.requireNonNull(name, "The node's name is null");
    }

    /** Makes a node without a name. */
    public Node(
        int parent, Vector3fc position, Quaternionfc rotation, Vector3fc scale, List<Part> parts) {
      this(parent, position, rotation, scale, parts, "");
    }
  }

  /** Copies the list, and checks that parents come first. */
  public Model {
    nodes = List.copyOf(nodes);
    for (int i = 0; i < nodes.size(); i++) {
      int parent = nodes.get(i).parent;
      if (parent < -1 || parent >= i) {
        throw RenderError.BAD_MODEL.exception(
            "Node %s has the parent %s. A parent must come earlier, or be -1."
                .formatted(i, parent));
      }
    }
  }

  /**
   * Returns this model with no node named. Its instances are cheaper, which suits crowds: they have
   * no names, and no entities for joints or other nodes that lead to nothing drawn.
   */
  public Model withoutNames() {
    return new Model(
        nodes.stream()
            .map(
                node -> new Node(node.parent, node.position, node.rotation, node.scale, node.parts))
            .toList());
  }

  /** Returns the box around all parts, relative to the root. It visits every vertex. */
  public Bounds bounds() {
    List<Matrix4f> placed = new ArrayList<>();
    Bounds all = null;
    for (Node node : nodes) {
      var matrix = new Matrix4f().translationRotateScale(node.position, node.rotation, node.scale);
      placed.add(node.parent < 0 ? matrix : placed.get(node.parent).mul(matrix, matrix));
      for (Part part : node.parts) {
        Bounds box = part.geometry.bounds(matrix);
        all = all == null ? box : all.union(box);
      }
    }
    return all == null ? new Bounds(new Vector3f(), new Vector3f()) : all;
  }
}
