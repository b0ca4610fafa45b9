package dev.gatun.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.command.Commands;
import dev.gatun.component.EntityId;
import dev.gatun.event.Events;
import dev.gatun.memory.Entities;
import dev.gatun.query.Without;
import dev.gatun.schedule.Fixtures.Asleep;
import dev.gatun.schedule.Fixtures.Level;
import dev.gatun.schedule.Fixtures.Link;
import dev.gatun.schedule.Fixtures.Ping;
import dev.gatun.schedule.Fixtures.Speed;
import dev.gatun.schedule.Fixtures.Spot;
import dev.gatun.system.Each;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Min;
import dev.gatun.system.Once;
import dev.gatun.system.Previous;
import dev.gatun.system.Sum;
import dev.gatun.system.Time;
import dev.gatun.world.ResourceMut;
import dev.gatun.world.World;
import org.junit.jupiter.api.Test;

class DeterminismTest {
  record Momentum(double x) {}

  record Leftmost(long entity, float x) {}

  record Heard(long digest) {}

  /** Uses everything whose result could depend on threads. */
  static final class Swarm {
    private Swarm() {}

    @Each
    static void jostle(SpeedMut speed, EntityRandom random) {
      speed.x(speed.x() + random.nextGaussianFloat());
      speed.y(speed.y() + random.nextFloat(-1, 1));
    }

    @Each
    @Without(Asleep.class)
    static void move(SpotMut spot, SpeedRef speed, Time time) {
      spot.x(spot.x() + speed.x() * time.delta());
      spot.y(spot.y() + speed.y() * time.delta());
    }

    @Each
    static void infect(LevelMut level, LinkRef link, @Previous LevelLookup others) {
      if (others.tryMoveTo(link.other())) {
        level.value(31 * level.value() + others.value());
      }
    }

    @Each
    static void measure(SpotRef spot, SpeedRef speed, Sum<Momentum> sum, Min<Leftmost> min) {
      sum.add(speed.x() * 1e-3);
      min.offer(spot.x());
    }

    @Each
    static void breed(
        @EntityId long self,
        LevelRef level,
        EntityRandom random,
        Commands commands,
        Events.Writer<Ping> pings) {
      int fate = random.nextInt(50);
      if (fate == 0) {
        commands.despawn(self);
      } else if (fate == 1) {
        long child = commands.spawn(Spot.class, Speed.class, level.get(), new Link(self));
        commands.add(self, new Link(child));
      } else if (fate == 2) {
        commands.add(self, Asleep.class);
        pings.send(new Ping(self));
      }
    }

    @Once
    static void listen(Events.Reader<Ping> pings, ResourceMut<Heard> heard) {
      pings.forEach(ping -> heard.set(new Heard(31 * heard.get().digest() + ping.value())));
    }
  }

  @Test
  void anyNumberOfThreadsGivesTheSameWorld() {
    long serial = hashAfterRun(1, 7);

    assertThat(hashAfterRun(2, 7)).isEqualTo(serial);
    assertThat(hashAfterRun(8, 7)).isEqualTo(serial);
    assertThat(hashAfterRun(1, 8)).isNotEqualTo(serial);
  }

  private static long hashAfterRun(int threads, long seed) {
    try (World world = World.builder().seed(seed).build();
        Schedule schedule = Fixtures.eager(world, threads).add(SwarmSystems.ALL).build()) {
      world.setResource(new Heard(0));
      long last = Entities.NONE;
      for (int i = 0; i < 10_000; i++) {
        last = world.spawn(new Spot(i, 0), new Speed(0, 0), new Level(i), new Link(last));
      }
      Fixtures.tick(schedule, 10);

      assertThat(world.resource(Heard.class).digest()).isNotZero();
      assertThat(world.resource(Momentum.class).x()).isNotZero();
      assertThat(schedule.systems())
          .filteredOn(system -> system.kind() == SystemInfo.Kind.EACH)
          .allMatch(SystemInfo::splittable);
      return world.stateHash();
    }
  }
}
