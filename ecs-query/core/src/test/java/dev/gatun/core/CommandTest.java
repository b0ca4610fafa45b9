package dev.gatun.core;

import static dev.gatun.core.Samples.assertRefused;
import static dev.gatun.core.Samples.at;
import static dev.gatun.core.Samples.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.command.Commands;
import dev.gatun.core.Samples.Aim;
import dev.gatun.core.Samples.Frozen;
import dev.gatun.core.Samples.Health;
import dev.gatun.core.Samples.Label;
import dev.gatun.core.Samples.Position;
import dev.gatun.entity.Subscription;
import dev.gatun.error.ComponentError;
import dev.gatun.error.WorldError;
import dev.gatun.memory.Entities;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CommandTest {
  @AutoClose private final World world = World.create();
  private final Commands commands = world.commands();

  @Test
  void laterCommandsReferToADeferredSpawn() {
    long prey = commands.spawn(at(1));
    long hunter = commands.spawn(new Aim(prey));
    commands.add(prey, new Aim(hunter));
    assertRefused(WorldError.FOREIGN_PROVISIONAL_ID, () -> world.add(prey, new Frozen()));
    world.flush();

    List<Long> real = visit(world.query(AimRef.class));
    assertThat(world.get(real.get(0), Aim.class).entity()).isEqualTo(real.get(1));
    assertThat(world.get(real.get(1), Aim.class).entity()).isEqualTo(real.get(0));
    commands.spawn();
    assertRefused(WorldError.FOREIGN_PROVISIONAL_ID, () -> commands.despawn(prey));
    assertRefused(WorldError.FOREIGN_PROVISIONAL_ID, () -> commands.spawn(new Aim(prey)));
  }

  @Test
  void aCommandForADeadEntityIsCountedOrRefused() {
    long entity = world.spawn();
    commands.despawn(entity);
    commands.add(entity, at(1));
    commands.despawn(entity);
    world.flush();
    assertThat(world.skippedCommands()).isEqualTo(2);

    try (World strict = World.builder().strictCommands(true).build()) {
      strict.commands().spawn();
      strict.commands().despawn(Entities.of(5, 1));
      strict.commands().spawn();
      assertRefused(WorldError.DEAD_ENTITY, strict::flush).hasMessageContaining("deferred despawn");
      strict.flush();
      assertThat(strict.entityCount()).isEqualTo(1);
    }
  }

  @Test
  void aValueThatDoesNotFitIsRefusedWhenRecorded() {
    assertRefused(ComponentError.BAD_VALUE, () -> commands.spawn(at(1), new Label("too long")));
    commands.spawn(new Label("fits"));
    world.flush();
    assertThat(world.query(LabelRef.class).single().text()).isEqualTo("fits");
    assertThat(world.entityCount()).isEqualTo(1);
  }

  @Test
  void observersMayChangeTheWorldWithoutUsingStack() {
    world
        .observe(Health.class)
        .onAdd((entity, health) -> {
          if (health.points() > 0) {
            world.spawn(new Health(health.points() - 1));
            world.despawn(entity);
          }
        });
    world.spawn(new Health(100_000));
    assertThat(world.query(HealthRef.class).single().points()).isZero();
  }

  @Test
  void observersWaitForALoopToEndAndIgnoreViews() {
    long entity = world.spawn(at(0));
    List<Position> heard = new ArrayList<>();
    Subscription subscription =
        world
            .observe(Position.class)
            .onSet((changed, value) -> {
              heard.add(value);
              world.spawn();
            });
    world
        .query(PositionMut.class)
        .forEach(position -> {
          world.set(entity, at(1));
          position.x(2);
          assertThat(heard).isEmpty();
        });
    subscription.close();
    world.set(entity, at(3));
    assertThat(heard).containsExactly(at(1));
  }

  @Test
  void aFailingObserverStopsNoOtherAndAnEndlessOneIsStopped() {
    List<Long> heard = new ArrayList<>();
    world
        .observe(Frozen.class)
        .onAdd((entity, tag) -> {
          throw new IllegalStateException("first");
        });
    world.observe(Frozen.class).onAdd((entity, tag) -> heard.add(entity));
    assertThatThrownBy(() -> world.spawn(new Frozen())).hasMessage("first");
    assertThat(heard).hasSize(1);

    world.observe(Health.class).onSet(world::set);
    long entity = world.spawn(Health.class);
    assertRefused(WorldError.OBSERVER_LOOP, () -> world.set(entity, new Health(1)));
    assertThat(world.despawn(entity)).isTrue();
  }
}
