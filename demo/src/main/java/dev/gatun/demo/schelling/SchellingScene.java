package dev.gatun.demo.schelling;

import dev.gatun.demo.scene.ModelScene;
import java.util.Optional;
import picocli.CommandLine.Command;

/** Shows {@link Schelling}: a tile for each agent, in its group's colour. */
@Command(name = "schelling", description = "Two groups with mild preferences drift apart.")
public final class SchellingScene extends ModelScene<SchellingRules> {
  /** Starts with the large case. */
  public SchellingScene() {
    super(new Schelling(), SchellingRules.LARGE);
  }

  @Override
  protected Optional<String> entitiesParameter() {
    return Optional.of("agents");
  }
}
