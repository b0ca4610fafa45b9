package dev.gatun.demo.fluid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.gatun.demo.Simulation;
import dev.gatun.demo.fluid.Water.Energy;
import dev.gatun.demo.fluid.Water.Tank;
import java.util.DoubleSummaryStatistics;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FluidTest {
  private static final int SIDE = 20;
  private static final int PARTICLES = SIDE * SIDE;

  @AutoClose private final Simulation fluid = Simulation.of(new FluidScene(), PARTICLES);
  private final Tank tank = fluid.world().resource(Tank.class);

  /** Ritter's solution for shallow water bounds the front at twice the speed of a long wave. */
  @Test
  void theFrontRunsALittleFasterThanALongWave() {
    fluid.run(20);
    double before = measure(particle -> particle.place().x()).getMax();
    fluid.run(15);
    double speed = (measure(particle -> particle.place().x()).getMax() - before) * 60 / 15;

    assertThat(speed / Math.sqrt(tank.gravity() * SIDE)).isBetween(1.0, 2.0);
  }

  @Test
  void theWaterStaysInTheTankLosesEnergyAndSettles() {
    double start = energy().kinetic() + energy().potential();
    for (int i = 0; i < 100; i++) {
      fluid.run(10);
      assertThat(energy().kinetic() + energy().potential()).isLessThan(1.01 * start);
      assertThat(measure(particle -> particle.density().value()).getMax()).isLessThan(1.25);
      assertThat(measure(particle -> gapToWalls(particle.place())).getMin()).isGreaterThan(-0.5);
    }
    double depth = PARTICLES / tank.width();
    DoubleSummaryStatistics heights = measure(particle -> particle.place().y());
    // Sound still rings in the tank, so the pressure is a mean over time.
    double pressure = 0;
    for (int i = 0; i < 100; i++) {
      fluid.run(1);
      pressure +=
          measure(p -> p.density().load() * Math.pow(p.density().value(), 2)).getAverage() / 100;
    }

    assertThat(energy().kinetic()).isLessThan(0.05 * start);
    assertThat(heights.getAverage()).isCloseTo(depth / 2, withinPercentage(12));
    assertThat(heights.getMax()).isLessThan(1.4 * depth);
    assertThat(pressure).isCloseTo(tank.gravity() * depth / 2, withinPercentage(15));
  }

  private double gapToWalls(PlaceRef at) {
    return Math.min(
        Math.min(at.x(), tank.width() - at.x()), Math.min(at.y(), tank.height() - at.y()));
  }

  private Energy energy() {
    return fluid.world().resource(Energy.class);
  }

  private DoubleSummaryStatistics measure(ToDoubleFunction<ParticleRef> value) {
    DoubleSummaryStatistics values = new DoubleSummaryStatistics();
    Particles.in(fluid.world()).forEach(particle -> values.accept(value.applyAsDouble(particle)));
    return values;
  }
}
