package dev.gatun.core;

import static dev.gatun.core.Samples.assertRefused;
import static dev.gatun.core.Samples.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.component.Archetype;
import dev.gatun.component.Component;
import dev.gatun.component.Default;
import dev.gatun.core.Samples.Burning;
import dev.gatun.core.Samples.Frozen;
import dev.gatun.core.Samples.Health;
import dev.gatun.core.Samples.Position;
import dev.gatun.error.WorldError;
import dev.gatun.memory.Lease;
import dev.gatun.memory.Storage;
import dev.gatun.world.World;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The program's own code runs in the middle of a change, and throws or calls the world. */
class InterruptedChangeTest {
  private static Runnable interruption = () -> {};

  @Component
  record Pair(int first, int second) {
    @Override
    public int second() {
      interruption.run();
      return second;
    }
  }

  @Component(storage = Storage.SPARSE)
  record RarePair(Pair pair) {}

  @Component
  record Made(int value) {
    @Default
    static Made usual() {
      interruption.run();
      return new Made(5);
    }
  }

  @Archetype
  record Marker(Position position) {
    @Override
    public Position position() {
      interruption.run();
      return position;
    }
  }

  @AutoClose private final World world = World.create();
  private final long entity = world.spawn(at(1), new Burning(1));
  private final long other = world.spawn(new Health(2), new Burning(2));

  @AfterEach
  void stopInterrupting() {
    interruption = () -> {};
  }

  @Test
  void anAccessorThatChangesTheWorldIsRefusedAndLeavesItAsItWas() {
    world.spawn(new Pair(0, 0));
    interruption = () -> world.despawn(other);
    long before = world.stateHash();
    Pair pair = new Pair(1, 2);

    for (Runnable call :
        List.<Runnable>of(
            () -> world.spawn(pair),
            () -> world.spawn(pair, new Burning(3)),
            () -> world.add(entity, pair),
            () -> world.add(entity, new Frozen(), pair),
            () -> world.add(entity, new RarePair(pair)))) {
      assertRefused(WorldError.CHANGE_DURING_ITERATION, call);
      assertThat(world.stateHash()).isEqualTo(before);
    }
  }

  @Test
  void anAccessorThatThrowsLeavesTheWorldAsItWas() {
    world.add(other, new Pair(0, 0), new RarePair(new Pair(0, 0)));
    long before = world.stateHash();
    Pair pair = new Pair(1, 2);
    interruption = InterruptedChangeTest::loseTheReader;

    for (Runnable call :
        List.<Runnable>of(
            () -> world.spawn(pair),
            () -> world.spawn(at(2), new RarePair(pair)),
            () -> world.spawnMany(3, List.of(pair)),
            () -> world.add(entity, pair),
            () -> world.add(entity, new Frozen(), new RarePair(pair)),
            () -> world.set(other, pair),
            () -> world.set(other, new RarePair(pair)),
            () -> world.add(other, pair),
            () -> world.add(other, new Frozen(), pair),
            () -> world.addToAll(world.query(PositionRef.class), pair),
            () -> world.addToAll(world.query(BurningRef.class), pair))) {
      assertThatThrownBy(call::run).hasMessage("The reader is gone");
      assertThat(world.stateHash()).isEqualTo(before);
    }
  }

  @Test
  void aDefaultThatChangesTheWorldIsRefusedAndLeavesItAsItWas() {
    interruption = () -> world.add(other, Frozen.class);
    long before = world.stateHash();

    for (Runnable call :
        List.<Runnable>of(
            () -> world.spawn(Made.class),
            () -> world.add(entity, Made.class),
            () -> world.add(entity, at(2), Made.class),
            () -> world.addToAll(world.query(PositionRef.class), Made.class),
            () -> world.addToAll(world.query(BurningRef.class), Made.class),
            () -> {
              world.commands().add(entity, Made.class);
              world.flush();
            })) {
      assertRefused(WorldError.CHANGE_DURING_ITERATION, call);
      assertThat(world.stateHash()).isEqualTo(before);
    }
  }

  @Test
  void anArchetypesAccessorMayMakeALikeChangeFirst() {
    interruption =
        () -> {
          stopInterrupting();
          world.add(other, Samples.body(7));
        };
    world.add(entity, new Marker(at(3)));

    assertThat(Markers.in(world).get(entity)).isEqualTo(new Marker(at(3)));
    assertThat(world.componentsOf(entity)).hasSize(2);
    assertThat(Bodies.in(world).get(other)).isEqualTo(Samples.body(7));
  }

  @Test
  void aLeaseThatFailsRefusesAChangeToChosenEntitiesWhole() {
    long before = world.stateHash();

    for (Runnable call :
        List.<Runnable>of(
            () -> world.addToAll(world.query(BurningRef.class), new Frozen()),
            () -> world.despawnAll(world.query(BurningRef.class)))) {
      try (Lease _ = world.query(HealthRef.class).lease(InterruptedChangeTest::loseTheReader)) {
        assertThatThrownBy(call::run).hasMessage("The reader is gone");
      }
      assertThat(world.stateHash()).isEqualTo(before);
    }
  }

  private static void loseTheReader() {
    throw new IllegalStateException("The reader is gone");
  }
}
