package dev.gatun.internal.schedule.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.internal.query.QueryPlan;
import dev.gatun.internal.query.RowBinder;
import dev.gatun.internal.query.RowParameter;
import dev.gatun.internal.schedule.kernel.Swarm.Blend;
import dev.gatun.internal.schedule.kernel.Swarm.Burning;
import dev.gatun.internal.schedule.kernel.Swarm.Cargo;
import dev.gatun.internal.schedule.kernel.Swarm.Drift;
import dev.gatun.internal.schedule.kernel.Swarm.Hauler;
import dev.gatun.internal.schedule.kernel.Swarm.Mood;
import dev.gatun.internal.schedule.kernel.Swarm.Mover;
import dev.gatun.internal.schedule.kernel.Swarm.Place;
import dev.gatun.internal.schedule.kernel.Swarm.Vec2;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.Lifetime;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.spi.Loop;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SystemKernelTest {
  private static final AccessScope STAMPING =
      new AccessScope() {
        @Override
        public void check() {}

        @Override
        public long stamp() {
          return 12_345;
        }

        @Override
        public void checkConfined() {}

        @Override
        public boolean isConfined() {
          return true;
        }

        @Override
        public Lifetime lifetime(boolean writes) {
          return AccessScope.NONE.lifetime(writes);
        }
      };

  @Test
  void generatedViewsRunOnLanesAndLeaveTheSameBytes() throws Exception {
    for (SystemDescriptor system : List.of(SwarmSystems.WANDER, SwarmSystems.HAUL)) {
      SystemKernel lanes = SystemKernel.of(system, SimdMode.FORCE);
      assertThat(lanes.explain()).matches("vectorized, \\d+ lanes");
      List<Integer> expected = chunksAfter(system, system.loop());
      assertThat(expected).isNotEqualTo(chunksAfter(system, (_, _, _, _) -> {}));
      assertThat(chunksAfter(system, lanes)).isEqualTo(expected);
      assertThat(chunksAfter(system, SystemKernel.of(system, SimdMode.OFF))).isEqualTo(expected);
    }
  }

  @Test
  void viewsWithNoColumnsStayScalarAndSayWhy() throws Exception {
    assertScalar(SwarmSystems.BURN, "it uses the sparse component Burning (Swarm.java:");
    assertScalar(SwarmSystems.COOL, "it takes an optional DriftRef (Swarm.java:");
    assertScalar(SwarmSystems.REST, "it is marked simd = NEVER");
  }

  @Test
  void aSystemThatRequiresLanesIsRefusedInEveryMode() {
    for (SimdMode mode : SimdMode.values()) {
      assertThatThrownBy(() -> SystemKernel.of(SwarmSystems.SWAY, mode))
          .hasMessageStartingWith(
              "E501: Swarm.sway requires SIMD, but it calls Math.cos and not SimdMath.cos (Swarm.java:");
    }
  }

  private static void assertScalar(SystemDescriptor system, String reason) throws Exception {
    SystemKernel kernel = SystemKernel.of(system, SimdMode.FORCE);
    assertThat(kernel.isVectorized()).isFalse();
    assertThat(kernel.explain()).startsWith("scalar, because " + reason);
    assertThat(chunksAfter(system, kernel)).isEqualTo(chunksAfter(system, system.loop()));
  }

  /** Returns a hash of each chunk's bytes, stamps included, after a loop has run over them. */
  private static List<Integer> chunksAfter(SystemDescriptor system, Loop loop) throws Exception {
    List<RowParameter> parameters =
        Stream.of(system.method().getGenericParameterTypes()).map(RowParameter::of).toList();
    try (World world = populated()) {
      WorldCore core = world.core();
      var spec = RowParameter.specOf(null, parameters.stream().filter(Objects::nonNull).toList());
      QueryPlan plan = new QueryPlan(core.store(), core.events(), spec);
      RowBinder binder = new RowBinder(plan, STAMPING, parameters.size());
      for (int i = 0; i < parameters.size(); i++) {
        if (parameters.get(i) != null) {
          binder.bind(i, parameters.get(i));
        }
      }
      List<Integer> hashes = new ArrayList<>();
      plan.begin(STAMPING.stamp());
      for (int i = 0; i < plan.chunkCount(); i++) {
        binder.runRows(loop, i, 0, plan.chunk(i).size());
        hashes.add(Arrays.hashCode(plan.chunk(i).memory().toArray(ValueLayout.JAVA_BYTE)));
      }
      plan.end();
      return hashes;
    }
  }

  private static World populated() {
    World world = World.create();
    for (int i = 0; i < 700; i++) {
      Place place = new Place(new Vec2(i % 97, i * 0.5f));
      Drift drift = new Drift(i * 0.25f, i % 2 == 0 ? Mood.CALM : Mood.WILD, i % 3 == 0, (short) i);
      Cargo cargo = new Cargo((byte) (i % 7), i * 1.5);
      Blend blend = new Blend(new float[] {i, -2, 0});
      world.spawn(new Hauler(new Mover(place, drift), cargo, blend));
      world.spawn(i % 5 == 0 ? new Burning(i) : blend, drift, place);
    }
    return world;
  }
}
