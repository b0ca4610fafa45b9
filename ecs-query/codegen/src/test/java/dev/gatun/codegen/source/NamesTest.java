package dev.gatun.codegen.source;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
  @ParameterizedTest
  @CsvSource({"Body,Bodies", "Unit,Units", "Toy,Toys", "Box,Boxes", "Boss,Bosses", "Torch,Torches"})
  void plurals(String singular, String plural) {
    assertThat(Names.plural(singular)).isEqualTo(plural);
  }

  @ParameterizedTest
  @CsvSource({
    "move,MOVE",
    "maxHP,MAX_HP",
    "toXYPlane,TO_XY_PLANE",
    "poseM31,POSE_M31",
    "idle,IDLE"
  })
  void constants(String name, String constant) {
    assertThat(Names.constant(name)).isEqualTo(constant);
  }
}
