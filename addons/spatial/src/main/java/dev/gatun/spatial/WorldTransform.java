package dev.gatun.spatial;

import dev.gatun.component.Component;
import dev.gatun.component.Default;
import dev.gatun.memory.Storage;
import org.joml.Matrix4x3f;

/**
 * The place in the world of an entity that has a parent or children: the three rows of an affine
 * matrix, each ending in a coordinate of the position. {@code Transforms} adds, updates and removes
 * it.
 */
@Component(storage = Storage.PACKED)
public record WorldTransform(
    float m00,
    float m10,
    float m20,
    float x,
    float m01,
    float m11,
    float m21,
    float y,
    float m02,
    float m12,
    float m22,
    float z) {

  /** Returns the transform that changes nothing. */
  @Default
  public static WorldTransform identity() {
    return new WorldTransform(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0);
  }

  /** Returns a new matrix. */
  public Matrix4x3f toMatrix() {
    return new Matrix4x3f(m00, m01, m02, m10, m11, m12, m20, m21, m22, x, y, z);
  }
}
