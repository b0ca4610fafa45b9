package dev.gatun.render.view;

import dev.gatun.component.Transient;
import dev.gatun.render.error.RenderError;
import java.util.Optional;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector4d;

/**
 * The point of view: a resource of every world that has a renderer. It looks along its own -z axis,
 * with y up, and computes in doubles so that it serves at any scale. Not thread-safe: systems take
 * it as a parameter.
 *
 * <p>While an entity has a {@code Camera} component, the renderer overwrites this from it.
 */
@Transient
public final class View {
  // Floats still tell depths a thousandth of a unit apart over this range.
  private static final double PLANAR_DEPTH = 1000;

  private final Vector3d position = new Vector3d(0, 0, 10);
  private final Quaterniond rotation = new Quaterniond();
  private final Vector3d eye = new Vector3d();
  private double pixelsPerUnit;
  private double fieldOfView = Math.toRadians(50);
  private double visibleHeight;
  private double near = 0.1;
  private double far = Double.POSITIVE_INFINITY;
  private int width = 1;
  private int height = 1;

  /** A half-line from a point on the near plane, with a direction of length 1. */
  public record Ray(Vector3dc origin, Vector3dc direction) {
    /** Returns where the ray meets the level plane at {@code y}, if it does. */
    public Optional<Vector3d> atHeight(double y) {
      double t = (y - origin.y()) / direction.y();
      return t >= 0 && Double.isFinite(t)
          ? Optional.of(origin.fma(t, direction, new Vector3d()))
          : Optional.empty();
    }
  }

  /** Starts at (0, 0, 10), facing the origin, in perspective. */
  public View() {}

  /** Returns the eye's position; change it in place. */
  public Vector3d position() {
    return position;
  }

  /** Returns the eye's rotation; change it in place. */
  public Quaterniond rotation() {
    return rotation;
  }

  /** Moves the eye. */
  public View moveTo(double x, double y, double z) {
    position.set(x, y, z);
    return this;
  }

  /** Turns the eye to face a point, keeping y up. */
  public View lookAt(double x, double y, double z) {
    double dx = position.x - x;
    double dz = position.z - z;
    rotation.rotationYXZ(Math.atan2(dx, dz), Math.atan2(y - position.y, Math.hypot(dx, dz)), 0);
    return this;
  }

  /** Projects in perspective, with a vertical angle in radians. {@code far} may be infinite. */
  public View perspective(double fieldOfView, double near, double far) {
    if (!(fieldOfView > 0 && fieldOfView < Math.PI && near > 0 && far > near)) {
      throw RenderError.BAD_RENDER_ARGUMENT.exception(
          "A perspective camera needs 0 < field of view < pi radians and 0 < near < far, not %s, %s and %s."
              .formatted(fieldOfView, near, far));
    }
    return project(fieldOfView, 0, near, far);
  }

  /** Projects in parallel, showing {@code visibleHeight} world units from bottom to top. */
  public View orthographic(double visibleHeight, double near, double far) {
    if (!(visibleHeight > 0 && far > near && Double.isFinite(visibleHeight + far - near))) {
      throw RenderError.BAD_RENDER_ARGUMENT.exception(
          "An orthographic camera needs a finite height > 0 and finite near < far, not %s, %s and %s."
              .formatted(visibleHeight, near, far));
    }
    return project(0, visibleHeight, near, far);
  }

  /**
   * Looks at the xy plane in parallel, with x to the right and y up. What lies between z = -1000
   * and z = 1000 shows, and a greater z is in front.
   *
   * @param visibleHeight how many world units show from bottom to top
   */
  public View planar(double centerX, double centerY, double visibleHeight) {
    orthographic(visibleHeight, -PLANAR_DEPTH, PLANAR_DEPTH);
    rotation.identity();
    return moveTo(centerX, centerY, 0);
  }

  /**
   * Keeps pixel art crisp while the projection is parallel. The zoom is rounded so that a texel
   * covers a whole number of the picture's pixels, or a pixel a whole number of texels, and the
   * picture is shifted by at most half a pixel so that their edges meet. {@link #position} stays as
   * it was set, so that moves of less than a pixel add up.
   *
   * @param pixelsPerUnit how many texels of the art span one world unit; 0 turns this off
   */
  public View wholePixels(double pixelsPerUnit) {
    if (!(pixelsPerUnit >= 0 && Double.isFinite(pixelsPerUnit))) {
      throw RenderError.BAD_RENDER_ARGUMENT.exception(
          "Whole pixels need a finite number of pixels per unit > 0, or 0 to turn them off, not %s."
              .formatted(pixelsPerUnit));
    }
    this.pixelsPerUnit = pixelsPerUnit;
    return this;
  }

  /** Returns whether {@link #wholePixels} is on and the projection is parallel. */
  public boolean hasWholePixels() {
    return pixelsPerUnit > 0 && isOrthographic();
  }

  /** Scales a parallel view. It starts from the height as it was set, so small steps add up. */
  void zoom(double factor, double leastHeight, double mostHeight) {
    orthographic(Math.clamp(visibleHeight * factor, leastHeight, mostHeight), near, far);
  }

  private View project(double angle, double extent, double nearPlane, double farPlane) {
    fieldOfView = angle;
    visibleHeight = extent;
    near = nearPlane;
    far = farPlane;
    return this;
  }

  /**
   * Moves the eye along its line of sight until a sphere fills the view, and fits the depth range.
   */
  public View frame(double x, double y, double z, double radius) {
    double narrow = Math.min(1, aspect());
    double distance = 2 * radius;
    if (isOrthographic()) {
      orthographic(2 * radius / narrow, 0, 100 * radius);
    } else {
      distance = radius / Math.sin(Math.atan(Math.tan(fieldOfView / 2) * narrow));
      perspective(fieldOfView, radius / 100, Double.POSITIVE_INFINITY);
    }
    position.set(0, 0, distance).rotate(rotation).add(x, y, z);
    return this;
  }

  /** Returns whether the projection is parallel. */
  public boolean isOrthographic() {
    return visibleHeight > 0;
  }

  /** Returns how many world units show from bottom to top, at a distance in front of the eye. */
  public double heightAt(double distance) {
    if (hasWholePixels()) {
      double texels = visibleHeight * pixelsPerUnit / height;
      return (texels >= 1 ? Math.rint(texels) : 1 / Math.rint(1 / texels)) * height / pixelsPerUnit;
    }
    return isOrthographic() ? visibleHeight : 2 * distance * Math.tan(fieldOfView / 2);
  }

  /** Returns the position from which the picture is drawn, valid until the next call. */
  private Vector3dc eye() {
    if (!hasWholePixels()) {
      return position;
    }
    double pixel = heightAt(0) / height;
    rotation.normalize().transformInverse(position, eye);
    eye.x = snap(eye.x / pixel, width) * pixel;
    eye.y = snap(eye.y / pixel, height) * pixel;
    return eye.rotate(rotation);
  }

  /**
   * The middle of an odd number of pixels is the middle of a pixel, and not an edge. It rounds as
   * {@code cull.comp} rounds an image, so that one which the eye follows stands still.
   */
  private static double snap(double center, int pixels) {
    double half = pixels % 2 / 2.0;
    return Math.floor(center - half + 0.5371) + half;
  }

  /** Returns the distance of the near plane. */
  public double near() {
    return near;
  }

  /** Returns the distance of the far plane. */
  public double far() {
    return far;
  }

  /** Returns the picture's width in pixels. */
  public int width() {
    return width;
  }

  /** Returns the picture's height in pixels. */
  public int height() {
    return height;
  }

  /** Returns the width divided by the height. */
  public double aspect() {
    return (double) width / height;
  }

  /** Sets the size of the next picture. In a window, the renderer does this. */
  public void resize(int pixelsWide, int pixelsHigh) {
    if (pixelsWide < 1 || pixelsHigh < 1) {
      throw RenderError.BAD_RENDER_ARGUMENT.exception(
          "A picture of %sx%s pixels is empty. Give each side at least one."
              .formatted(pixelsWide, pixelsHigh));
    }
    width = pixelsWide;
    height = pixelsHigh;
  }

  /** Stores the matrix from world to clip space: y is up, and depth falls from 1 to 0. */
  public Matrix4d viewProjection(Matrix4d result) {
    if (isOrthographic()) {
      result.setOrthoSymmetric(heightAt(0) * aspect(), heightAt(0), far, near, true);
    } else {
      result.setPerspective(fieldOfView, aspect(), far, near, true);
    }
    Vector3dc from = eye();
    Quaterniond q = rotation.normalize().conjugate();
    result.rotate(q).translate(-from.x(), -from.y(), -from.z());
    q.conjugate();
    return result;
  }

  /** Returns the ray under a pixel position, such as the cursor's. */
  public Ray ray(double x, double y) {
    double unit = heightAt(near) / height;
    var origin = new Vector3d((x - width / 2.0) * unit, (height / 2.0 - y) * unit, -near);
    Vector3d direction =
        isOrthographic() ? new Vector3d(0, 0, -1) : origin.normalize(new Vector3d());
    return new Ray(origin.rotate(rotation).add(eye()), direction.rotate(rotation));
  }

  /**
   * Returns the x and y of the place on the plane z = 0 that lies under a pixel position, such as
   * the cursor's. Both are NaN where the view looks past that plane, which a {@link #planar} one
   * never does.
   */
  public Vector2d placeAt(double x, double y) {
    Ray ray = ray(x, y);
    Vector3dc from = ray.origin();
    Vector3dc along = ray.direction();
    double t = -from.z() / along.z();
    return Double.isFinite(t) && (t >= 0 || isOrthographic())
        ? new Vector2d(from.x() + t * along.x(), from.y() + t * along.y())
        : new Vector2d(Double.NaN);
  }

  /** Returns the pixel position at which a point shows, unless it is behind the eye. */
  public Optional<Vector2d> pixelOf(double x, double y, double z) {
    Vector4d clip = viewProjection(new Matrix4d()).transform(new Vector4d(x, y, z, 1));
    return clip.w > 0
        ? Optional.of(
            new Vector2d((1 + clip.x / clip.w) * width / 2, (1 - clip.y / clip.w) * height / 2))
        : Optional.empty();
  }
}
