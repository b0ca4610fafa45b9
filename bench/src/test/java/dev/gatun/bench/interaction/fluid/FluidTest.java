package dev.gatun.bench.interaction.fluid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FluidTest {
  @ParameterizedTest
  @CsvSource({"false, false", "false, true", "true, true"})
  void flowsAsTheCellListDoes(boolean shuffled, boolean branchless) {
    Dam dam = new Dam(150, shuffled);
    CellList list = new CellList(dam, branchless);
    try (Fluid fluid = new Fluid(dam, 1)) {
      // Long enough for the water to press into the walls.
      for (int round = 0; round < 6; round++) {
        fluid.advance(10);
        list.advance(10);
        // The two sum their neighbours in different orders.
        assertThat(fluid.kineticEnergy())
            .isPositive()
            .isCloseTo(list.kineticEnergy(), withinPercentage(1e-8));
      }
    }
  }
}
