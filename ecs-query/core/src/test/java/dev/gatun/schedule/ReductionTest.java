package dev.gatun.schedule;

import static dev.gatun.schedule.Fixtures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.error.ScheduleError;
import dev.gatun.memory.Entities;
import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.Fixtures.Spot;
import dev.gatun.system.Bins;
import dev.gatun.system.Count;
import dev.gatun.system.Each;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Histogram;
import dev.gatun.system.Max;
import dev.gatun.system.Min;
import dev.gatun.system.Sum;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReductionTest {
  private static final QuerySpec SPOTS = QuerySpec.builder().read(Spot.class).build();

  record Total(double value) {}

  record Positive(int count) {}

  record Least(long entity, float value) {}

  record Greatest(long entity, double value) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Spread(long[] counts) {}

  record Parts(double first, double second) {}

  static final class Census {
    private Census() {}

    @Each
    static void total(SpotRef spot, Sum<Total> sum) {
      sum.add(spot.x() / 3.0);
    }

    @Each
    static void uneven(SpotRef spot, Sum<Parts> sum) {
      if (spot.y() > 0) {
        sum.add(spot.x() / 3.0, spot.y() / 7.0);
      }
      if (spot.x() > 0) {
        sum.addTo(1, spot.x() / 11.0);
      }
    }

    @Each
    static void survey(
        SpotRef spot,
        Count<Positive> positive,
        Min<Least> least,
        Max<Greatest> greatest,
        @Bins(4) Histogram<Spread> spread) {
      if (spot.y() > 0) {
        positive.increment();
      }
      least.offer(spot.y());
      greatest.offer(spot.y());
      spread.add(spot.y(), -2, 2);
    }
  }

  @AutoClose private final World world = World.create();

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 8})
  void aSumHasTheDocumentedOrder(int threads) {
    SplittableRandom random = new SplittableRandom(1);
    world.spawnMany(
        50_000,
        List.of(Spot.class),
        (i, row) -> row.set(new Spot(Math.scalb(random.nextFloat(-1, 1), i % 40), 0)));
    double[] expected = {0};
    double[] naive = {0};
    world
        .query(SPOTS)
        .forEachChunk(chunk -> {
          double[] partials = new double[16];
          for (int row = 0; row < chunk.size(); row++) {
            double term = world.get(chunk.entity(row), Spot.class).x() / 3.0;
            partials[row % 16] += term;
            naive[0] += term;
          }
          expected[0] += Arrays.stream(partials).reduce(0, Double::sum);
        });
    run(threads, SystemSpec.of(CensusSystems.TOTAL));

    assertThat(world.resource(Total.class).value()).isEqualTo(expected[0]).isNotEqualTo(naive[0]);
  }

  @Test
  void threadsThatShareAChunkGiveTheBitsOfOneThread() {
    SplittableRandom random = new SplittableRandom(2);
    world.spawnMany(
        9_000,
        List.of(Spot.class),
        (i, row) ->
            row.set(
                new Spot(Math.scalb(random.nextFloat(-1, 1), i % 40), random.nextFloat(-1, 1))));
    run(1, SystemSpec.of(CensusSystems.UNEVEN));
    Parts alone = world.resource(Parts.class);

    try (Schedule schedule = Fixtures.eager(world, 3).add(CensusSystems.UNEVEN).build()) {
      for (int tick = 0; tick < 5; tick++) {
        schedule.tick(1);
        assertThat(world.resource(Parts.class)).isEqualTo(alone);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 8})
  void theFirstOfEqualExtremesWinsAndNanIsIgnored(int threads) {
    float[] cycle = {Float.NaN, 0.5f, -7, 1.5f, 9, -0.5f};
    long[] entities =
        IntStream.range(0, 6000)
            .mapToLong(i -> world.spawn(new Spot(0, i < 600 ? 0 : cycle[i % 6])))
            .toArray();
    run(threads, SystemSpec.of(CensusSystems.SURVEY));

    assertThat(world.resource(Least.class)).isEqualTo(new Least(entities[602], -7));
    assertThat(world.resource(Greatest.class)).isEqualTo(new Greatest(entities[604], 9));
    assertThat(world.resource(Positive.class).count()).isEqualTo(2700);
    assertThat(world.resource(Spread.class).counts()).containsExactly(900, 900, 1500, 1800);
  }

  @Test
  void noRowsGiveNeutralResults() {
    run(2, SystemSpec.of(CensusSystems.TOTAL), SystemSpec.of(CensusSystems.SURVEY));

    assertThat(world.resource(Total.class).value()).isZero();
    assertThat(world.resource(Least.class))
        .isEqualTo(new Least(Entities.NONE, Float.POSITIVE_INFINITY));
    assertThat(world.resource(Greatest.class).value()).isEqualTo(Double.NEGATIVE_INFINITY);
  }

  @Test
  void aLaterSystemReadsTheResultOfTheSameTick() {
    world.spawnMany(5000, List.of(Spot.class));
    List<Double> seen = new ArrayList<>();
    run(
        4,
        SystemSpec.builder("rows")
            .stateless()
            .sum(Total.class)
            .eachChunk(
                SPOTS,
                (chunk, context) ->
                    context.sum(Total.class).add((double) (chunk.size() * context.time().tick()))),
        SystemSpec.builder("read")
            .readsResource(Total.class)
            .once(context -> seen.add(context.resource(Total.class).value())));

    assertThat(seen).containsExactly(5000.0, 10_000.0);
  }

  @Test
  void impossibleReductionsAreRefusedAtOnce() {
    assertFails(
            ScheduleError.BAD_SYSTEM,
            () ->
                run(
                    1,
                    SystemSpec.builder("unbinned").histogram(Spread.class, 0).once(context -> {})))
        .hasMessageContaining("@Bins");
    assertFails(
            ScheduleError.BAD_SYSTEM,
            () -> run(1, SystemSpec.builder("misshapen").sum(Least.class).once(context -> {})))
        .hasMessageContaining("Least(long, float)")
        .hasMessageContaining("(double) or (float)");
    assertFails(
        ScheduleError.BAD_SYSTEM,
        () ->
            run(
                1,
                SystemSpec.builder("twice").min(Total.class).max(Total.class).once(context -> {})));
  }

  @Test
  void randomNumbersHaveTheirMomentsAndAreUnrelated() {
    Map<String, ToDoubleFunction<EntityRandom>> standardized =
        Map.of(
            "float", random -> random.nextFloat(-1, 1) * Math.sqrt(3),
            "double", random -> random.nextDouble(-1, 1) * Math.sqrt(3),
            "int", random -> (random.nextInt(5) - 2) / Math.sqrt(2),
            "boolean", random -> random.nextBoolean() ? 1 : -1,
            "gaussian", EntityRandom::nextGaussian,
            "gaussian float", EntityRandom::nextGaussianFloat);
    Map<String, Double> kurtosis = Map.of("float", 1.8, "double", 1.8, "int", 1.7, "boolean", 1.0);
    int entities = 10_000;
    world.spawnMany(entities, List.of(Spot.class));
    standardized.forEach((name, draw) -> {
      List<Double> drawn = new ArrayList<>();
      run(
          1,
          SystemSpec.builder(name)
              .each(
                  SPOTS,
                  (row, context) -> {
                    drawn.add(draw.applyAsDouble(context.random()));
                    drawn.add(draw.applyAsDouble(context.random()));
                  }));

      assertThat(moment(drawn, 1)).as(name).isCloseTo(0, within(0.025));
      assertThat(moment(drawn, 2)).as(name).isCloseTo(1, within(0.035));
      assertThat(moment(drawn, 4))
          .as(name)
          .isCloseTo(kurtosis.getOrDefault(name, 3.0), within(0.2));
      // The next draw, the next entity, and the next tick.
      for (int lag : new int[] {1, 2, 2 * entities}) {
        double correlation =
            IntStream.range(lag, drawn.size())
                .mapToDouble(i -> drawn.get(i) * drawn.get(i - lag))
                .average()
                .orElseThrow();
        assertThat(correlation).as(name).isCloseTo(0, within(0.035));
      }
    });
  }

  @Test
  void anEntitysNumbersDoNotDependOnOtherEntitiesOrSystems() {
    assertThat(drawOfFirstEntity("dice", 100))
        .isEqualTo(drawOfFirstEntity("dice", 0))
        .isNotEqualTo(drawOfFirstEntity("cards", 0));
  }

  private static long drawOfFirstEntity(String system, int others) {
    try (World own = World.create()) {
      own.spawn();
      long entity = own.spawn();
      own.spawnMany(others, List.of(Spot.class));
      own.add(entity, Spot.class);
      Map<Long, Long> drawn = new HashMap<>();
      try (Schedule schedule =
          Fixtures.eager(own, 1)
              .add(
                  SystemSpec.builder("other")
                      .once(context ->
                          LongStream.range(0, others).forEach(i -> context.random().nextLong())))
              .add(
                  SystemSpec.builder(system)
                      .each(
                          SPOTS,
                          (row, context) -> drawn.put(row.entity(), context.random().nextLong())))
              .build()) {
        schedule.tick(1);
      }
      return drawn.get(entity);
    }
  }

  private static double moment(List<Double> values, int power) {
    return values.stream().mapToDouble(value -> Math.pow(value, power)).average().orElseThrow();
  }

  private void run(int threads, SystemSpec... systems) {
    try (Schedule schedule = Fixtures.eager(world, threads).add(systems).build()) {
      Fixtures.tick(schedule, 2);
    }
  }
}
