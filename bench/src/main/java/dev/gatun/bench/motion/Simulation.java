package dev.gatun.bench.motion;

import dev.gatun.system.SimdMode;
import java.util.List;

/** One contestant's world, filled from {@link Particle#start}, with one kernel on one thread. */
public interface Simulation extends AutoCloseable {
  /** The contestants, by the names that reports show and {@link #start} takes. */
  List<String> CONTESTANTS =
      List.of("gatun", "gatun-scalar", "gatun-by-hand", "artemis", "dominion");

  /** Returns a new simulation, which the caller closes. */
  static Simulation start(String name, Kernel kernel, int entities) {
    boolean move = kernel == Kernel.MOVE;
    var plain = move ? PlainMotionSystems.MOVE : PlainMotionSystems.ORBIT;
    var byHand = move ? VectorMotionSystems.MOVE : VectorMotionSystems.ORBIT;
    return switch (name) {
      case "gatun" -> new GatunSimulation(plain, SimdMode.AUTO, entities);
      case "gatun-scalar" -> new GatunSimulation(plain, SimdMode.OFF, entities);
      case "gatun-by-hand" -> new GatunSimulation(byHand, SimdMode.AUTO, entities);
      case "artemis" -> new ArtemisSimulation(kernel, entities);
      case "dominion" -> new DominionSimulation(kernel, entities);
      default ->
          throw new IllegalArgumentException("No contestant " + name + " among " + CONTESTANTS);
    };
  }

  /** Advances every entity by {@link Kernel#STEP}. */
  void tick();

  /** Returns the present state of the entity that was spawned as number {@code index}. */
  Particle particle(int index);

  @Override
  void close();
}
