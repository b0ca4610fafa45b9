package dev.gatun.examples.systems;

import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.WorkerPool;
import dev.gatun.system.Once;
import dev.gatun.system.Time;
import dev.gatun.world.World;
import java.util.Arrays;

/** Many worlds share one pool of threads, and an instance method keeps state. */
final class Sweeps {
  static final class Savings {
    private final double rate;
    private double balance = 100;

    Savings(double rate) {
      this.rate = rate;
    }

    @Once
    void grow(Time time) {
      balance += balance * rate * time.preciseDelta();
    }
  }

  static void main() {
    double[] rates = {0, 0.5, 1};
    double[] results = new double[rates.length];
    try (WorkerPool pool = WorkerPool.of(4)) {
      pool.forEach(rates.length, 1, (run, _) -> results[run] = simulate(pool, rates[run]));
    }
    IO.println(Arrays.toString(results));
  }

  private static double simulate(WorkerPool pool, double rate) {
    Savings savings = new Savings(rate);
    try (World world = World.create();
        Schedule schedule =
            Schedule.builder(world).pool(pool).add(SavingsSystems.all(savings)).build()) {
      schedule.tick(1);
      schedule.tick(1);
    }
    return savings.balance;
  }
}

/* Output:
 * [100.0, 225.0, 400.0]
 */
