package dev.gatun.internal.schedule.kernel.isolated;

import dev.gatun.internal.schedule.kernel.Gauge;
import dev.gatun.internal.schedule.kernel.GaugeMut;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.Each;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Logs when each class that a system reaches is initialized, and what the system computes. */
public final class Initializers implements Function<SimdMode, List<String>> {
  private static final List<String> LOG = new ArrayList<>();

  private static int note(String name) {
    LOG.add(name);
    return LOG.size();
  }

  static final class Constant {
    static final int VALUE = note("constant");

    private Constant() {}
  }

  static final class Variable {
    static int value = note("variable");

    private Variable() {}
  }

  static final class Unreached {
    static final int VALUE = note("unreached");

    private Unreached() {}
  }

  static final class Helper {
    static {
      note("helper");
    }

    private Helper() {}

    static int twice(int value) {
      return 2 * value;
    }
  }

  record Pair(int first, int second) {
    static {
      note("pair");
    }
  }

  enum Parity {
    EVEN,
    ODD;

    static {
      note("parity");
    }
  }

  @Each
  static void mix(GaugeMut gauge) {
    Pair pair = new Pair(Helper.twice(gauge.level()), Constant.VALUE);
    int level =
        switch (gauge.level() % 2 == 0 ? Parity.EVEN : Parity.ODD) {
          case EVEN -> pair.first() + Variable.value;
          case ODD -> pair.second();
        };
    gauge.level(gauge.level() < 0 ? Unreached.VALUE : level);
  }

  @Override
  public List<String> apply(SimdMode mode) {
    try (World world = World.create();
        Schedule schedule =
            Schedule.builder(world).simd(mode).add(InitializersSystems.MIX).build()) {
      note("built");
      world.spawnMany(63, List.of(new Gauge(1, 0)));
      long even = world.spawn(new Gauge(2, 0));
      schedule.tick(1);
      note(world.get(even, Gauge.class) + " in " + world.stateHash());
      note(mode != SimdMode.FORCE || schedule.systems().getFirst().vectorized() ? "ran" : "scalar");
    }
    return LOG;
  }

  public static void main(String[] arguments) {
    IO.println(new Initializers().apply(SimdMode.AUTO));
  }
}
