package dev.gatun.demo.galaxy;

/** The centre of a galaxy, which holds all of its mass as a Plummer sphere. Gravity is 1. */
record Core(float x, float y, float z, float vx, float vy, float vz, float mass) {
  /** The square of the radius within which a core's pull fades out. */
  static final float SOFTENING2 = 0.09f;

  /** Returns the acceleration per unit of distance, at the offset given from the core. */
  float pull(float dx, float dy, float dz) {
    float distance2 = dx * dx + dy * dy + dz * dz + SOFTENING2;
    return mass / (distance2 * (float) Math.sqrt(distance2));
  }

  /** Returns this core one step later, in the field of the other. */
  Core after(float dt, Core other) {
    float dx = other.x - x;
    float dy = other.y - y;
    float dz = other.z - z;
    float kick = other.pull(dx, dy, dz) * dt;
    float nextVx = vx + dx * kick;
    float nextVy = vy + dy * kick;
    float nextVz = vz + dz * kick;
    return new Core(
        x + nextVx * dt, y + nextVy * dt, z + nextVz * dt, nextVx, nextVy, nextVz, mass);
  }
}
