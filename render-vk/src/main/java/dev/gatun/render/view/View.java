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
  private final Vector3d position = new Vector3d(0, 0, 10);
  private final Quaterniond rotation = new Quaterniond();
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
    return isOrthographic() ? visibleHeight : 2 * distance * Math.tan(fieldOfView / 2);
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
      result.setOrthoSymmetric(visibleHeight * aspect(), visibleHeight, far, near, true);
    } else {
      result.setPerspective(fieldOfView, aspect(), far, near, true);
    }
    Quaterniond q = rotation.normalize().conjugate();
    result.rotate(q).translate(-position.x, -position.y, -position.z);
    q.conjugate();
    return result;
  }

  /** Returns the ray under a pixel position, such as the cursor's. */
  public Ray ray(double x, double y) {
    double unit = heightAt(near) / height;
    var origin = new Vector3d((x - width / 2.0) * unit, (height / 2.0 - y) * unit, -near);
    Vector3d direction =
        isOrthographic() ? new Vector3d(0, 0, -1) : origin.normalize(new Vector3d());
    return new Ray(origin.rotate(rotation).add(position), direction.rotate(rotation));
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
