package dev.gatun.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.Disabled;
import dev.gatun.core.Samples.Aim;
import dev.gatun.core.Samples.Burning;
import dev.gatun.core.Samples.Frozen;
import dev.gatun.core.Samples.Gravity;
import dev.gatun.core.Samples.Health;
import dev.gatun.core.Samples.Hit;
import dev.gatun.core.Samples.Notes;
import dev.gatun.core.Samples.Position;
import dev.gatun.core.Samples.Velocity;
import dev.gatun.query.QuerySpec;
import dev.gatun.relation.Relation;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Restores snapshots in random order, across worlds, and replays the same random operations. */
class SnapshotModelTest {
  private static final Relation LIKES = Relation.manyToMany("Likes");
  private static final QuerySpec ALL = QuerySpec.builder().including(Disabled.class).build();

  /** What a snapshot held, and where one seeded future then led. */
  private record Expected(long hash, List<Long> entities, long futureSeed, long futureHash) {}

  @Property(tries = 25, seed = "8")
  void aRestoredWorldHasTheSameFuture(@ForAll long seed) {
    Random random = new Random(seed);
    List<World> worlds = Stream.generate(World::create).limit(3).toList();
    List<Snapshot> snapshots = new ArrayList<>();
    Expected[] expected = new Expected[3];
    for (int i = 0; i < expected.length; i++) {
      snapshots.add(Snapshot.of(worlds.getFirst()));
    }
    for (int step = 0; step < 80; step++) {
      World world = worlds.get(Math.max(0, random.nextInt(6) - 3));
      int which = random.nextInt(snapshots.size());
      Expected then = expected[which];
      if (then == null || random.nextBoolean()) {
        snapshots.get(which).capture(world);
        long hash = world.stateHash();
        List<Long> entities = Samples.visit(world.query(ALL));
        long future = random.nextLong();
        play(world, future);
        expected[which] = new Expected(hash, entities, future, world.stateHash());
      } else {
        snapshots.get(which).restore(world);
        assertThat(world.stateHash()).isEqualTo(then.hash());
        assertThat(Samples.visit(world.query(ALL))).isEqualTo(then.entities());
        assertThat(world.entityCount()).isEqualTo(then.entities().size());
        assertThat(then.entities().stream().allMatch(world::isAlive)).isTrue();
        if (random.nextBoolean()) {
          play(world, then.futureSeed());
          assertThat(world.stateHash()).isEqualTo(then.futureHash());
        }
      }
      play(world, random.nextLong());
    }
    snapshots.forEach(Snapshot::close);
    worlds.forEach(World::close);
  }

  private static void play(World world, long seed) {
    Random random = new Random(seed);
    List<Long> entities = Samples.visit(world.query(ALL));
    for (int i = random.nextInt(12); i > 0; i--) {
      long entity = entities.isEmpty() ? 0 : entities.get(random.nextInt(entities.size()));
      long other = entities.isEmpty() ? 0 : entities.get(random.nextInt(entities.size()));
      if (world.isAlive(entity) && world.isAlive(other)) {
        change(world, entity, other, random);
      } else {
        world.spawn(Samples.body(random.nextFloat()));
      }
    }
  }

  private static void change(World world, long entity, long other, Random random) {
    switch (random.nextInt(17)) {
      case 0 -> world.spawnMany(random.nextInt(200), List.of(Samples.at(random.nextFloat())));
      case 1 -> world.spawn(new Health(random.nextInt()), new Aim(entity));
      case 2, 3 -> world.despawn(entity);
      case 4 -> world.add(entity, Samples.at(random.nextFloat()));
      case 5 -> world.add(entity, new Health(random.nextInt()), new Frozen());
      case 6 -> world.remove(entity, Frozen.class);
      case 7 -> world.add(entity, new Burning(random.nextInt()));
      case 8 -> world.remove(entity, Burning.class);
      case 9 -> {
        if (!world.has(entity, Notes.class)) {
          world.add(entity, new Notes(new ArrayList<>()));
        }
        world.get(entity, Notes.class).lines().add("line " + random.nextInt());
      }
      case 10 -> world.relations().link(entity, LIKES, other);
      case 11 -> {
        if (entity != other && !world.hierarchy().isDescendantOf(other, entity)) {
          world.hierarchy().setParent(entity, other);
        }
      }
      case 12 -> world.names().set(entity, entity + " " + random.nextInt());
      case 13 -> world.setResource(new Gravity(random.nextFloat()));
      case 14 -> world.writer(Hit.class).send(new Hit(random.nextInt(), entity));
      case 15 -> world.disable(entity);
      default ->
          world.despawnAll(
              world.query(
                  QuerySpec.builder().with(Position.class).without(Velocity.class).build()));
    }
  }
}
