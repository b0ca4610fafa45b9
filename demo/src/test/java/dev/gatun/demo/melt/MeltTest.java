package dev.gatun.demo.melt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gatun.demo.Demo;
import dev.gatun.demo.Simulation;
import dev.gatun.demo.melt.Dynamics.Box;
import dev.gatun.demo.melt.Dynamics.Cells;
import dev.gatun.world.World;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MeltTest {
  @Test
  void stepZeroHasThePublishedEnergies(@TempDir Path folder) {
    JsonNode report = Demo.report(folder, "melt --entities 32k --frames 0 --no-render --simd off");

    assertThat(report.get("entities").asInt()).isEqualTo(32_000);
    assertThat(report.get("temperatureStart").asDouble()).isCloseTo(1.44, within(1e-12));
    assertThat(report.get("potentialEnergyStart").asDouble()).isCloseTo(-6.7733681, within(5e-8));
    assertThat(report.get("energyStart").asDouble()).isCloseTo(-4.6134356, within(5e-8));
    assertThat(report.get("pressureStart").asDouble()).isCloseTo(-5.0197073, within(5e-8));
  }

  @Test
  void energyAndMomentumAreConserved() {
    try (Simulation melt = Simulation.of(new MeltScene(), 500)) {
      World world = melt.world();
      double start = Thermo.of(world).total();
      DoubleSummaryStatistics shifted = new DoubleSummaryStatistics();
      for (int i = 0; i < 20; i++) {
        melt.run(50);
        assertThat(Thermo.of(world).total()).isCloseTo(start, within(0.015));
        shifted.accept(shiftedTotal(world));
      }
      assertThat(shifted.getMax() - shifted.getMin()).isLessThan(8e-4);
      assertThat(Thermo.of(world).temperature()).isBetween(0.62, 0.82);

      Vector3d momentum = new Vector3d();
      world.query(VelocityRef.class).forEach(v -> momentum.add(v.x(), v.y(), v.z()));
      assertThat(momentum.length()).isLessThan(1e-10);
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 0, 0.1", "3, 0.6, 3", "10, 2, 9"})
  void atomsLeaveTheirSitesOnlyIfItIsHot(double temperature, double least, double most) {
    MeltScene scene = new MeltScene();
    scene.temperature = temperature;
    try (Simulation melt = Simulation.of(scene, 256)) {
      double start = Thermo.of(melt.world()).total();
      melt.run(400);
      DoubleSummaryStatistics squares = new DoubleSummaryStatistics();
      Atoms.in(melt.world())
          .forEach(atom ->
              squares.accept(
                  new Vector3d(atom.place().x(), atom.place().y(), atom.place().z())
                      .distanceSquared(atom.site().x(), atom.site().y(), atom.site().z())));

      assertThat(squares.getAverage()).isBetween(least, most);
      assertThat(Thermo.of(melt.world()).total()).isCloseTo(start, within(0.06));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {108, 109, 145, 1000})
  void anyCountHasTheDensityAndNoAtomsOverlap(int atoms) {
    try (Simulation melt = Simulation.of(new MeltScene(), atoms)) {
      Box box = melt.world().resource(Box.class);
      assertThat(melt.world().entityCount()).isEqualTo(atoms);
      assertThat(atoms / (box.x() * box.y() * box.z())).isCloseTo(0.8442, within(1e-12));
      assertThat(Thermo.of(melt.world()).potential()).isBetween(-7.0, -5.0);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"-1", "11", "NaN"})
  void refusesATemperatureThatTheStepCannotFollow(String temperature) {
    Demo.Result result = Demo.run("melt --no-render --temperature=" + temperature);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("--temperature is " + temperature, "Give 0 to 10.");
  }

  /** The total without the jump that each pair makes at the cutoff: what the motion conserves. */
  private static double shiftedTotal(World world) {
    Cells cells = world.resource(Cells.class);
    DoubleSummaryStatistics neighbours = new DoubleSummaryStatistics();
    world
        .query(PlaceRef.class)
        .forEach(at ->
            neighbours.accept(
                cells.around(at.x(), at.y(), at.z()).countWithin(Dynamics.CUTOFF) - 1));
    double jump = 4 * (Math.pow(Dynamics.CUTOFF, -12) - Math.pow(Dynamics.CUTOFF, -6));
    return Thermo.of(world).total() - jump * neighbours.getAverage() / 2;
  }
}
