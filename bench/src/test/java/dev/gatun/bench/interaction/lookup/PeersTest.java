package dev.gatun.bench.interaction.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each world does the same operations in the same order as its arrays, so the bits agree. */
class PeersTest {
  private static final int ENTITIES = 15 * 15;

  @Test
  void heatSpreadsAlike() {
    HeatArrays arrays = new HeatArrays(ENTITIES);
    float first = arrays.degrees(0);
    try (Heat heat = new Heat(arrays)) {
      for (int step = 0; step < 5; step++) {
        heat.step();
        arrays.step();
      }
      for (int i = 0; i < ENTITIES; i++) {
        assertThat(heat.degrees(i)).isEqualTo(arrays.degrees(i));
      }
      assertThat(heat.degrees(0)).isNotEqualTo(first);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eachHunterSeesTheSamePrey(boolean moving) {
    ChaseArrays arrays = new ChaseArrays(ENTITIES, moving);
    try (Chase chase = new Chase(arrays)) {
      chase.step();
      arrays.step();
      for (int i = 0; i < ENTITIES; i++) {
        assertThat(chase.seen(i)).isPositive().isEqualTo(arrays.seen[i]);
      }
    }
  }
}
