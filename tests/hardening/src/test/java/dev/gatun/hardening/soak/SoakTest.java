package dev.gatun.hardening.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.hardening.Kinds.Health;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A short version of {@code ./gatun soak}, which throws if anything grows. */
class SoakTest {
  private final List<String> readings = new ArrayList<>();
  private final Soak soak = new Soak(readings::add);

  @Test
  void aChurningWorldStaysFlatWithAndWithoutARenderer() throws Exception {
    soak.oneWorld(1_500);
    assertThat(readings).hasSize(11);
  }

  @Test
  void worldsLeaveNothingBehind() throws Exception {
    soak.manyWorlds(100);
    assertThat(readings).last().asString().startsWith("100 worlds");
  }

  @Test
  void theGaugesNoticeAWorldThatGrows() throws Exception {
    try (World world = World.create()) {
      world.spawn(new Health(1));
      Gauges before = Gauges.read();
      world.spawnMany(50_000, List.of(new Health(1)));
      assertThatThrownBy(() -> Gauges.read().checkFlatSince(before))
          .hasMessageStartingWith("Native memory grew");
    }
  }
}
