package dev.gatun.schedule;

import static dev.gatun.schedule.Fixtures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gatun.error.ScheduleError;
import dev.gatun.schedule.Fixtures.Spot;
import dev.gatun.system.Each;
import dev.gatun.system.Sum;
import dev.gatun.world.World;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SumFieldsTest {
  record X(double total) {}

  record Y(float total) {}

  record Two(double x, float y) {}

  record Three(float a, double b, double c) {}

  record Four(double a, double b, double c, double d) {}

  record Five(double a, double b, double c, double d, double e) {}

  record Six(double a, double b, double c, double d, double e, double f) {}

  record Seven(double a, double b, double c, double d, double e, double f, float g) {}

  record Mixed(double total, int count) {}

  record Empty() {}

  static final class Totals {
    private Totals() {}

    @Each
    static void measure(SpotRef spot, Sum<X> x, Sum<Y> y, Sum<Two> both, Sum<Seven> wide) {
      x.add(spot.x() / 3.0);
      y.addTo(0, spot.y());
      both.add(spot.x() / 3.0, spot.y());
      wide.addTo(2, spot.x() / 3.0);
      wide.addTo(6, spot.y());
    }
  }

  @AutoClose private final World world = World.create();

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 8})
  void eachFieldHasTheBitsOfASumOfItsOwn(int threads) {
    SplittableRandom random = new SplittableRandom(1);
    world.spawnMany(
        50_000,
        List.of(Spot.class),
        (i, row) ->
            row.set(new Spot(Math.scalb(random.nextFloat(-1, 1), i % 40), random.nextFloat())));
    try (Schedule schedule = Fixtures.eager(world, threads).add(TotalsSystems.MEASURE).build()) {
      Fixtures.tick(schedule, 2);
    }
    double x = world.resource(X.class).total();
    float y = world.resource(Y.class).total();

    assertThat(y).isBetween(24_000f, 26_000f);
    assertThat(world.resource(Two.class)).isEqualTo(new Two(x, y));
    assertThat(world.resource(Seven.class)).isEqualTo(new Seven(0, 0, x, 0, 0, 0, y));
  }

  @Test
  void numbersGoToTheFieldsInOrder() {
    assertThat(sum(Three.class, sum -> sum.add(1, 2, 3))).isEqualTo(new Three(1, 2, 3));
    assertThat(sum(Four.class, sum -> sum.add(1, 2, 3, 4))).isEqualTo(new Four(1, 2, 3, 4));
    assertThat(sum(Five.class, sum -> sum.add(1, 2, 3, 4, 5))).isEqualTo(new Five(1, 2, 3, 4, 5));
    assertThat(sum(Six.class, sum -> sum.add(1, 2, 3, 4, 5, 6)))
        .isEqualTo(new Six(1, 2, 3, 4, 5, 6));
  }

  @Test
  void theRecordIsNewOnlyIfSomeFieldChanged() {
    double[] y = {2};
    SystemSpec system =
        SystemSpec.builder("add").sum(Two.class).once(c -> c.sum(Two.class).add(1, y[0]));
    try (Schedule schedule = Fixtures.eager(world, 1).add(system).build()) {
      schedule.tick(1);
      Two first = world.resource(Two.class);
      schedule.tick(1);
      assertThat(world.resource(Two.class)).isSameAs(first);
      y[0] = 3;
      schedule.tick(1);
      assertThat(world.resource(Two.class)).isEqualTo(new Two(1, 3));
    }
  }

  @Test
  void aWrongCountOrFieldNamesTheRecord() {
    assertRefused(sum -> sum.add(1), "was given 1 number. Give add one for each field");
    assertRefused(sum -> sum.add(1, 2, 3), "was given 3 numbers.");
    assertRefused(sum -> sum.addTo(2, 1), "has no field 2. Give addTo 0 to 1.");
    assertRefused(sum -> sum.addTo(-1, 1), "has no field -1.");
  }

  @Test
  void otherFieldsAndNoFieldsAreRefusedAtOnce() {
    assertFails(ScheduleError.BAD_SYSTEM, () -> sum(Mixed.class, _ -> {}))
        .hasMessageContaining("Mixed(double, int)");
    assertFails(ScheduleError.BAD_SYSTEM, () -> sum(Empty.class, _ -> {}))
        .hasMessageContaining("Empty()");
  }

  private void assertRefused(Consumer<Sum<Two>> call, String message) {
    assertThat(catchThrowable(() -> sum(Two.class, call)))
        .cause()
        .hasMessageStartingWith("E409: The sum Two(x, y) " + message);
  }

  private <R extends Record> R sum(Class<R> type, Consumer<Sum<R>> call) {
    SystemSpec system = SystemSpec.builder("add").sum(type).once(c -> call.accept(c.sum(type)));
    try (Schedule schedule = Fixtures.eager(world, 1).add(system).build()) {
      schedule.tick(1);
    }
    return world.resource(type);
  }
}
