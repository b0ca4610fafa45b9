package dev.gatun.bench.interaction.cloth;

import dev.gatun.bench.motion.WarmUp;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.memory.Storage;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.At;
import dev.gatun.system.Each;
import dev.gatun.world.World;

/** Position-based cloth, in which each yarn is an entity that moves its two knots. */
final class Cloth implements AutoCloseable {
  @Component(storage = Storage.PACKED)
  record Knot(float x, float y, float z, float inverseMass) {}

  @Component
  record Earlier(float x, float y, float z) {}

  @Component
  record Yarn(@EntityId long from, @EntityId long to, float length) {}

  private final World world = World.create();
  private final long[] knots;
  private final Schedule schedule;

  Cloth(Weave weave, boolean edges, int threads) {
    knots = new long[weave.knots()];
    for (int i = 0; i < knots.length; i++) {
      knots[i] =
          world.spawn(
              new Knot(weave.x(i), 0, weave.z(i), weave.inverseMass(i)),
              new Earlier(weave.x(i), 0, weave.z(i)));
    }
    for (int i = 0; i < weave.from.length; i++) {
      world.spawn(new Yarn(knots[weave.from[i]], knots[weave.to[i]], Weave.GAP));
    }
    schedule =
        Schedule.builder(world)
            .threads(threads)
            .add(ClothSystems.COAST)
            .add(edges ? ClothSystems.TIGHTEN : ClothSystems.TIGHTEN_WITH_LOOKUPS)
            .build();
    WarmUp.await(schedule);
  }

  @Each
  static void coast(KnotMut knot, EarlierMut earlier) {
    float x = knot.x();
    float y = knot.y();
    float z = knot.z();
    knot.x(Weave.coast(x, earlier.x()));
    knot.y(Weave.coast(y, earlier.y()) - Weave.FALL * knot.inverseMass());
    knot.z(Weave.coast(z, earlier.z()));
    earlier.x(x);
    earlier.y(y);
    earlier.z(z);
  }

  @Each
  static void tighten(YarnRef yarn, @At("from") KnotMut from, @At("to") KnotMut to) {
    float dx = to.x() - from.x();
    float dy = to.y() - from.y();
    float dz = to.z() - from.z();
    float pull = Weave.pull(dx, dy, dz, yarn.length(), from.inverseMass() + to.inverseMass());
    float forth = pull * from.inverseMass();
    float back = pull * to.inverseMass();
    from.x(from.x() + forth * dx);
    from.y(from.y() + forth * dy);
    from.z(from.z() + forth * dz);
    to.x(to.x() - back * dx);
    to.y(to.y() - back * dy);
    to.z(to.z() - back * dz);
  }

  @Each
  static void tightenWithLookups(YarnRef yarn, KnotLookup.Mut from, KnotLookup.Mut to) {
    from.moveTo(yarn.from());
    to.moveTo(yarn.to());
    float dx = to.x() - from.x();
    float dy = to.y() - from.y();
    float dz = to.z() - from.z();
    float pull = Weave.pull(dx, dy, dz, yarn.length(), from.inverseMass() + to.inverseMass());
    float forth = pull * from.inverseMass();
    float back = pull * to.inverseMass();
    from.x(from.x() + forth * dx);
    from.y(from.y() + forth * dy);
    from.z(from.z() + forth * dz);
    to.x(to.x() - back * dx);
    to.y(to.y() - back * dy);
    to.z(to.z() - back * dz);
  }

  void step() {
    schedule.tick(Weave.STEP);
  }

  Knot knot(int index) {
    return world.get(knots[index], Knot.class);
  }

  @Override
  public void close() {
    schedule.close();
    world.close();
  }
}
