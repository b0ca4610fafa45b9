package dev.gatun.hardening.soak;

import dev.gatun.command.Commands;
import dev.gatun.component.EntityId;
import dev.gatun.event.Events;
import dev.gatun.event.Removals;
import dev.gatun.hardening.HealthMut;
import dev.gatun.hardening.Kinds;
import dev.gatun.hardening.Kinds.Aim;
import dev.gatun.hardening.Kinds.Frozen;
import dev.gatun.hardening.Kinds.Health;
import dev.gatun.hardening.Kinds.Hit;
import dev.gatun.hardening.Kinds.Mood;
import dev.gatun.hardening.Kinds.Notes;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.component.Sprite;
import dev.gatun.schedule.Schedule;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.PositionMut;
import dev.gatun.spatial.Transforms;
import dev.gatun.system.Each;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Once;
import dev.gatun.system.Time;
import dev.gatun.world.World;
import java.time.Duration;
import java.util.List;

/** A steady population that is always dying, being born and changing its components. */
record Churn(World world, Schedule schedule) implements AutoCloseable {
  private static final int LIFETIME = 50;

  static final class Life {
    private Life() {}

    @Each
    static void drift(PositionMut position, Time time) {
      position.x(position.x() + time.delta());
    }

    @Each
    static void age(
        @EntityId long self,
        HealthMut health,
        EntityRandom random,
        Commands commands,
        Events.Writer<Hit> hits) {
      health.points(health.points() - 1);
      if (health.points() < 0) {
        long heir = commands.spawn(new Position(0, 0, 0), new Health(random.nextInt(LIFETIME)));
        commands.setName(heir, "heir of " + self);
        commands.despawn(self);
        hits.send(new Hit(1, Mood.ANGRY));
        return;
      }
      switch (random.nextInt(LIFETIME * 4)) {
        case 0 -> commands.add(self, new Frozen());
        case 1 -> commands.remove(self, Frozen.class);
        case 2 -> commands.add(self, new Aim(self));
        case 3 -> commands.remove(self, Aim.class);
        case 4 -> commands.add(self, Notes.none());
        case 5 -> commands.add(self, Mesh.CUBE);
        case 6 -> commands.remove(self, Mesh.class);
        case 7 ->
            commands.link(
                self, Kinds.LIKES, commands.spawnChild(self, new Position(1, 0, 0), new Sprite(1)));
        default -> {}
      }
    }

    @Once
    static void mourn(Events.Reader<Hit> hits, Removals<Health> deaths) {
      if (hits.pending() != deaths.pending()) {
        throw new AssertionError(
            "%s hits, and %s deaths".formatted(hits.pending(), deaths.pending()));
      }
      while (hits.next() && deaths.next()) {
        var _ = hits.get();
      }
    }
  }

  static Churn of(int population) {
    World world = World.create();
    world.spawnMany(population, List.of(new Position(0, 0, 0), new Health(0)));
    return new Churn(
        world,
        Schedule.builder(world)
            .threads(2)
            .inlineBelow(Duration.ZERO)
            .add(LifeSystems.DRIFT, LifeSystems.AGE)
            .sync()
            .add(LifeSystems.MOURN)
            .add(Transforms.systems())
            .build());
  }

  void tick() {
    schedule.tick(1 / 60.0);
  }

  @Override
  public void close() {
    schedule.close();
    world.close();
  }
}
