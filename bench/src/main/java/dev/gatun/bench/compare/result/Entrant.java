package dev.gatun.bench.compare.result;

import java.util.List;
import java.util.Locale;

/** Who takes part in the comparison. */
public enum Entrant {
  GATUN("Gatun"),
  ARTEMIS("Artemis-odb"),
  DOMINION("Dominion"),
  ENTT("EnTT"),
  C("C arrays"),
  LAMMPS("LAMMPS");

  /** Those that run in JMH. LAMMPS does only the melt, which has a table of its own. */
  public static final List<Entrant> IN_JMH = List.of(GATUN, ARTEMIS, DOMINION, ENTT, C);

  /** The libraries of which the fastest counts as the best. */
  public static final List<Entrant> ECS_PEERS = List.of(ARTEMIS, DOMINION, ENTT);

  /** The peers that run on the JVM. */
  public static final List<Entrant> JVM_PEERS = List.of(ARTEMIS, DOMINION);

  private final String title;

  Entrant(String title) {
    this.title = title;
  }

  /** Returns the name in JSON. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String title() {
    return title;
  }
}
