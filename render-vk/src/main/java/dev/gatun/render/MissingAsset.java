package dev.gatun.render;

import java.util.Optional;

/**
 * An id that entities have, and that does not show what it did when they got it.
 *
 * @param component the {@code Mesh}, {@code Material} or {@code Image} with that id; an image's
 *     frame is 0
 * @param label what the last save that was loaded calls it: a name in quotes, or a description. If
 *     that has none, the id.
 * @param shownInstead the label of another asset that has this id now; empty if none has it
 * @param entities how many entities have it, disabled ones and prefabs included
 */
public record MissingAsset(
    Record component, String label, Optional<String> shownInstead, int entities) {
  @Override
  public String toString() {
    return "%s %s, used by %s %s, %s"
        .formatted(
            component.getClass().getSimpleName(),
            label,
            entities,
            entities == 1 ? "entity" : "entities",
            shownInstead.map(other -> "has lost its key to " + other).orElse("is not uploaded"));
  }
}
