package dev.gatun.spatial.grid;

import dev.gatun.memory.block.Block;
import dev.gatun.system.Parallel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;

/** Runs blocks in an order, and on threads, that the grid cannot foresee. */
class ShuffledParallel implements Parallel {
  private final long seed;

  ShuffledParallel(Random random) {
    this.seed = random.nextLong();
  }

  @Override
  public void forEach(int count, int blockSize, Block task) {
    List<Integer> starts = new ArrayList<>();
    IntStream.iterate(0, from -> from < count, from -> from + blockSize).forEach(starts::add);
    Collections.shuffle(starts, new Random(seed));
    starts.parallelStream().forEach(from -> task.run(from, Math.min(count, from + blockSize)));
  }

  @Override
  public int threads() {
    return ForkJoinPool.getCommonPoolParallelism() + 1;
  }
}
