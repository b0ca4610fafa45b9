package dev.gatun.bench.interaction.cloth;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PeersTest {
  private static final int KNOTS = 16 * 16;

  /** Unless the yarns are shuffled, the groups of edges are the weave's four passes. */
  @ParameterizedTest
  @CsvSource({"false, false, 1", "false, true, 1", "true, false, 2"})
  void theClothsFallAlikeToTheBit(boolean edges, boolean shuffled, int threads) {
    Weave weave = new Weave(KNOTS, shuffled);
    ClothArrays arrays = new ClothArrays(weave);
    try (Cloth cloth = new Cloth(weave, edges, threads)) {
      for (int step = 0; step < 50; step++) {
        cloth.step();
        arrays.step();
      }
      for (int i = 0; i < KNOTS; i++) {
        assertThat(cloth.knot(i)).isEqualTo(arrays.knot(i));
      }
      assertThat(cloth.knot(0).y()).isZero();
      assertThat(cloth.knot(1).y()).isNegative().isGreaterThan(cloth.knot(KNOTS - 1).y());
    }
  }
}
