package dev.gatun.demo.slime;

import dev.gatun.demo.scene.ModelScene;
import java.util.Optional;
import picocli.CommandLine.Command;

/** Shows {@link Slime}: the trail, without the agents that lay it. */
@Command(name = "slime", description = "A slime mould's agents weave a network out of their trail.")
public final class SlimeScene extends ModelScene<SlimeRules> {
  /** Starts with as many agents as a laptop moves at the display's rate. */
  public SlimeScene() {
    super(new Slime(), laptopSized(SlimeRules.LARGE));
  }

  private static SlimeRules laptopSized(SlimeRules rules) {
    return new SlimeRules(512, 100_000, rules.reach(), rules.angle(), rules.turn(), rules.decay());
  }

  @Override
  protected Optional<String> entitiesParameter() {
    return Optional.of("agents");
  }
}
