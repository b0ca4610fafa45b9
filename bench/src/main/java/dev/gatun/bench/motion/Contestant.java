package dev.gatun.bench.motion;

import dev.gatun.system.SimdMode;
import java.util.List;

/** The implementations of the kernels, by the names that reports show. */
public final class Contestant {
  /** Every name that {@link #start} takes. */
  public static final List<String> NAMES =
      List.of("gatun", "gatun-scalar", "gatun-by-hand", "artemis", "dominion");

  private Contestant() {}

  /** Returns a new simulation, which the caller closes. */
  public static Simulation start(String name, Kernel kernel, int entities) {
    boolean move = kernel == Kernel.MOVE;
    var plain = move ? PlainMotionSystems.MOVE : PlainMotionSystems.ORBIT;
    var byHand = move ? VectorMotionSystems.MOVE : VectorMotionSystems.ORBIT;
    return switch (name) {
      case "gatun" -> new GatunSimulation(plain, SimdMode.AUTO, entities);
      case "gatun-scalar" -> new GatunSimulation(plain, SimdMode.OFF, entities);
      case "gatun-by-hand" -> new GatunSimulation(byHand, SimdMode.AUTO, entities);
      case "artemis" -> new ArtemisSimulation(kernel, entities);
      case "dominion" -> new DominionSimulation(kernel, entities);
      default -> throw new IllegalArgumentException("No contestant " + name + " among " + NAMES);
    };
  }
}
