package dev.gatun.bench.compare.job;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes a new world in each run. Closing the one before is not timed.
 *
 * @param <W> the contestant's world
 */
public final class SpawnTrial<W> implements Trial {
  private final Supplier<W> filling;
  private final Function<W, float[]> report;
  private final Consumer<W> closing;
  private @Nullable W world;

  public SpawnTrial(Supplier<W> filling, Function<W, float[]> report, Consumer<W> closing) {
    this.filling = filling;
    this.report = report;
    this.closing = closing;
  }

  @Override
  public void prepare() {
    close();
  }

  @Override
  public void run() {
    world = filling.get();
  }

  @Override
  public float[] runAndReport() {
    run();
    return report.apply(requireNonNull(world));
  }

  @Override
  public void close() {
    if (world != null) {
      closing.accept(world);
      world = null;
    }
  }
}
