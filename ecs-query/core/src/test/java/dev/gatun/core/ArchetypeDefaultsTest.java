package dev.gatun.core;

import static dev.gatun.core.Samples.assertRefused;
import static dev.gatun.core.Samples.at;
import static dev.gatun.core.Samples.body;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.Archetype;
import dev.gatun.component.ArchetypeType;
import dev.gatun.component.Component;
import dev.gatun.core.Samples.Aim;
import dev.gatun.core.Samples.Frozen;
import dev.gatun.core.Samples.Health;
import dev.gatun.core.Samples.Label;
import dev.gatun.core.Samples.Position;
import dev.gatun.core.Samples.Unit;
import dev.gatun.core.Samples.Velocity;
import dev.gatun.error.WorldError;
import dev.gatun.world.World;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** An archetype's class stands for defaults, and a default replaces nothing. */
class ArchetypeDefaultsTest {
  @Archetype
  record Placard(Optional<Label> label, Optional<Aim> aim) {}

  @Component(requires = Health.class)
  record Pulse() {}

  @Archetype
  record Patient(Pulse pulse) {}

  private final World world = World.create();
  private final List<BiConsumer<Long, Object>> routes =
      List.of(
          world::add,
          (entity, given) -> world.add(entity, Frozen.class, given),
          (entity, given) -> {
            world.commands().add(entity, given);
            world.flush();
          });

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void aClassKeepsOptionalPartsAndARecordSaysWhichAreAbsent() {
    Placard sign = new Placard(Optional.of(new Label("stop")), Optional.of(new Aim(0)));
    Placard blank = new Placard(Optional.empty(), Optional.empty());
    for (BiConsumer<Long, Object> add : routes) {
      long entity = world.spawn(new Label("stop"), new Aim(0));
      add.accept(entity, Placard.class);
      add.accept(entity, ArchetypeType.of(Placard.class).tag());
      assertThat(Placards.in(world).get(entity)).isEqualTo(sign);

      add.accept(entity, blank);
      assertThat(Placards.in(world).get(entity)).isEqualTo(blank);
    }
  }

  @Test
  void partsOfTheFormerArchetypeStayIfTheNewOneHasOrRequiresThem() {
    Unit unit = new Unit(body(1), new Health(2), Optional.of(new Aim(0)));
    for (BiConsumer<Long, Object> add : routes) {
      long sign = world.spawn(unit);
      add.accept(sign, Placard.class);
      assertThat(world.has(sign, Aim.class)).isTrue();
      assertThat(world.has(sign, Velocity.class)).isFalse();

      long patient = world.spawn(unit, new Pulse());
      add.accept(patient, new Patient(new Pulse()));
      assertThat(world.find(patient, Health.class)).contains(new Health(2));
      assertThat(world.has(patient, Position.class)).isFalse();
    }
  }

  @Test
  void callsThatTakeOnlyComponentsRefuseTheClass() {
    long entity = world.spawn(at(1), new Aim(0));
    long before = world.stateHash();

    assertRefused(
        WorldError.WRONG_ARCHETYPE,
        () -> world.addToAll(world.query(PositionRef.class), Unit.class));
    assertRefused(WorldError.WRONG_ARCHETYPE, () -> world.copy(entity, Unit.class));
    assertThat(world.stateHash()).isEqualTo(before);
  }
}
