package dev.gatun.bench.compare.job;

import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/**
 * Empties a world in each run. Filling the next is not timed.
 *
 * @param <W> the contestant's world
 */
public final class DespawnTrial<W> implements Trial {
  private final Supplier<W> filling;
  private final Consumer<W> emptying;
  private final ToIntFunction<W> counting;
  private final Consumer<W> closing;
  private W world;

  public DespawnTrial(
      Supplier<W> filling, Consumer<W> emptying, ToIntFunction<W> counting, Consumer<W> closing) {
    this.filling = filling;
    this.emptying = emptying;
    this.counting = counting;
    this.closing = closing;
    this.world = filling.get();
  }

  @Override
  public void prepare() {
    close();
    world = filling.get();
  }

  @Override
  public void run() {
    emptying.accept(world);
  }

  @Override
  public float[] runAndReport() {
    int before = counting.applyAsInt(world);
    run();
    return new float[] {before, counting.applyAsInt(world)};
  }

  @Override
  public void close() {
    closing.accept(world);
  }
}
