package dev.gatun.render.component;

/** A property of a drawn entity that fields of any component can supply. */
public enum Slot {
  /** Two or three numbers. */
  POSITION,
  /** A quaternion as x, y, z and w, or one angle about z in radians. */
  ROTATION,
  /** One factor, or one for each of two or three axes. */
  SCALE,
  /** Three or four linear floats or doubles; as many sRGB bytes; or one int as {@code 0xRRGGBB}. */
  COLOR,
  /** A sprite's diameter. */
  SIZE,
  /** A {@link Mesh} id, as an integer or an enum's ordinal. */
  MESH,
  /** A {@link Material} id, as an integer or an enum's ordinal. */
  MATERIAL,
  /** The vector from a line's start to its end: two or three numbers. */
  LINE,
  /** The three rows of an affine matrix, which override position, rotation and scale. */
  TRANSFORM
}
