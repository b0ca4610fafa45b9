package dev.gatun.core;

import static dev.gatun.core.Samples.assertRefused;
import static dev.gatun.core.Samples.at;
import static dev.gatun.core.Samples.body;
import static dev.gatun.core.Samples.visit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.Archetype;
import dev.gatun.component.ComponentType;
import dev.gatun.core.Samples.Aim;
import dev.gatun.core.Samples.AnyBody;
import dev.gatun.core.Samples.Body;
import dev.gatun.core.Samples.Frozen;
import dev.gatun.core.Samples.Health;
import dev.gatun.core.Samples.Label;
import dev.gatun.core.Samples.Position;
import dev.gatun.core.Samples.Unit;
import dev.gatun.core.Samples.Velocity;
import dev.gatun.error.ComponentError;
import dev.gatun.error.WorldError;
import dev.gatun.world.World;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ArchetypeTest {
  @Archetype
  record Banner(Body body, Label label, Frozen frozen) {}

  /** Its accessor spawns one more of its kind, if given a store. */
  @Archetype
  record Twin(Position position) {
    static Twins spawnInto;

    @Override
    public Position position() {
      Twins twins = spawnInto;
      if (twins != null && position.x() == 1) {
        twins.spawn(new Twin(at(2)));
      }
      return position;
    }
  }

  @AutoClose private final World world = World.create();
  private final Bodies bodies = Bodies.in(world);
  private final Units units = Units.in(world);

  @Test
  void aStoreTakesAndReturnsWholeRecords() {
    Unit aiming = new Unit(body(1), new Health(2), Optional.of(new Aim(bodies.spawn(body(0)))));
    Unit idle = new Unit(body(3), new Health(4), Optional.empty());
    long first = units.spawn(aiming);
    long second = world.spawn(idle, new Frozen());

    assertThat(units.get(first)).isEqualTo(aiming);
    assertThat(units.remove(second)).isEqualTo(idle);
    assertThat(units.find(second)).isEmpty();
    assertRefused(WorldError.WRONG_ARCHETYPE, () -> bodies.get(first))
        .hasMessageContaining("its archetype is Unit");
    assertRefused(ComponentError.BAD_VALUE, () -> bodies.spawn(new Body(at(1), null)))
        .hasMessageContaining("Velocity of a Body");
  }

  @Test
  void aStoreGivesTheSameWorldAsLooseSpawnsWhateverItRefusedBetween() {
    try (World loose = World.create()) {
      Banners banners = Banners.in(world);
      for (int i = 0; i < 3000; i++) {
        Banner tooLong = new Banner(body(i), new Label("too long"), new Frozen());
        assertRefused(ComponentError.BAD_VALUE, () -> banners.spawn(tooLong));
        Banner untagged = new Banner(body(i), new Label("sixsix"), null);
        assertRefused(ComponentError.BAD_VALUE, () -> banners.spawn(untagged));
        assertThat(bodies.spawn(body(i))).isEqualTo(loose.spawn(body(i)));

        Banner banner = new Banner(body(i), new Label("a"), new Frozen());
        long entity = banners.spawn(banner);
        assertThat(loose.spawn(banner)).isEqualTo(entity);
        if (i % 3 == 0) {
          for (World each : List.of(world, loose)) {
            each.despawn(entity);
            each.memory().trim();
          }
        }
      }
      assertThat(world.stateHash()).isEqualTo(loose.stateHash());
    }
  }

  @Test
  void anAccessorThatSpawnsOverwritesNoRow() {
    Twins twins = Twins.in(world);
    Twin.spawnInto = twins;
    twins.spawn(new Twin(at(1)));
    Twin.spawnInto = null;

    assertThat(visit(twins.query()))
        .extracting(entity -> world.get(entity, Position.class))
        .containsExactly(at(2), at(1));
  }

  @Test
  void namingAnArchetypeMatchesOnlyItUnlessNestedIsAsked() {
    long body = bodies.spawn(body(1));
    long unit = world.spawn(Unit.class);
    long lookalike = world.spawn(at(1), Velocity.class);

    assertThat(visit(bodies.query())).containsExactly(body);
    assertThat(visit(world.query(AnyBody.class))).containsExactly(body, unit);
    assertThat(visit(world.query(PositionRef.class))).containsExactly(body, unit, lookalike);
  }

  @Test
  void promisedComponentsStayAndOthersMayGo() {
    long unit = units.spawn(new Unit(body(1), new Health(2), Optional.of(new Aim(0))));
    world.add(unit, new Frozen());

    assertRefused(WorldError.PROMISED_COMPONENT, () -> world.remove(unit, Position.class));
    assertRefused(
        WorldError.PROMISED_COMPONENT, () -> world.removeFromAll(units.query(), Health.class));
    assertRefused(WorldError.WRONG_ARCHETYPE, () -> world.remove(unit, Unit.class));
    assertRefused(WorldError.DUPLICATE_COMPONENT, () -> world.spawn(Body.class, Unit.class));
    assertThat(world.remove(unit, Aim.class)).isTrue();
    assertThat(world.remove(unit, Frozen.class)).isTrue();
    assertThat(units.get(unit).aim()).isEmpty();
  }

  @Test
  void anEntityBecomesAnotherArchetypeAndKeepsItsIdAndExtras() {
    long entity = units.spawn(new Unit(body(1), new Health(2), Optional.of(new Aim(0))));
    world.add(entity, new Label("extra"));

    bodies.become(entity, body(5));
    assertThat(bodies.get(entity)).isEqualTo(body(5));
    assertThat(world.componentsOf(entity))
        .extracting(ComponentType::shortName)
        .containsExactlyInAnyOrder("Position", "Velocity", "Label");

    Unit unit = new Unit(body(6), new Health(7), Optional.empty());
    world.commands().add(entity, unit);
    world.flush();
    assertThat(units.get(entity)).isEqualTo(unit);
    assertThat(bodies.contains(entity)).isFalse();
  }

  @Test
  void bulkSpawnsAndIterationUseTypedViews() {
    units.spawn(1000, (i, unit) -> unit.body().position().x(i));
    units.spawn(
        10,
        new Unit(body(0), new Health(1), Optional.of(new Aim(0))),
        (i, unit) -> unit.aim().orElseThrow().entity(unit.entity()));
    units.update(unit -> unit.health().points(unit.health().points() + 1));

    long[] totals = new long[3];
    units.forEach(unit -> {
      totals[0] += (long) unit.body().position().x();
      totals[1] += unit.health().points();
      totals[2] += unit.aim().filter(aim -> aim.entity() == unit.entity()).isPresent() ? 1 : 0;
    });
    assertThat(totals).containsExactly(499_500, 101_020, 10);
  }
}
