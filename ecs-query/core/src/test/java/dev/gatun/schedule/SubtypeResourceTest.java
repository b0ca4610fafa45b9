package dev.gatun.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.component.Default;
import dev.gatun.component.Resource;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.system.Once;
import dev.gatun.system.ReadOnly;
import dev.gatun.world.ResourceMut;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A type that is marked as a resource and its subtypes name one object. */
class SubtypeResourceTest {
  private static final AtomicInteger DEFAULTS_MADE = new AtomicInteger();

  @AutoClose private final World world = World.create();

  @Resource
  static class Laws {
    int fine = 1;

    @Default
    static Laws usual() {
      DEFAULTS_MADE.incrementAndGet();
      return new Laws();
    }
  }

  static final class HarshLaws extends Laws {
    HarshLaws() {
      fine = 9;
    }
  }

  static final class MildLaws extends Laws {}

  @Resource
  static final class Bylaws extends Laws {}

  @Resource
  interface Climate {}

  record Rainy(List<Integer> days) implements Climate {}

  enum Season implements Climate {
    WINTER {},
    SUMMER
  }

  static final class Both extends Laws implements Climate {}

  static final class Court {
    final List<Integer> fines = new ArrayList<>();
  }

  @Once
  static void tighten(ResourceMut<HarshLaws> laws) {
    laws.set(new HarshLaws());
  }

  @Once
  static void judge(@ReadOnly Laws laws, @ReadOnly Optional<MildLaws> mild, Court court) {
    court.fines.add(mild.isPresent() ? 0 : laws.fine);
  }

  @Test
  void eitherClassNamesTheObject() {
    Laws harsh = new HarshLaws();
    assertThat(world.findResource(HarshLaws.class)).isEmpty();
    world.setResource(harsh);
    assertThat(world.resource(Laws.class)).isSameAs(harsh);
    assertThat(world.resource(HarshLaws.class)).isSameAs(harsh);
    assertThatThrownBy(() -> world.resource(MildLaws.class))
        .hasMessageContainingAll("E313", "HarshLaws");
    assertThat(world.removeResource(MildLaws.class)).isEmpty();
    world.setResource(new Bylaws());
    assertThat(world.removeResource(HarshLaws.class)).containsSame((HarshLaws) harsh);
    assertThat(world.findResource(Laws.class)).isEmpty();
    assertThat(world.findResource(Bylaws.class)).isPresent();
  }

  @Test
  void anObjectOfANamelessClassIsFoundByWhatItExtends() {
    Laws laws = new Laws() {};
    IntSupplier dice = () -> 4;
    List.of(laws, dice, Season.WINTER).forEach(world::setResource);
    assertThat(world.resource(Laws.class)).isSameAs(laws);
    assertThat(world.resource(IntSupplier.class)).isSameAs(dice);
    assertThat(world.resource(Season.class)).isEqualTo(Season.WINTER);
    assertThat(world.resource(Climate.class)).isEqualTo(Season.WINTER);
  }

  @Test
  void anObjectOfTwoMarkedTypesMustNameOne() {
    assertThatThrownBy(() -> world.setResource(new Both())).hasMessageContaining("[Laws, Climate]");
    world.setResource(Climate.class, new Both());
    assertThat(world.resource(Laws.class)).isNotInstanceOf(Both.class);
  }

  @Test
  void systemsSeeItAndAreOrderedByIt() {
    world.setResource(new Court());
    world.setResource(new MildLaws());
    try (Schedule schedule =
        Schedule.builder(world)
            .add(SubtypeResourceTestSystems.TIGHTEN, SubtypeResourceTestSystems.JUDGE)
            .build()) {
      schedule.tick(1);
      assertThat(world.resource(Court.class).fines).containsExactly(9);
      assertThat(schedule.ambiguities()).singleElement().asString().contains("Laws");
    }
  }

  @Test
  void aSnapshotBringsTheSubtypeToAnotherWorld() {
    for (Climate climate : List.of(new Rainy(List.of(3)), Season.WINTER)) {
      world.setResource(Climate.class, climate);
      try (World other = World.create();
          Snapshot snapshot = Snapshot.of(world)) {
        snapshot.restore(other);
        assertThat(other.resource(Climate.class)).isEqualTo(climate);
        assertThat(other.stateHash()).isEqualTo(world.stateHash());
      }
    }
  }

  @Test
  void threadsThatAskAtOnceGetOneDefault() {
    for (int round = 0; round < 200; round++) {
      try (World fresh = World.create()) {
        int before = DEFAULTS_MADE.get();
        assertThat(IntStream.range(0, 4).parallel().mapToObj(_ -> fresh.resource(Laws.class)))
            .containsOnly(fresh.resource(Laws.class));
        assertThat(DEFAULTS_MADE).hasValue(before + 1);
      }
    }
  }
}
