package dev.gatun.hardening.limits;

import static dev.gatun.hardening.limits.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.Component;
import dev.gatun.component.Length;
import dev.gatun.error.SimdError;
import dev.gatun.memory.Storage;
import dev.gatun.schedule.Schedule;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.Each;
import dev.gatun.system.Each.Simd;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What is within a limit runs on lanes. What is past it is refused where lanes are required. */
@SuppressWarnings("ArrayRecordComponent")
class LaneLimitsTest {
  @Component
  record Cell(int value) {}

  @Component(storage = Storage.PACKED)
  record Wide(int value, @Length(63) int[] rest) {}

  @Component(storage = Storage.PACKED)
  record Wider(int value, @Length(64) int[] rest) {}

  static final class Edge {
    private Edge() {}

    @Each(simd = Simd.REQUIRED)
    static void table(CellMut cell) {
      cell.value(stored(cell.value(), 32));
    }

    @Each(simd = Simd.REQUIRED)
    static void longerTable(CellMut cell) {
      cell.value(stored(cell.value(), 33));
    }

    @Each(simd = Simd.REQUIRED)
    static void wide(CellMut cell, WideRef wide) {
      cell.value(wide.value());
    }

    @Each(simd = Simd.REQUIRED)
    static void wider(CellMut cell, WiderRef wide) {
      cell.value(wide.value());
    }

    @Each(simd = Simd.REQUIRED)
    static void calls(CellMut cell) {
      cell.value(chain(cell.value(), 31));
    }

    @Each(simd = Simd.REQUIRED)
    static void deeperCalls(CellMut cell) {
      cell.value(chain(cell.value(), 32));
    }

    @Each(simd = Simd.REQUIRED)
    static void operations(CellMut cell) {
      cell.value(steps(cell.value(), 990));
    }

    @Each(simd = Simd.REQUIRED)
    static void moreOperations(CellMut cell) {
      cell.value(steps(cell.value(), 1001));
    }

    private static int stored(int index, int length) {
      int[] table = new int[length];
      table[index] = index * index;
      return table[31];
    }

    private static int chain(int value, int calls) {
      return calls == 1 ? value : chain(value * 3, calls - 1);
    }

    /** Each step is two operations. */
    private static int steps(int value, int count) {
      return count == 1 ? value * 3 ^ 5 : steps(steps(value, count / 2), count - count / 2);
    }
  }

  @AutoClose private final World world = World.create();

  @Test
  void entriesOfALocalArray() {
    assertThat(result(EdgeSystems.TABLE, 31)).isEqualTo(961);
    assertScalar(EdgeSystems.LONGER_TABLE, "creates an array");
  }

  @Test
  void bytesOfAPackedComponent() {
    assertThat(result(EdgeSystems.WIDE, 0)).isEqualTo(7);
    assertScalar(EdgeSystems.WIDER, "260 bytes");
  }

  @Test
  void depthOfCalls() {
    assertThat(result(EdgeSystems.CALLS, 1)).isEqualTo(Edge.chain(1, 31));
    assertScalar(EdgeSystems.DEEPER_CALLS, "32 deep");
  }

  @Test
  void operations() {
    assertThat(result(EdgeSystems.OPERATIONS, 1)).isEqualTo(Edge.steps(1, 990));
    assertScalar(EdgeSystems.MORE_OPERATIONS, "limit is 2000");
  }

  private int result(SystemDescriptor system, int value) {
    long[] entities =
        IntStream.range(0, 64)
            .mapToLong(_ -> world.spawn(new Cell(value), new Wide(7, new int[63])))
            .toArray();
    try (Schedule schedule = Schedule.builder(world).simd(SimdMode.FORCE).add(system).build()) {
      schedule.tick(1);
    }
    return world.get(entities[0], Cell.class).value();
  }

  private void assertScalar(SystemDescriptor system, String reason) {
    assertRefused(
        SimdError.NOT_VECTORIZABLE, reason, () -> Schedule.builder(world).add(system).build());
  }
}
