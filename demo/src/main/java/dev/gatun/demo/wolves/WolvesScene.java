package dev.gatun.demo.wolves;

import dev.gatun.demo.scene.ModelScene;
import picocli.CommandLine.Command;

/** Shows {@link Wolves}: the animals on their grass. */
@Command(name = "wolves", description = "Wolves hunt sheep, and sheep graze on a lattice of grass.")
public final class WolvesScene extends ModelScene<WolfRules> {
  /** Starts with the large case. */
  public WolvesScene() {
    super(new Wolves(), WolfRules.LARGE);
  }
}
