package dev.gatun.core;

import static dev.gatun.core.Samples.assertRefused;
import static dev.gatun.core.Samples.at;
import static dev.gatun.core.Samples.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.command.Commands;
import dev.gatun.core.Samples.Burning;
import dev.gatun.core.Samples.Frozen;
import dev.gatun.core.Samples.Gravity;
import dev.gatun.core.Samples.Health;
import dev.gatun.core.Samples.Hit;
import dev.gatun.core.Samples.Knight;
import dev.gatun.core.Samples.Label;
import dev.gatun.core.Samples.Notes;
import dev.gatun.core.Samples.Position;
import dev.gatun.core.Samples.Shield;
import dev.gatun.core.Samples.Velocity;
import dev.gatun.entity.Initializer;
import dev.gatun.error.ComponentError;
import dev.gatun.error.WorldError;
import dev.gatun.memory.Entities;
import dev.gatun.query.Query;
import dev.gatun.world.World;
import dev.gatun.world.WorldMemory;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class EntityTest {
  @AutoClose private final World world = World.create();

  @Test
  void storesEveryKindOfComponent() {
    List<Object> values =
        List.of(
            at(1),
            new Velocity((byte) 2, 3),
            new Health(4),
            new Frozen(),
            new Burning(5),
            new Notes(List.of("a")),
            new Label("héllo"));
    long entity = world.spawn(values.toArray());
    for (Object value : values) {
      assertThat(world.get(entity, value.getClass())).isEqualTo(value);
    }
    assertThat(world.componentsOf(entity)).hasSameSizeAs(values);
  }

  @Test
  void aStaleEntityIsNeverTakenForTheNextInItsSlot() {
    long stale = world.spawn(at(1), new Burning(1));
    assertThat(world.despawn(stale)).isTrue();
    long fresh = world.spawn(at(2), new Burning(2));

    assertThat(Entities.index(fresh)).isEqualTo(Entities.index(stale));
    assertThat(world.despawn(stale)).isFalse();
    assertThat(world.find(stale, Burning.class)).isEmpty();
    assertRefused(WorldError.DEAD_ENTITY, () -> world.get(stale, Burning.class))
        .hasMessageContaining("0v1");
    assertRefused(WorldError.DEAD_ENTITY, () -> world.set(stale, at(3)));
    assertRefused(WorldError.DEAD_ENTITY, () -> world.add(stale, at(3)));
    assertRefused(WorldError.DEAD_ENTITY, () -> world.remove(Entities.NONE, Position.class));
  }

  @Test
  void aRefusedCallChangesNothing() {
    long entity = world.spawn(at(1), new Label("a"));
    long hash = world.stateHash();

    assertRefused(ComponentError.BAD_VALUE, () -> world.spawn(at(2), new Label("too long")));
    assertRefused(
        ComponentError.BAD_VALUE,
        () -> world.add(entity, at(9), new Health(1), new Label("too long")));
    assertRefused(ComponentError.BAD_VALUE, () -> world.set(entity, Position.class));
    assertRefused(ComponentError.NO_DEFAULT, () -> world.add(entity, at(9), Notes.class));
    assertRefused(ComponentError.NOT_REGISTERED, () -> world.spawn("text"));
    assertRefused(ComponentError.NOT_REGISTERED, () -> world.spawn(new Hit(1, 0)));
    assertRefused(WorldError.DUPLICATE_COMPONENT, () -> world.spawn(at(1), at(2)));
    assertRefused(WorldError.MISSING_COMPONENT, () -> world.set(entity, new Health(1)))
        .hasMessageContaining("has no Health");
    assertRefused(WorldError.BAD_ARGUMENT, () -> world.spawnMany(-1, List.of()));

    assertThat(world.stateHash()).isEqualTo(hash);
  }

  @Test
  void requirementsComeFromTheirDefaultsAndReplaceNothing() {
    long knight = world.spawn(new Knight());
    assertThat(world.get(knight, Health.class)).isEqualTo(new Health(100));
    assertThat(world.get(knight, Shield.class)).isEqualTo(new Shield((short) 0));
    assertThat(world.get(knight, Burning.class)).isEqualTo(new Burning(0));

    long wounded = world.spawn(new Health(3));
    world.add(wounded, Knight.class);
    world.add(wounded, Health.class);
    assertThat(world.get(wounded, Health.class)).isEqualTo(new Health(3));
    assertThat(world.has(wounded, Burning.class)).isTrue();
  }

  @Test
  void bulkSpawnInitializesEachEntityInOrder() {
    world.spawnMany(
        20_000,
        List.of(new Position(0, 7, 0), Health.class, new Burning(1)),
        (i, row) -> {
          row.view(PositionMut.class).x(i);
          row.set(new Burning(i));
        });
    List<Long> entities = visit(world.query(HealthRef.class));
    assertThat(entities).hasSize(20_000);
    for (int i = 0; i < entities.size(); i += 997) {
      assertThat(world.get(entities.get(i), Position.class)).isEqualTo(new Position(i, 7, 0));
      assertThat(world.get(entities.get(i), Burning.class).heat()).isEqualTo(i);
      assertThat(world.get(entities.get(i), Health.class).points()).isEqualTo(100);
    }
  }

  @Test
  void aBulkSpawnThatFailsLeavesNoEntities() {
    long kept = world.spawn(at(1), new Burning(1));
    assertRefused(
        WorldError.CHANGE_DURING_ITERATION,
        () ->
            world.spawnMany(
                500,
                List.of(at(2), new Burning(2)),
                (i, row) -> {
                  if (i == 400) {
                    world.despawn(kept);
                  }
                }));
    assertThat(world.entityCount()).isEqualTo(1);
    assertThat(visit(world.query(BurningRef.class))).containsExactly(kept);
    assertThat(world.has(world.spawn(at(3)), Burning.class)).isFalse();
  }

  @Test
  void viewsNeverAliasAndEndWithAStructuralChange() {
    long first = world.spawn(at(1));
    long second = world.spawn(at(2));
    PositionMut one = world.view(first, PositionMut.class);
    PositionRef two = world.view(second, PositionRef.class);
    one.x(5);
    assertThat(List.of(one.x(), two.x())).containsExactly(5f, 2f);

    world.despawn(first);
    assertRefused(WorldError.STALE_VIEW, two::x);
  }

  @Test
  void anInitializersViewEndsWithItsEntity() {
    List<BodyMut> kept = new ArrayList<>();
    Initializer<BodyMut> chain =
        (_, body) -> {
          kept.add(body);
          body.position().x(kept.getFirst().position().x() + 1);
        };
    assertRefused(WorldError.STALE_VIEW, () -> Bodies.in(world).spawn(3, chain));
    assertThat(world.entityCount()).isZero();
  }

  @Test
  void anEndedViewDoesNotSayWhichPartsItsEntityHad() {
    Units units = Units.in(world);
    long unit = units.spawn(new Samples.Unit(Samples.body(1), new Health(1), Optional.empty()));
    UnitRef view = units.query().get(unit);
    world.add(unit, new Samples.Aim(unit));
    assertRefused(WorldError.STALE_VIEW, view::aim);
  }

  @Test
  void aLookupMovesOnlyWhenAsked() {
    long first = world.spawn(at(1));
    long second = world.spawn(at(2));
    long bare = world.spawn();
    PositionLookup.Mut lookup = world.lookup(PositionLookup.Mut.class);
    assertRefused(WorldError.STALE_VIEW, lookup::x);

    lookup.moveTo(first);
    assertThat(lookup.get(second)).isEqualTo(at(2));
    lookup.x(9);
    assertThat(world.get(first, Position.class)).isEqualTo(at(9));
    assertThat(lookup.tryMoveTo(bare)).isFalse();
    assertRefused(WorldError.STALE_VIEW, lookup::x);
  }

  @Test
  void useAfterCloseThrows() {
    long entity = world.spawn(at(1));
    PositionRef view = world.view(entity, PositionRef.class);
    Query<PositionRef> query = world.query(PositionRef.class);
    List<MemorySegment> kept = new ArrayList<>();
    query.forEachChunk(chunk -> kept.add(chunk.columns(PositionColumns.class).x()));
    Commands commands = world.commands();
    WorldMemory memory = world.memory();
    world.close();

    assertThat(memory.bytesHeld()).isZero();
    assertRefused(WorldError.CLOSED, () -> world.isAlive(entity));
    assertRefused(WorldError.CLOSED, world::spawn);
    assertRefused(WorldError.CLOSED, query::count);
    assertRefused(WorldError.CLOSED, () -> commands.despawn(entity));
    assertRefused(WorldError.STALE_VIEW, view::x);
    assertThatThrownBy(() -> kept.getFirst().get(ValueLayout.JAVA_FLOAT, 0))
        .isInstanceOf(IllegalStateException.class);
  }

  @Test
  void closingInsideAnIterationEndsIt() {
    world.spawnMany(2, List.of(at(1)));
    assertRefused(
        WorldError.CLOSED, () -> world.query(PositionRef.class).forEach(p -> world.close()));
    assertThat(world.memory().bytesHeld()).isZero();
  }

  @Test
  void resourcesAreTypedAndHaveDefaults() {
    assertThat(world.resource(Gravity.class)).isEqualTo(new Gravity(9.8f));
    assertRefused(WorldError.MISSING_RESOURCE, () -> world.resource(CharSequence.class))
        .hasMessageContaining("CharSequence");
    world.setResource(CharSequence.class, "text");
    world.setResource(new Gravity(1));
    assertThat(world.removeResource(CharSequence.class)).contains("text");
    assertThat(world.findResource(CharSequence.class)).isEmpty();
    try (World other = World.create()) {
      assertThat(other.resource(Gravity.class).pull()).isEqualTo(9.8f);
    }
  }
}
