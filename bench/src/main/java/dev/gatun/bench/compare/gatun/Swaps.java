package dev.gatun.bench.compare.gatun;

import dev.gatun.bench.compare.job.Inputs;
import dev.gatun.bench.compare.job.Numbers;
import dev.gatun.bench.compare.job.Trial;
import dev.gatun.component.Component;
import dev.gatun.query.Query;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.system.Each;
import dev.gatun.world.World;
import java.util.List;
import java.util.function.Function;

/** Three systems that swap numbers, over four tables. */
public final class Swaps {
  private Swaps() {}

  @Component
  record A(float value) {}

  @Component
  record B(float value) {}

  @Component
  record C(float value) {}

  @Component
  record D(float value) {}

  @Component
  record E(float value) {}

  @Each
  static void ab(AMut a, BMut b) {
    float was = a.value();
    a.value(b.value());
    b.value(was);
  }

  @Each
  static void cd(CMut c, DMut d) {
    float was = c.value();
    c.value(d.value());
    d.value(was);
  }

  @Each
  static void ce(CMut c, EMut e) {
    float was = c.value();
    c.value(e.value());
    e.value(was);
  }

  public static Trial trial(int entities) {
    World world = World.create();
    A a = new A(Inputs.A);
    B b = new B(Inputs.B);
    C c = new C(Inputs.C);
    world.spawnMany(entities / 4, List.of(a, b));
    world.spawnMany(entities / 4, List.of(a, b, c));
    world.spawnMany(entities / 4, List.of(a, b, c, new D(Inputs.D)));
    world.spawnMany(entities / 4, List.of(a, b, c, new E(Inputs.E)));
    ScheduleBuilder systems =
        Schedule.builder(world).add(SwapsSystems.AB).add(SwapsSystems.CD).add(SwapsSystems.CE);
    return Ticks.of(
        world,
        systems,
        () -> {
          Numbers numbers = new Numbers();
          numbers.add(sorted(world.query(ARef.class), ARef::value));
          numbers.add(sorted(world.query(BRef.class), BRef::value));
          numbers.add(sorted(world.query(CRef.class), CRef::value));
          numbers.add(sorted(world.query(DRef.class), DRef::value));
          numbers.add(sorted(world.query(ERef.class), ERef::value));
          return numbers.toArray();
        });
  }

  private static <V> float[] sorted(Query<V> query, Function<V, Float> value) {
    Numbers numbers = new Numbers();
    query.forEach(view -> numbers.add(value.apply(view)));
    return numbers.sorted();
  }
}
