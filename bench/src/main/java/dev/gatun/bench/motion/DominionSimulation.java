package dev.gatun.bench.motion;

import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.gatun.bench.motion.HeapMotion.Position;
import dev.gatun.bench.motion.HeapMotion.Velocity;

/** Dominion, through {@code findCompositionsWith}, its query that skips the entity handles. */
final class DominionSimulation implements Simulation {
  static {
    System.setProperty("dominion.show-banner", "false");
  }

  private final Dominion dominion = Dominion.create();
  private final Kernel kernel;
  private final Entity[] handles;

  DominionSimulation(Kernel kernel, int entities) {
    this.kernel = kernel;
    Composition.Of2<Position, Velocity> body =
        dominion.composition().of(Position.class, Velocity.class);
    handles = new Entity[entities];
    for (int i = 0; i < entities; i++) {
      Position position = new Position();
      Velocity velocity = new Velocity();
      HeapMotion.set(position, velocity, Particle.start(i));
      handles[i] = dominion.createPreparedEntity(body.withValue(position, velocity));
    }
  }

  @Override
  public void tick() {
    if (kernel == Kernel.MOVE) {
      move();
    } else {
      orbit();
    }
  }

  private void move() {
    for (var body : dominion.findCompositionsWith(Position.class, Velocity.class)) {
      HeapMotion.move(body.comp1(), body.comp2(), Kernel.STEP);
    }
  }

  private void orbit() {
    for (var body : dominion.findCompositionsWith(Position.class, Velocity.class)) {
      HeapMotion.orbit(body.comp1(), body.comp2(), Kernel.STEP);
    }
  }

  @Override
  public Particle particle(int index) {
    return HeapMotion.get(handles[index].get(Position.class), handles[index].get(Velocity.class));
  }

  @Override
  public void close() {
    dominion.close();
  }
}
