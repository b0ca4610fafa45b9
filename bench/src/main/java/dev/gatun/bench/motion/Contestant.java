package dev.gatun.bench.motion;

import java.util.List;

/** The implementations of the kernels, by the names that reports show. */
public final class Contestant {
  /** Every name that {@link #start} takes. */
  public static final List<String> NAMES = List.of("artemis", "dominion");

  private Contestant() {}

  /** Returns a new simulation, which the caller closes. */
  public static Simulation start(String name, Kernel kernel, int entities) {
    return switch (name) {
      case "artemis" -> new ArtemisSimulation(kernel, entities);
      case "dominion" -> new DominionSimulation(kernel, entities);
      default -> throw new IllegalArgumentException("No contestant " + name + " among " + NAMES);
    };
  }
}
