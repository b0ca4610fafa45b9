package dev.gatun.bench.agents;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.gatun.demo.schelling.Schelling;
import dev.gatun.demo.schelling.SchellingRules;
import dev.gatun.demo.slime.Slime;
import dev.gatun.demo.slime.SlimeRules;
import dev.gatun.demo.wolves.WolfRules;
import dev.gatun.demo.wolves.Wolves;
import dev.gatun.experiment.Measures;
import dev.gatun.experiment.Model;
import dev.gatun.system.SimdMode;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The peers follow the same rules: to the bit without random numbers, and else in the mean. */
class PeersTest {
  @Test
  void theStencilsGiveTheSameBits() throws InterruptedException {
    int side = 64;
    float[] cells = new float[side * side];
    IntStream.range(0, cells.length).forEach(cell -> cells[cell] = Stencil.initial(cell));
    var arrays = new StencilArrays(cells.clone(), side, Stencil.WEIGHT, 0);
    var vectors = new StencilVectors(cells, side, Stencil.WEIGHT);
    try (Played run = new Played(new Stencil(), new Stencil.Size(side), 1, 1, SimdMode.OFF)) {
      for (int step = 0; step < 3; step++) {
        run.step();
        arrays.step();
        vectors.step();
      }
      float[] expected =
          run.world.lattice(Stencil.Heat.class).memory().column(0).toArray(JAVA_FLOAT);
      assertThat(arrays.cells).isEqualTo(expected);
      assertThat(vectors.cells).isEqualTo(expected);
    }
  }

  @Test
  void theHerdsGrowAlike() throws InterruptedException {
    var rules = new WolfRules(300, 9000, 4500, 10, 0.4, 0.2);
    var peer = new WolfArrays(rules, 1);
    List<Double> counts = after(6, new Wolves(), rules, peer::step);
    assertThat(counts.get(0)).isCloseTo(peer.sheep.count, withinPercentage(5));
    assertThat(counts.get(1)).isCloseTo(peer.wolves.count, withinPercentage(5));
  }

  @Test
  void asManyAgentsAreUnhappy() throws InterruptedException {
    var rules = new SchellingRules(300, 72_000, 2, 8);
    var peer = new SchellingArrays(rules, 1);
    assertThat(after(2, new Schelling(), rules, peer::step).getFirst())
        .isCloseTo(peer.unhappy, withinPercentage(5));
  }

  @Test
  void theMouldsCoverAsMuch() throws InterruptedException {
    var rules = new SlimeRules(256, 30_000, 12, 0.5f, 0.8f, 0.1f);
    var peer = new SlimeArrays(rules, 1);
    double covered = after(70, new Slime(), rules, peer::step).getFirst();
    float[] cells = peer.trail.cells;
    double mean =
        IntStream.range(0, cells.length).mapToDouble(i -> cells[i]).average().orElseThrow();
    long above = IntStream.range(0, cells.length).filter(i -> cells[i] > mean).count();
    assertThat(covered)
        .isLessThan(0.4)
        .isCloseTo((double) above / cells.length, withinPercentage(10));
  }

  /** Steps a model and its peer, and returns what the model measures. */
  private static <P extends Record> List<Double> after(
      int steps, Model<P> model, P rules, Runnable peer) throws InterruptedException {
    try (Played run = new Played(model, rules, 1, 1, SimdMode.OFF)) {
      for (int step = 0; step < steps; step++) {
        run.step();
        peer.run();
      }
      return Measures.of(model).read(run.world).values().stream()
          .map(value -> ((Number) value).doubleValue())
          .toList();
    }
  }
}
