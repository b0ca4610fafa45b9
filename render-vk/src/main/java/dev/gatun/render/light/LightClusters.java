package dev.gatun.render.light;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gatun.render.view.View;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector4d;

/**
 * Cuts the view into tiles and slices of depth, and lists the lights that reach each such cluster.
 *
 * <p>The lists are counted before they are filled, so none has a cap, and each keeps the lights'
 * order. Where they would grow too long in sum, the grid gets coarser.
 */
public final class LightClusters {
  private static final int MOST_TILES = 48;
  private static final int LEAST_TILE_PIXELS = 8;
  private static final int MOST_SLICES = 32;
  private static final int ENTRIES = 1 << 20;
  private static final int ENTRIES_PER_LIGHT = 4;
  // Shaders find a cluster in floats. This much of a coordinate covers their rounding.
  private static final double ROUNDING = 1e-6;

  private final LightList visible = new LightList();
  private final Matrix4d toView = new Matrix4d();
  private final Vector3d center = new Vector3d();
  private final int[] cells = new int[3];
  // The least and most x, y and depth of each visible light. The picture spans 0 to 1.
  private double[] boxes = new double[6 * 16];
  private int[] words = {};
  private int wordCount;
  private boolean parallel;
  private double near;
  private double far;
  private double nearestCenter;
  private double farthestCenter;
  private double coverage;

  /**
   * Finds the lights that reach into the view, of {@code ranged} and the rest of {@code endless}.
   */
  public LightList cull(View view, LightList endless, int firstEndless, LightList ranged) {
    visible.clear();
    coverage = 0;
    parallel = view.isOrthographic();
    near = view.near();
    far = view.far();
    nearestCenter = Double.POSITIVE_INFINITY;
    farthestCenter = Double.NEGATIVE_INFINITY;
    toView.translation(view.position()).rotate(view.rotation()).invertAffine();
    double tile =
        Math.max(LEAST_TILE_PIXELS, 1.0 * Math.max(view.width(), view.height()) / MOST_TILES);
    cells[0] = (int) Math.ceil(view.width() / tile);
    cells[1] = (int) Math.ceil(view.height() / tile);

    for (int light = firstEndless; light < endless.size(); light++) {
      int box = nextBox();
      for (int axis = 0; axis < 3; axis++) {
        boxes[box + 2 * axis] = Double.NEGATIVE_INFINITY;
        boxes[box + 2 * axis + 1] = Double.POSITIVE_INFINITY;
      }
      visible.add(endless, light);
      coverage++;
    }
    double height = view.heightAt(1);
    double width = height * view.aspect();
    double eye = view.position().length();
    for (int light = 0; light < ranged.size(); light++) {
      int at = light * LightList.FLOATS;
      toView.transformPosition(
          center.set(ranged.floats[at], ranged.floats[at + 1], ranged.floats[at + 2]));
      double radius = ranged.floats[at + LightList.RANGE] + ROUNDING * (eye + center.length());
      if (bound(radius, width, height)) {
        visible.add(ranged, light);
      }
    }
    return visible;
  }

  /** Returns how many lights lie over a pixel, on average, in the rectangle around them all. */
  public double overlap() {
    return coverage / (span(0) * span(1));
  }

  private double span(int axis) {
    double least = 1;
    double most = 0;
    for (int at = 2 * axis; at < 6 * visible.size(); at += 6) {
      least = Math.min(least, boxes[at]);
      most = Math.max(most, boxes[at + 1]);
    }
    return Math.min(most, 1) - Math.max(least, 0);
  }

  private int nextBox() {
    int box = 6 * visible.size();
    if (box == boxes.length) {
      boxes = Arrays.copyOf(boxes, 2 * box);
    }
    return box;
  }

  /** Stores the box of a sphere about {@code center}, and returns whether it is in view. */
  private boolean bound(double radius, double width, double height) {
    double depth = -center.z;
    if (!(depth + radius >= near && depth - radius <= far)) {
      return false;
    }
    int box = nextBox();
    double across = project(box, center.x, depth, radius, width);
    double up = project(box + 2, center.y, depth, radius, height);
    if (!(across > 0 && up > 0)) {
      return false;
    }
    coverage += across * up;
    boxes[box + 4] = warp(depth - radius);
    boxes[box + 5] = warp(depth + radius);
    double middle = warp(depth);
    nearestCenter = Math.min(nearestCenter, middle);
    farthestCenter = Math.max(farthestCenter, middle);
    return true;
  }

  /** Stores a sphere's ends along one side of the picture, and returns how much of it they span. */
  private double project(int at, double offset, double depth, double radius, double side) {
    double low = offset - radius;
    double high = offset + radius;
    if (!parallel && depth - radius > near) {
      // The slopes of the two tangents from the eye.
      double ahead = depth * depth - radius * radius;
      double spread = radius * Math.sqrt(offset * offset + ahead);
      low = (offset * depth - spread) / ahead;
      high = (offset * depth + spread) / ahead;
    } else if (!parallel) {
      low /= low < 0 ? near : depth + radius;
      high /= high > 0 ? near : depth + radius;
    }
    boxes[at] = low / side + 0.5;
    boxes[at + 1] = high / side + 0.5;
    return Math.min(boxes[at + 1], 1) - Math.max(boxes[at], 0);
  }

  // In perspective, slices grow with the distance, as tiles do.
  private double warp(double depth) {
    double inside = Math.clamp(depth, near, far);
    return parallel ? inside : Math.log(inside);
  }

  /** Lists the lights of the last {@link #cull} by cluster, and returns the longest list's size. */
  public int assign() {
    slice();
    long budget = ENTRIES + (long) ENTRIES_PER_LIGHT * visible.size();
    long entries;
    while ((entries = entries()) > budget) {
      for (int axis = 0; axis < 3; axis++) {
        cells[axis] = Math.ceilDiv(cells[axis], 2);
      }
    }
    int clusters = cells[0] * cells[1] * cells[2];
    wordCount = Math.toIntExact(clusters + 1 + entries);
    if (words.length < wordCount) {
      words = new int[wordCount + wordCount / 2];
    }
    Arrays.fill(words, 0, clusters + 1, 0);
    for (int light = 0; light < visible.size(); light++) {
      enter(light, /* counting= */ true);
    }
    int longest = 0;
    for (int cluster = 0, end = clusters + 1; cluster <= clusters; cluster++) {
      longest = Math.max(longest, words[cluster]);
      end += words[cluster];
      words[cluster] = end;
    }
    // Filling from the back turns each list's end into its start.
    for (int light = visible.size() - 1; light >= 0; light--) {
      enter(light, /* counting= */ false);
    }
    return longest;
  }

  /** Spreads the slices over the lights' centres, each about as thick as a light's radius. */
  private void slice() {
    double span = farthestCenter - nearestCenter;
    if (!(span > 0)) {
      nearestCenter = 0;
      farthestCenter = 1;
      cells[2] = 1;
      return;
    }
    double thickness = 0;
    for (int box = 0; box < 6 * visible.size(); box += 6) {
      boxes[box + 4] = (boxes[box + 4] - nearestCenter) / span;
      boxes[box + 5] = (boxes[box + 5] - nearestCenter) / span;
      thickness += Math.min(boxes[box + 5] - boxes[box + 4], 2);
    }
    cells[2] = (int) Math.clamp(2 * visible.size() / thickness, 1, MOST_SLICES);
  }

  private long entries() {
    long entries = 0;
    for (int light = 0; light < visible.size(); light++) {
      long volume = 1;
      for (int axis = 0; axis < 3; axis++) {
        volume *= cell(light, axis, 1) - cell(light, axis, 0) + 1;
      }
      entries += volume;
    }
    return entries;
  }

  private void enter(int light, boolean counting) {
    int left = cell(light, 0, 0);
    int right = cell(light, 0, 1);
    int bottom = cell(light, 1, 0);
    int top = cell(light, 1, 1);
    for (int z = cell(light, 2, 0), back = cell(light, 2, 1); z <= back; z++) {
      for (int y = bottom; y <= top; y++) {
        int row = (z * cells[1] + y) * cells[0];
        for (int cluster = row + left; cluster <= row + right; cluster++) {
          if (counting) {
            words[cluster]++;
          } else {
            words[--words[cluster]] = light;
          }
        }
      }
    }
  }

  // The outermost cells reach to infinity.
  private int cell(int light, int axis, int end) {
    return Math.clamp((long) (boxes[6 * light + 2 * axis + end] * cells[axis]), 0, cells[axis] - 1);
  }

  /** Returns the number of clusters along x (0), y (1) or depth (2). */
  public int cells(int axis) {
    return cells[axis];
  }

  /** Stores the plane from which depth is measured. */
  public Vector4d depthPlane(Vector4d result) {
    return toView.getRow(2, result).negate();
  }

  /** Returns where the first slice starts: a depth, or in perspective its logarithm. */
  public double firstSlice() {
    return nearestCenter;
  }

  /** Returns how many slices there are to a unit of {@link #firstSlice}. */
  public double slicesPerUnit() {
    return cells[2] / (farthestCenter - nearestCenter);
  }

  /** Returns the size of what {@link #copyTo} writes. */
  public long bytes() {
    return (long) wordCount * Integer.BYTES;
  }

  /** Writes where each cluster's list starts, where the last one ends, and then the lists. */
  public void copyTo(MemorySegment to) {
    MemorySegment.copy(words, 0, to, JAVA_INT, 0, wordCount);
  }
}
