package dev.gatun.persist;

import java.util.List;

/**
 * How a save differed from the program that loaded it.
 *
 * @param losses each loss that was {@linkplain SaveLoader#acceptLosses accepted}, with its remedy.
 *     They are logged too.
 * @param unknownTypes the components, archetypes and events that this load found in neither the
 *     world nor the program. They are kept as they were, and saved again.
 */
public record LoadReport(List<String> losses, List<String> unknownTypes) {
  /** Copies the lists. */
  public LoadReport {
    losses = List.copyOf(losses);
    unknownTypes = List.copyOf(unknownTypes);
  }
}
