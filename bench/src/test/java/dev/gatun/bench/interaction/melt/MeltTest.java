package dev.gatun.bench.interaction.melt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class MeltTest {
  @Test
  void startsWithThePublishedEnergyAndKeepsItsTotal() {
    Crystal crystal = new Crystal(256);
    try (Melt melt = new Melt(crystal, 2)) {
      // A perfect crystal's energy for each atom does not depend on its size.
      assertThat(melt.potentialEnergy()).isCloseTo(-6.7733681, within(1e-7));
      assertThat(melt.kineticEnergy()).isCloseTo(1.5 * 1.44 * 255 / 256, within(1e-12));
      double total = melt.potentialEnergy() + melt.kineticEnergy();

      melt.advance(20);

      assertThat(melt.potentialEnergy()).isGreaterThan(-6);
      assertThat(melt.potentialEnergy() + melt.kineticEnergy()).isCloseTo(total, within(0.02));
    }
  }

  @Test
  void theStandardSizeIsAWholeCube() {
    assertThat(new Crystal(32_000).atoms()).isEqualTo(32_000);
  }
}
