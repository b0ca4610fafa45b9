package dev.gatun.bench.interaction.fluid;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A square of water at rest in the corner of a tank, which is four times as wide and twice as high.
 */
final class Dam {
  /** Keeps a search's branches from repeating with the lattice. */
  private static final double JITTER = 0.15;

  final double[] x;
  final double[] y;
  final double width;
  final double height;

  /** Shuffled particles are in no order in memory, as they are once a flow has mixed them. */
  Dam(int particles, boolean shuffled) {
    int side = (int) Math.ceil(Math.sqrt(particles));
    width = 4.0 * side;
    height = 2.0 * side;
    SplittableRandom random = new SplittableRandom(1);
    List<Integer> places = new ArrayList<>(IntStream.range(0, particles).boxed().toList());
    if (shuffled) {
      Collections.shuffle(places, random);
    }
    x = new double[particles];
    y = new double[particles];
    for (int i = 0; i < particles; i++) {
      int row = places.get(i) / side;
      x[i] = places.get(i) % side + 0.5 + random.nextDouble(-JITTER, JITTER);
      y[i] = row + 0.5 + random.nextDouble(-JITTER, JITTER);
    }
  }
}
