package dev.gatun.simd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.simd.fake.FakeSystem;
import dev.gatun.simd.plan.Target;
import dev.gatun.simd.run.LaneLoop;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LanesTest {
  static Stream<String> systems() {
    return Arrays.stream(LaneSystems.class.getDeclaredMethods())
        .filter(method -> !method.isSynthetic())
        .map(Method::getName)
        .sorted();
  }

  @ParameterizedTest
  @MethodSource("systems")
  void everyRowRunsOnLanesWithTheSameResult(String name) {
    FakeSystem system = new FakeSystem(MethodHandles.lookup(), LaneSystems.class, name);
    for (Target target : Paths.TARGETS) {
      String description = name + " on " + target;
      LaneLoop lanes = Paths.lanes(Paths.kernel(system, target), description);
      assertThat(Paths.compare(system, lanes, 1, 5, 600, description)).as(description).isZero();
    }
  }

  @ParameterizedTest
  @MethodSource("systems")
  void theCopiedLoopGivesTheSameResult(String name) {
    FakeSystem system = new FakeSystem(MethodHandles.lookup(), LaneSystems.class, name);
    Runner scalar = new Kernel(system.source(), system.reference()).scalar("of the test");
    assertThat(scalar.explain()).isEqualTo("scalar, because of the test");
    Paths.compareScalar(system, 2, 100, name);
  }
}
