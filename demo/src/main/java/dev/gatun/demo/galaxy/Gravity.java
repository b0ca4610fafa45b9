package dev.gatun.demo.galaxy;

import dev.gatun.spatial.PositionMut;
import dev.gatun.spatial.PositionRef;
import dev.gatun.system.Each;
import dev.gatun.system.Once;
import dev.gatun.system.Time;
import dev.gatun.world.World;

/** The scene's systems. They are plain Java; the engine puts the per-star ones on SIMD lanes. */
final class Gravity {
  private Gravity() {}

  @Each
  static void pullStars(VelocityMut velocity, PositionRef position, Cores cores, Time time) {
    pull(velocity, position, cores.first(), time.delta());
    pull(velocity, position, cores.second(), time.delta());
  }

  @Each
  static void moveStars(PositionMut position, VelocityRef velocity, Time time) {
    position.x(position.x() + velocity.x() * time.delta());
    position.y(position.y() + velocity.y() * time.delta());
    position.z(position.z() + velocity.z() * time.delta());
  }

  @Once
  static void moveCores(World world, Time time) {
    world.setResource(world.resource(Cores.class).after(time.delta()));
  }

  private static void pull(VelocityMut velocity, PositionRef position, Core core, float dt) {
    float dx = core.x() - position.x();
    float dy = core.y() - position.y();
    float dz = core.z() - position.z();
    float kick = core.pull(dx, dy, dz) * dt;
    velocity.x(velocity.x() + dx * kick);
    velocity.y(velocity.y() + dy * kick);
    velocity.z(velocity.z() + dz * kick);
  }
}
