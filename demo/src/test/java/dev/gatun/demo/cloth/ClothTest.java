package dev.gatun.demo.cloth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.gatun.demo.Simulation;
import dev.gatun.demo.cloth.Fabric.Before;
import dev.gatun.demo.cloth.Fabric.Obstacles;
import dev.gatun.query.QuerySpec;
import dev.gatun.spatial.Position;
import dev.gatun.world.World;
import java.util.DoubleSummaryStatistics;
import java.util.function.ToDoubleFunction;
import org.joml.Vector3f;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ClothTest {
  private static final int SIDE = 32;

  @AutoClose private final Simulation cloth = Simulation.of(new ClothScene(), SIDE * SIDE);
  private final World world = cloth.world();
  private final Obstacles obstacles = world.resource(Obstacles.class);

  @Test
  void springsAndHingesDoNotDisturbAFreeFall() {
    double start = vertices(at -> at.y).getAverage();
    cloth.run(12);

    // A tenth of a second under a gravity of 9.81, less what the air takes.
    assertThat(start - vertices(at -> at.y).getAverage()).isCloseTo(0.0457, withinPercentage(3));
  }

  @Test
  void theSheetComesToRestOnTheBallWithoutSinkingInOrStretching() {
    for (int i = 0; i < 30; i++) {
      cloth.run(10);
      assertThat(vertices(Vector3f::length).getMin()).isGreaterThan(0.999 * obstacles.radius());
      assertThat(vertices(at -> at.y).getMin()).isGreaterThan(obstacles.floor() - 1e-5);
      assertThat(threads().getMax()).isLessThan(1.15);
    }
    DoubleSummaryStatistics heights = vertices(at -> at.y);
    cloth.run(30);

    assertThat(heights.getMax()).isCloseTo(obstacles.radius(), withinPercentage(10));
    assertThat(heights.getMin()).isLessThan(0);
    assertThat(vertices(at -> at.y).getAverage()).isCloseTo(heights.getAverage(), within(2e-3));
    assertThat(threads().getMax()).isLessThan(1.08);
    assertThat(threads().getAverage()).isCloseTo(1, within(0.005));
  }

  @Test
  void theFacetsCoverTheSheet() {
    cloth.run(60);
    DoubleSummaryStatistics areas = new DoubleSummaryStatistics();
    world
        .query(ShapeRef.class)
        .forEach(s ->
            areas.accept(
                new Vector3f(s.ux(), s.uy(), s.uz()).cross(s.vx(), s.vy(), s.vz()).length() / 2));

    assertThat(areas.getSum())
        .isCloseTo(Math.pow((SIDE - 1) * Sheet.SPACING, 2), withinPercentage(2));
  }

  /** The lengths of the springs along the weave, over those at rest. */
  private DoubleSummaryStatistics threads() {
    DoubleSummaryStatistics lengths = new DoubleSummaryStatistics();
    world
        .query(SpringRef.class)
        .forEach(spring -> {
          if (spring.stiffness() == 1) {
            lengths.accept(placeOf(spring.a()).distance(placeOf(spring.b())) / spring.rest());
          }
        });
    return lengths;
  }

  private Vector3f placeOf(long vertex) {
    return world.get(vertex, Position.class).toVector();
  }

  private DoubleSummaryStatistics vertices(ToDoubleFunction<Vector3f> value) {
    DoubleSummaryStatistics values = new DoubleSummaryStatistics();
    world
        .query(QuerySpec.builder().read(Before.class).build())
        .forEach(row -> values.accept(value.applyAsDouble(placeOf(row.entity()))));
    return values;
  }
}
