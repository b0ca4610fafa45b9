package dev.gatun.bench.interaction.contact;

import dev.gatun.component.Archetype;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.entity.Initializer;
import dev.gatun.query.Query;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.At;
import dev.gatun.system.Each;
import dev.gatun.world.World;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Bodies whose contacts are all replaced before each tick, in the cheapest way that there is. */
final class Contacts implements AutoCloseable {
  /** Ticks take turns with so many sets of contacts, so that no grouping can be kept. */
  private static final int SETS = 3;

  /** How far apart in their table two bodies are, if contacts are near. */
  private static final int REACH = 400;

  @Component
  record Motion(float x, float y, float z, float weight) {}

  @Component
  record Contact(@EntityId long a, @EntityId long b, float x, float y, float z) {}

  @Archetype
  record Touch(Contact contact) {}

  final Schedule schedule;
  private final World world = World.create();
  private final Query<ContactRef> all = world.query(ContactRef.class);
  private final long[][] ends = new long[SETS][];
  private final Initializer<TouchMut> filler = this::fill;
  private int set;

  /** Near contacts come in the order of their bodies, as from a sweep over sorted cells. */
  Contacts(int bodies, int contacts, boolean near, boolean lookups, int threads) {
    SplittableRandom random = new SplittableRandom(1);
    long[] ids = new long[bodies];
    Arrays.setAll(
        ids,
        _ ->
            world.spawn(new Motion(random.nextFloat(), random.nextFloat(), random.nextFloat(), 1)));
    for (int s = 0; s < SETS; s++) {
      ends[s] = new long[2 * contacts];
      for (int i = 0; i < contacts; i++) {
        int a = near ? (int) ((long) i * bodies / contacts) : random.nextInt(bodies);
        ends[s][2 * i] = ids[a];
        ends[s][2 * i + 1] = ids[(a + random.nextInt(1, near ? REACH : bodies)) % bodies];
      }
    }
    schedule =
        Schedule.builder(world)
            .threads(threads)
            .add(lookups ? ContactsSystems.BOUNCE_WITH_LOOKUPS : ContactsSystems.BOUNCE)
            .build();
  }

  @Each
  static void bounce(ContactRef n, @At("a") MotionMut a, @At("b") MotionMut b) {
    float closing = (a.x() - b.x()) * n.x() + (a.y() - b.y()) * n.y() + (a.z() - b.z()) * n.z();
    float impulse = 2 * closing / (a.weight() + b.weight());
    float onA = impulse * a.weight();
    float onB = impulse * b.weight();
    a.x(a.x() - onA * n.x());
    a.y(a.y() - onA * n.y());
    a.z(a.z() - onA * n.z());
    b.x(b.x() + onB * n.x());
    b.y(b.y() + onB * n.y());
    b.z(b.z() + onB * n.z());
  }

  @Each
  static void bounceWithLookups(ContactRef n, MotionLookup.Mut a, MotionLookup.Mut b) {
    a.moveTo(n.a());
    b.moveTo(n.b());
    float closing = (a.x() - b.x()) * n.x() + (a.y() - b.y()) * n.y() + (a.z() - b.z()) * n.z();
    float impulse = 2 * closing / (a.weight() + b.weight());
    float onA = impulse * a.weight();
    float onB = impulse * b.weight();
    a.x(a.x() - onA * n.x());
    a.y(a.y() - onA * n.y());
    a.z(a.z() - onA * n.z());
    b.x(b.x() + onB * n.x());
    b.y(b.y() + onB * n.y());
    b.z(b.z() + onB * n.z());
  }

  void replace() {
    set = (set + 1) % SETS;
    world.despawnAll(all);
    Touches.in(world).spawn(ends[set].length / 2, filler);
  }

  void solve() {
    schedule.tick(1.0 / 60);
  }

  private void fill(int i, TouchMut touch) {
    ContactMut contact = touch.contact();
    contact.a(ends[set][2 * i]);
    contact.b(ends[set][2 * i + 1]);
    contact.x(0.6f);
    contact.y(i % 2 == 0 ? 0.8f : 0);
    contact.z(i % 2 == 0 ? 0 : 0.8f);
  }

  @Override
  public void close() {
    schedule.close();
    world.close();
  }
}
