package dev.gatun.bench.compare.job;

import static java.util.Objects.requireNonNull;

import dev.gatun.bench.motion.Simulation;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** One contestant's way of doing one {@link Job}. */
public interface Trial extends AutoCloseable {
  /** Gets ready for a run of a job that {@linkplain Job#usesUpItsWorld uses up its world}. */
  default void prepare() {}

  /** Does the work that is timed. */
  void run();

  /** Does a first run, and returns the numbers that {@link Job#check} takes. */
  float[] runAndReport();

  @Override
  void close();

  /** Work that can be done again and again on one world. */
  record Repeated(Runnable work, Supplier<float[]> report, Runnable closing) implements Trial {
    @Override
    public void run() {
      work.run();
    }

    @Override
    public float[] runAndReport() {
      run();
      return report.get();
    }

    @Override
    public void close() {
      closing.run();
    }
  }

  /** A tick of a {@link Simulation}. */
  record Motion(Simulation simulation, int entities) implements Trial {
    @Override
    public void run() {
      simulation.tick();
    }

    @Override
    public float[] runAndReport() {
      run();
      return FloatList.ofParticles(entities, simulation::particle);
    }

    @Override
    public void close() {
      simulation.close();
    }
  }

  /**
   * Makes a new world in each run. Closing the one before is not timed.
   *
   * @param <W> the contestant's world
   */
  final class Spawn<W> implements Trial {
    private final Supplier<W> filling;
    private final Function<W, float[]> report;
    private final Consumer<W> closing;
    private @Nullable W world;

    public Spawn(Supplier<W> filling, Function<W, float[]> report, Consumer<W> closing) {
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

  /**
   * Empties a world in each run. Filling the next is not timed.
   *
   * @param <W> the contestant's world
   */
  final class Despawn<W> implements Trial {
    private final Supplier<W> filling;
    private final Consumer<W> emptying;
    private final ToIntFunction<W> counting;
    private final Consumer<W> closing;
    private W world;

    public Despawn(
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

  /** Adding and removing, in halves, so that a report can look between them. */
  abstract class AddRemove implements Trial {
    protected abstract void addToAll();

    protected abstract void removeFromAll();

    /** Returns the sum of the component over the entities that have it. */
    protected abstract float total();

    @Override
    public final void run() {
      addToAll();
      removeFromAll();
    }

    @Override
    public final float[] runAndReport() {
      addToAll();
      float between = total();
      removeFromAll();
      return new float[] {between, total()};
    }
  }

  /** A tick of the {@link Game}. Its report is of the world after {@link Game#TICKS} of them. */
  abstract class Frame implements Trial {
    private long ticks;

    protected abstract void tick();

    /** Returns the hashes of all units and of the heat map, added up. */
    protected abstract long checksum();

    @Override
    public final void run() {
      tick();
      ticks++;
    }

    @Override
    public final float[] runAndReport() {
      while (ticks < Game.TICKS) {
        run();
      }
      return FloatList.ofSum(checksum());
    }
  }
}
