package dev.gatun.spatial.grid;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.query.Query;
import dev.gatun.spatial.grid.PointCloud.Found;
import dev.gatun.world.World;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class BruteForceTest {
  private static final int[] COUNTS = {0, 1, 7, 300, 1500, 1500, 1500, 20_000};

  @Property(tries = 300, seed = "4", shrinking = ShrinkingMode.OFF)
  void searchesFindWhatBruteForceFindsInOneOrderOnAnyThreads(@ForAll long seed) {
    Random random = new Random(seed);
    PointCloud cloud = new PointCloud(random);
    try (World world = World.create()) {
      Query<?> query = world.query(cloud.spec.query().build());
      Grid reused = new Grid(world, cloud.spec);
      cloud.spawn(world, random.nextInt(50));
      reused.rebuild(query);
      cloud.spawn(world, COUNTS[random.nextInt(COUNTS.length)]);
      reused.rebuild(query, new ShuffledParallel(random));
      Grid serial = new Grid(world, cloud.spec);
      serial.rebuild(query);

      assertThat(reused.size()).isEqualTo(cloud.finiteCount());
      assertThat(reused.skipped()).isEqualTo(world.entityCount() - cloud.finiteCount());
      for (int i = 0; i < 15; i++) {
        checkOnePoint(cloud, reused, serial, random);
      }
    }
  }

  private static void checkOnePoint(PointCloud cloud, Grid grid, Grid serial, Random random) {
    long except = random.nextBoolean() ? cloud.anyEntity() : 0;
    double[] centre = except != 0 ? cloud.pointOf(except) : cloud.anyPoint();
    double radius = cloud.anyRadius(centre);
    List<Found> expected = cloud.bruteForce(centre, radius, except);

    List<Found> within = cloud.drain(cloud.around(grid, centre).except(except).within(radius));
    assertThat(within.stream().sorted(comparingInt(Found::label)).toList()).isEqualTo(expected);
    assertThat(cloud.drain(cloud.around(serial, centre).except(except).within(radius)))
        .isEqualTo(within);

    int count = 1 << random.nextInt(7);
    List<Found> nearest =
        expected.stream()
            .sorted(comparingDouble(Found::distanceSquared).thenComparingLong(Found::entity))
            .limit(count)
            .toList();
    assertThat(cloud.drain(cloud.around(grid, centre).except(except).nearest(count, radius)))
        .isEqualTo(nearest);
    assertThat(cloud.around(grid, centre).except(except).nearestEntity(radius))
        .isEqualTo(nearest.isEmpty() ? 0 : nearest.getFirst().entity());
  }
}
