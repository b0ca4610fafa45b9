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
  /** A sprite's or a billboard's diameter, or a trail's width. */
  SIZE,
  /** A {@link Mesh} id, as an integer or an enum's ordinal. */
  MESH,
  /** A {@link Material} id, as an integer or an enum's ordinal. */
  MATERIAL,
  /** The vector from a line's start to its end: two or three numbers. */
  LINE,
  /** The three rows of an affine matrix, which override position, rotation and scale. */
  TRANSFORM,
  /** One number that is added to z, for positions that have only x and y. */
  DEPTH,
  /** An {@link Image}'s id, as an integer or an enum's ordinal. */
  IMAGE,
  /** One number: the frame of an image's sheet. A fraction is rounded down, and it wraps round. */
  FRAME,
  /** Two numbers, as in {@link Pivot}. */
  PIVOT,
  /** One or two booleans, as in {@link Flip}. A number other than 0 is true. */
  FLIP,
  /**
   * One number: how far above its place on the ground an entity is drawn. A layer that sorts by y
   * takes it off.
   */
  ELEVATION
}
