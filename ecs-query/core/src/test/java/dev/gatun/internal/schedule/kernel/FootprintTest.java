package dev.gatun.internal.schedule.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.component.Length;
import dev.gatun.simd.Footprint;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.At;
import dev.gatun.system.Each;
import dev.gatun.system.Sum;
import java.util.Locale;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A column that the footprint leaves out is not gathered, so it must never leave out too much. */
class FootprintTest {
  @Component
  record Bond(@EntityId long a, @EntityId long b) {}

  @Component
  @SuppressWarnings("ArrayRecordComponent")
  record Mass(float x, double y, @Length(2) int[] z) {}

  record Total(double value) {}

  private static final String ALL = "XYZ";

  @Each
  static void nested(@At("a") MassMut a, @At("b") MassMut b, BondRef bond, @EntityId long self) {
    a.x(b.y() < 0 ? (float) -b.y() : (self << 3) + b.z(a.z(1) > 0 ? 0 : 1));
  }

  @Each
  static void helped(@At("a") MassMut a, @At("b") MassMut b, BondRef bond) {
    copy(2.0, b, a);
  }

  private static void copy(double scale, MassRef from, MassMut to) {
    to.y(scale * from.x());
  }

  @Each
  static void whole(@At("a") MassMut a, @At("b") MassRef b, BondRef bond) {
    a.set(b.get());
  }

  @Each
  static void chosen(@At("a") MassMut a, @At("b") MassMut b, BondRef bond) {
    (bond.a() < bond.b() ? a : b).x(1);
  }

  @Each
  static void stored(@At("a") MassMut a, @At("b") MassMut b, BondRef bond) {
    MassMut other = a;
    other.x(b.x());
  }

  @Each
  static void swapped(@At("a") MassMut a, @At("b") MassMut b, BondRef bond) {
    if (bond.a() < bond.b()) {
      a = b;
    }
    a.x(1);
  }

  @Each
  static void captured(@At("a") MassMut a, @At("b") MassMut b, BondRef bond) {
    DoubleSupplier later = () -> b.y();
    a.y(later.getAsDouble());
  }

  @Each
  static void recursive(@At("a") MassMut a, @At("b") MassMut b, BondRef bond) {
    alternate(a, b, 3);
  }

  private static void alternate(MassMut first, MassMut second, int depth) {
    first.x(depth);
    if (depth > 0) {
      alternate(second, first, depth - 1);
    }
  }

  @Each
  void overridable(@At("a") MassMut a, @At("b") MassMut b, BondRef bond) {
    a.x(b.x());
  }

  @Each
  static void afterLoop(Sum<Total> sum, MassRef mass) {
    double total = 0;
    for (int i = 0; i < 2; i++) {
      total += mass.z(i);
    }
    sum.add(total);
  }

  @Each
  static void inLoop(Sum<Total> sum, MassRef mass) {
    for (int i = 0; i < 2; i++) {
      sum.add(mass.z(i));
    }
  }

  @Each
  static void handedOn(Sum<Total> sum, MassRef mass) {
    inLoop(sum, mass);
  }

  @Test
  void followsViewsThroughExpressionsAndHelpers() {
    assertThat(describe(FootprintTestSystems.NESTED)).isEqualTo("Xz yz");
    assertThat(describe(FootprintTestSystems.HELPED)).isEqualTo("Y x");
    assertThat(describe(FootprintTestSystems.WHOLE)).isEqualTo("XYZ xyz");
  }

  @Test
  void aViewThatIsLostMayDoAnything() {
    assertThat(describe(FootprintTestSystems.CHOSEN)).isEqualTo(ALL + " " + ALL);
    assertThat(describe(FootprintTestSystems.STORED)).isEqualTo(ALL + " x");
    assertThat(describe(FootprintTestSystems.SWAPPED)).isEqualTo(ALL + " " + ALL);
    assertThat(describe(FootprintTestSystems.CAPTURED)).isEqualTo("Y " + ALL);
    assertThat(describe(FootprintTestSystems.RECURSIVE)).isEqualTo(ALL + " " + ALL);
    assertThat(describe(FootprintTestSystems.overridable(this))).isEqualTo(ALL + " " + ALL);
  }

  @Test
  void onlyCallsOutsideLoopsHaveABound() {
    assertThat(SystemKernel.footprintOf(FootprintTestSystems.AFTER_LOOP).mayRepeatCalls(0))
        .isFalse();
    assertThat(SystemKernel.footprintOf(FootprintTestSystems.IN_LOOP).mayRepeatCalls(0)).isTrue();
    assertThat(SystemKernel.footprintOf(FootprintTestSystems.HANDED_ON).mayRepeatCalls(0)).isTrue();
  }

  /** Lists the fields of the first two views, in capitals if they may be written. */
  private static String describe(SystemDescriptor system) {
    Footprint footprint = SystemKernel.footprintOf(system);
    return Stream.of(0, 1)
        .map(view ->
            Stream.of("x", "y", "z")
                .filter(field -> footprint.uses(view, field))
                .map(
                    field -> footprint.writes(view, field) ? field.toUpperCase(Locale.ROOT) : field)
                .collect(Collectors.joining()))
        .collect(Collectors.joining(" "));
  }
}
