package dev.gatun.codegen.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.codegen.sample.Samples.Mood;
import dev.gatun.codegen.sample.Samples.Terrain;
import dev.gatun.codegen.sample.Samples.Vec3;
import dev.gatun.space.Space;
import dev.gatun.world.World;
import java.util.List;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class LatticeViewTest {
  @Test
  void everyKindOfFieldComesBackAndLeavesTheNextCellsAlone() {
    Terrain value =
        new Terrain(
            true,
            -0.1,
            (byte) -2,
            '\uffff',
            (short) -4,
            -5,
            Long.MIN_VALUE,
            -7,
            Mood.ASLEEP,
            new Vec3(8, 9, 10),
            new Vector3f(11, 12, 13));
    try (World world = World.create()) {
      Terrain blank = world.createLattice(Terrain.class, Space.walled(3, 1)).get(0);
      TerrainLattice.Mut terrain = world.latticeView(TerrainLattice.Mut.class);

      terrain.set(1, value);

      assertThat(List.of(terrain.get(0), terrain.get(1), terrain.get(2)))
          .containsExactly(blank, value, blank);
      assertThat(List.of(terrain.atY(1), terrain.sampleHeadingZ(1, 0.5f)))
          .containsExactly(9f, 6.5f);
    }
  }
}
