package dev.gatun.bench.motion;

import dev.gatun.component.Archetype;
import dev.gatun.component.Component;
import dev.gatun.world.World;

/** The entity that both kernels work on. */
@Archetype
public record Body(Position position, Velocity velocity) {
  /** A position in split columns. */
  @Component
  public record Position(float x, float y, float z) {}

  /** A velocity in split columns. */
  @Component
  public record Velocity(float x, float y, float z) {}

  /** Returns the body in a particle's state. */
  public static Body of(Particle p) {
    return new Body(new Position(p.x(), p.y(), p.z()), new Velocity(p.vx(), p.vy(), p.vz()));
  }

  /** Spawns bodies from {@link Particle#start}, and returns them in order. */
  public static long[] spawnAll(World world, int count) {
    Bodies bodies = Bodies.in(world);
    long[] entities = new long[count];
    for (int i = 0; i < count; i++) {
      entities[i] = bodies.spawn(of(Particle.start(i)));
    }
    return entities;
  }

  /** Returns this body's state. */
  public Particle toParticle() {
    return new Particle(
        position.x(), position.y(), position.z(), velocity.x(), velocity.y(), velocity.z());
  }
}
