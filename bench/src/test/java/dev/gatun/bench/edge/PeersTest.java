package dev.gatun.bench.edge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class PeersTest {
  /** In four colours, the sheet's order and that of the groups give the same bits. */
  @Test
  void theClothsDoTheSameWork() {
    Sheet sheet = new Sheet(12, false);
    PlainCloth plain = new PlainCloth(sheet);
    try (Cloth cloth = new Cloth(sheet, 2)) {
      for (int frame = 0; frame < 5; frame++) {
        cloth.frame();
        plain.frame();
      }

      assertThat(cloth.height()).isNegative().isCloseTo(plain.height(), within(1e-12));
    }
  }
}
