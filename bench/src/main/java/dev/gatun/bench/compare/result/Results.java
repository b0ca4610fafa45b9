package dev.gatun.bench.compare.result;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The times of one run, in nanoseconds for each entity, in the order of measuring. */
public final class Results {
  private final Map<Case, Map<Entrant, Figure>> times = new LinkedHashMap<>();

  /**
   * A scenario at one size.
   *
   * @param scenario its name
   * @param entities how many it works on
   */
  public record Case(String scenario, int entities) {}

  public void put(Case measured, Entrant entrant, Figure time) {
    times.computeIfAbsent(measured, _ -> new EnumMap<>(Entrant.class)).put(entrant, time);
  }

  public void putAll(Results more) {
    more.times.forEach(
        (measured, row) -> row.forEach((entrant, time) -> put(measured, entrant, time)));
  }

  public List<Case> cases() {
    return List.copyOf(times.keySet());
  }

  public Optional<Figure> time(Case measured, Entrant entrant) {
    return Optional.ofNullable(times.getOrDefault(measured, Map.of()).get(entrant));
  }

  /** Returns the least time among those of the entrants that have one. */
  public Optional<Figure> fastest(Case measured, List<Entrant> entrants) {
    return entrants.stream()
        .flatMap(entrant -> time(measured, entrant).stream())
        .min(Comparator.comparingDouble(Figure::value));
  }

  /** Returns how many times as fast as the best ECS peer Gatun is. */
  public Optional<Figure> lead(Case measured) {
    return time(measured, Entrant.GATUN)
        .flatMap(ours -> fastest(measured, Entrant.ECS_PEERS).map(best -> best.over(ours)));
  }

  /** Returns an array with an object for each time. */
  public String toJson() {
    ArrayNode rows = new ObjectMapper().createArrayNode();
    for (Case measured : cases()) {
      for (Entrant entrant : Entrant.values()) {
        time(measured, entrant)
            .ifPresent(time ->
                rows.addObject()
                    .put("scenario", measured.scenario())
                    .put("entities", measured.entities())
                    .put("contestant", entrant.id())
                    .put("nanosPerEntity", time.value())
                    .put("error", time.error()));
      }
    }
    return rows.toPrettyString() + "\n";
  }
}
