package dev.gatun.persist;

import java.util.List;
import java.util.Map;

/**
 * The entities that a {@link SceneFile} added to a world. Immutable.
 *
 * @param entities the new entities, in the order of the file
 * @param ids those that have an {@code "id"} in the file, by it
 * @param warnings one sentence for each reference to something outside the scene, which became no
 *     entity. They are logged too.
 */
public record LoadedScene(List<Long> entities, Map<String, Long> ids, List<String> warnings) {
  /** Copies the collections. */
  public LoadedScene {
    entities = List.copyOf(entities);
    ids = Map.copyOf(ids);
    warnings = List.copyOf(warnings);
  }
}
