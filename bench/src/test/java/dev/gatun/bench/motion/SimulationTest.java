package dev.gatun.bench.motion;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openjdk.jmh.annotations.Param;

class SimulationTest {
  // More than one chunk in every contestant, and no multiple of a vector's length.
  private static final int ENTITIES = 5_003;
  private static final int TICKS = 20;

  @ParameterizedTest
  @EnumSource
  void allComputeTheSameBits(Kernel kernel) {
    List<Particle> expected = byPlainLoop(kernel);
    for (String name : Simulation.CONTESTANTS) {
      try (Simulation simulation = Simulation.start(name, kernel, ENTITIES)) {
        for (int tick = 0; tick < TICKS; tick++) {
          simulation.tick();
        }
        for (int i = 0; i < ENTITIES; i++) {
          assertThat(simulation.particle(i))
              .as("%s, entity %s", name, i)
              .isEqualTo(expected.get(i));
        }
      }
    }
  }

  @Test
  void orbitTakesBothSidesOfEachBranch() {
    List<Particle> end = byPlainLoop(Kernel.ORBIT);
    assertThat(end).anyMatch(p -> p.y() == Kernel.FLOOR).allMatch(p -> p.y() >= Kernel.FLOOR);
    assertThat(end.stream().map(p -> Math.hypot(Math.hypot(p.vx(), p.vy()), p.vz())))
        .anyMatch(speed -> speed < Kernel.MAX_SPEED - 1)
        .anyMatch(speed -> speed > Kernel.MAX_SPEED - 1e-4)
        .allMatch(speed -> speed < Kernel.MAX_SPEED + 1e-4);
  }

  @Test
  void theBenchmarkRunsEveryContestant() throws NoSuchFieldException {
    Param names = MotionBenchmark.Running.class.getField("contestant").getAnnotation(Param.class);
    assertThat(names.value()).containsExactlyElementsOf(Simulation.CONTESTANTS);
  }

  private static List<Particle> byPlainLoop(Kernel kernel) {
    return IntStream.range(0, ENTITIES).mapToObj(i -> afterTicks(kernel, i)).toList();
  }

  private static Particle afterTicks(Kernel kernel, int index) {
    Particle particle = Particle.start(index);
    for (int tick = 0; tick < TICKS; tick++) {
      particle = kernel.apply(particle);
    }
    return particle;
  }
}
