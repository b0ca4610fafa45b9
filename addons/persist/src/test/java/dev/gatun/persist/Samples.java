package dev.gatun.persist;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.component.Archetype;
import dev.gatun.component.Capacity;
import dev.gatun.component.Component;
import dev.gatun.component.Default;
import dev.gatun.component.EntityId;
import dev.gatun.component.Event;
import dev.gatun.component.Length;
import dev.gatun.component.Resource;
import dev.gatun.component.Transient;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Storage;
import dev.gatun.query.QuerySpec;
import dev.gatun.relation.Cleanup;
import dev.gatun.relation.Relation;
import dev.gatun.state.Codec;
import dev.gatun.state.FormerName;
import dev.gatun.world.World;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.assertj.core.api.AbstractThrowableAssert;

/** Every kind of stored data. The saves that are checked in depend on these names. */
@SuppressWarnings("ArrayRecordComponent")
final class Samples {
  static final Relation LIKES = Relation.manyToMany("Likes");
  static final Relation DOCKED = Relation.manyToOne("DockedAt").withCleanup(Cleanup.REFUSE);

  private Samples() {}

  enum Mood {
    CALM,
    @FormerName("CROSS")
    ANGRY,
    ASLEEP
  }

  record Point(float x, @FormerName("up") float y) {}

  @Component
  record Position(float x, float y, float z) {}

  @Component(storage = Storage.PACKED)
  record Velocity(byte gear, double speed) {}

  @Component(tracked = true)
  @FormerName("Life")
  record Health(@FormerName("hp") int points, int armour) {
    @Default
    static Health full() {
      return new Health(100, 5);
    }
  }

  @Component
  record Frozen() {}

  @Component(storage = Storage.SPARSE, tracked = true)
  record Aim(@EntityId long entity) {}

  @Component
  record Label(@Capacity(16) String text) {}

  @Component(stableId = 77)
  record Mixed(
      boolean flag,
      char letter,
      short small,
      long large,
      Mood mood,
      Point at,
      @Length(2) float[] weights,
      @Length(2) Point[] corners) {}

  @Component(storage = Storage.HEAP)
  record Notes(List<String> lines, Author author) {}

  record Author(@EntityId long entity) {}

  @Component(storage = Storage.HEAP)
  @Transient
  static final class Handle {
    @Default
    static Handle fresh() {
      return new Handle();
    }
  }

  @Archetype
  record Unit(Position position, Health health, Optional<Aim> aim) {}

  @Event
  record Hit(int damage, @EntityId long victim) {}

  sealed interface Shape {}

  record Disc(double radius) implements Shape {}

  record Square(int side) implements Shape {}

  @Resource
  record Rules(
      String title,
      Map<String, Integer> scores,
      Map<Integer, Mood> moods,
      Optional<Shape> shape,
      long[] totals,
      boolean[] flags,
      Set<Mood> allowed,
      float rate) {}

  /** Is not annotated, so that no load can find it by name. */
  record Score(int points) {}

  static final class TextCodec implements Codec<StringBuilder> {
    @Override
    public void write(StringBuilder value, DataOutput out) throws IOException {
      out.writeUTF(value.toString());
    }

    @Override
    public StringBuilder read(DataInput in) throws IOException {
      return new StringBuilder(in.readUTF());
    }
  }

  static World newWorld() {
    World world = World.builder().seed(42).build();
    world.setCodec(StringBuilder.class, new TextCodec());
    return world;
  }

  static Mixed mixed() {
    return new Mixed(
        true,
        'é',
        (short) -3,
        Long.MIN_VALUE,
        Mood.ASLEEP,
        new Point(1, 2),
        new float[] {Float.NaN, -0.0f},
        new Point[] {new Point(Float.NEGATIVE_INFINITY, 0.1f), new Point(5, 6)});
  }

  static Rules rules() {
    return new Rules(
        "half a pair: \uD83D",
        Map.of("ann", 3),
        Map.of(1, Mood.CALM),
        Optional.of(new Disc(2.5)),
        new long[] {1, 2},
        new boolean[] {true},
        Set.of(Mood.ANGRY),
        0.5f);
  }

  static void spawnEntities(World world) {
    long station =
        world.spawn(
            new Position(1, 2, 3),
            new Velocity((byte) 2, 0.25),
            new Label("Zoë \"=1\""),
            new Frozen());
    long ship =
        world.spawn(
            new Unit(new Position(4, 5, 6), new Health(7, 8), Optional.of(new Aim(station))));
    long turret =
        world
            .hierarchy()
            .spawnChild(
                ship, mixed(), new Notes(List.of("a", "b"), new Author(ship)), new Handle());
    world.disable(world.hierarchy().spawnChild(ship));
    world.names().set(station, "station");
    world.names().set(ship, "ship");
    world.names().set(turret, "turret");
    world.relations().link(ship, LIKES, turret);
    world.relations().link(ship, LIKES, station);
    world.relations().link(ship, DOCKED, station);
  }

  static World everything() {
    World world = newWorld();
    spawnEntities(world);
    world.spawnMany(150, List.of(new Position(9, 9, 9)));
    long[] gone = {world.spawn(), world.spawn(new Health(1, 1))};
    LongStream.of(gone).forEach(world::despawn);
    world.writer(Hit.class).send(new Hit(12, world.names().get("ship")));
    world.setResource(rules());
    world.setResource(new Score(9));
    world.setResource(Mood.ASLEEP);
    world.setResource(new StringBuilder("log"));
    return world;
  }

  static List<Long> visit(World world, QuerySpec.Builder spec) {
    List<Long> entities = new ArrayList<>();
    world.query(spec.build()).forEach(row -> entities.add(row.entity()));
    return entities;
  }

  static AbstractThrowableAssert<?, ?> assertRefused(ErrorCode code, Runnable call) {
    return assertThatThrownBy(call::run)
        .isInstanceOf(GatunException.class)
        .hasMessageStartingWith(code.label() + ":");
  }
}
