package dev.gatun.render.light;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;

/**
 * Blurs a cube map with the lobe of a rough surface.
 *
 * <p>Random samples would hit or miss a small sun, and leave bright dots. So every texel counts in
 * every sum, as in Barnes and Hut's method: a quadtree merges those that are far from the lobe's
 * axis, and each node shines from the centre of its light, where a sun keeps its exact place.
 */
final class Convolution {
  /** The side of the finest level of the tree, and of the largest result. */
  static final int FINEST_SIDE = 128;

  private static final int ROOT_SIDE = 2;
  // A node is opened if it is wider than this much of the lobe, and of its angle from the lobe.
  private static final double OPENING = 0.55;
  private static final double WIDEST_LOBE = 0.5;
  private static final double LOBE_REACH = 1.5;
  // A node holds a direction, a solid angle, and the flux of red, green and blue.
  private static final int FLOATS = 7;
  private static final int ANGLE = 3;
  private static final int FLUX = 4;

  private final float[][] tree;

  Convolution(CubeMap source) {
    List<float[]> levels = new ArrayList<>();
    levels.add(leaves(source));
    for (int side = source.side / 2; side >= ROOT_SIDE; side /= 2) {
      levels.addFirst(merge(levels.getFirst(), side));
    }
    tree = levels.toArray(float[][]::new);
  }

  private static float[] leaves(CubeMap source) {
    float[] nodes = new float[FLOATS * source.texels()];
    var direction = new Vector3f();
    for (int texel = 0; texel < source.texels(); texel++) {
      int at = FLOATS * texel;
      setDirection(nodes, at, source.direction(texel, direction));
      nodes[at + ANGLE] = source.solidAngle(texel);
      for (int channel = 0; channel < 3; channel++) {
        nodes[at + FLUX + channel] = source.rgb[3 * texel + channel] * nodes[at + ANGLE];
      }
    }
    return nodes;
  }

  private static float[] merge(float[] children, int side) {
    float[] nodes = new float[children.length / 4];
    var center = new Vector3f();
    for (int at = 0; at < nodes.length; at += FLOATS) {
      center.zero();
      for (int corner = 0; corner < 4; corner++) {
        int child = FLOATS * CubeMap.child(at / FLOATS, side, corner);
        // The solid angle places a node that is black.
        float weight = 1e-6f * children[child + ANGLE];
        nodes[at + ANGLE] += children[child + ANGLE];
        for (int i = FLUX; i < FLOATS; i++) {
          nodes[at + i] += children[child + i];
          weight += children[child + i];
        }
        center.add(
            weight * children[child], weight * children[child + 1], weight * children[child + 2]);
      }
      setDirection(nodes, at, center.normalize());
    }
    return nodes;
  }

  private static void setDirection(float[] nodes, int at, Vector3f direction) {
    nodes[at] = direction.x;
    nodes[at + 1] = direction.y;
    nodes[at + 2] = direction.z;
  }

  /** Returns what a GGX surface reflects when seen head on. At roughness 1, that is Lambert's. */
  CubeMap blur(int side, double roughness) {
    double alpha = roughness * roughness;
    float[] opensAbove = new float[tree.length];
    for (int level = 0; level < tree.length; level++) {
      double reach = Math.PI / 2 / (ROOT_SIDE << level) / OPENING;
      boolean fineEnough = level == tree.length - 1 || reach < Math.min(2 * alpha, WIDEST_LOBE);
      double within = Math.min(Math.PI, reach + LOBE_REACH * alpha);
      opensAbove[level] = fineEnough ? Float.POSITIVE_INFINITY : (float) Math.cos(within);
    }
    var lobe = new Lobe((float) (alpha * alpha), opensAbove);
    return CubeMap.of(
        side,
        (axis, color) -> {
          color.zero();
          float weight = 0;
          for (int root = 0; root < 6; root++) {
            weight += gather(lobe, 0, root, axis, color);
          }
          // Dividing by the weights that were used keeps even light exactly even.
          color.div(weight);
        });
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Lobe(float alphaSquared, float[] opensAbove) {}

  /** Adds the light of the four nodes of {@code level} below a parent, and returns their weight. */
  private float gather(Lobe lobe, int level, int parent, Vector3f axis, Vector3f sum) {
    float[] nodes = tree[level];
    float total = 0;
    for (int corner = 0; corner < 4; corner++) {
      int node = CubeMap.child(parent, (ROOT_SIDE / 2) << level, corner);
      int at = FLOATS * node;
      float cosine = axis.x * nodes[at] + axis.y * nodes[at + 1] + axis.z * nodes[at + 2];
      if (cosine > lobe.opensAbove[level]) {
        total += gather(lobe, level + 1, node, axis, sum);
      } else if (cosine > 0) {
        float d = 1 - cosine + (1 + cosine) * lobe.alphaSquared;
        float weight = cosine / (d * d);
        total += weight * nodes[at + ANGLE];
        sum.x += weight * nodes[at + FLUX];
        sum.y += weight * nodes[at + FLUX + 1];
        sum.z += weight * nodes[at + FLUX + 2];
      }
    }
    return total;
  }
}
