package dev.gatun.bench.compare.result;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;

/** Writes results as an array with an object for each time. */
public final class ResultsJson {
  private ResultsJson() {}

  public static String of(Results results) {
    ArrayNode rows = new ObjectMapper().createArrayNode();
    for (Results.Case measured : results.cases()) {
      for (Entrant entrant : Entrant.values()) {
        results
            .time(measured, entrant)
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
