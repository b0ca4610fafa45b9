package dev.gatun.bench.grid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PeersTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theGridAndTheHandWrittenCellsDoTheSameWork(boolean hashed) {
    Points at = new Points(10_000);
    HeapCells cells = new HeapCells(at);
    try (GridWorld world = new GridWorld(at, 2, hashed)) {
      for (int i = 0; i < 200; i++) {
        assertThat(world.moment(at.x[i], at.y[i], at.z[i]))
            .isPositive()
            .isCloseTo(cells.moment(at.x[i], at.y[i], at.z[i]), within(1e-4));
      }
    }
  }
}
