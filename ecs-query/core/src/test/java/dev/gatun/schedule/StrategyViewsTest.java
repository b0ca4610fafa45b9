package dev.gatun.schedule;

import static dev.gatun.schedule.Fixtures.eager;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.schedule.Fixtures.Level;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.Each;
import dev.gatun.world.World;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * A system that hands its views to an object of an unknown class is judged by all that it may be.
 */
class StrategyViewsTest {
  interface Growth {
    void grow(LevelMut level);
  }

  interface Rule {
    void apply(LevelMut level);
  }

  /** No class file implements it. */
  interface Plugin {
    void visit(LevelMut level);
  }

  static class Habit<T> {
    void follow(T level) {}
  }

  record Habits(Habit<LevelMut> ofLevels) {}

  static final class Strategies {
    @Each
    static void grow(LevelMut level, Growth growth) {
      growth.grow(level);
    }

    @Each
    static void apply(LevelMut level, Rule rule) {
      rule.apply(level);
    }

    @Each
    static void follow(LevelMut level, Habits habits) {
      habits.ofLevels().follow(level);
    }

    @Each
    static void visit(LevelMut level, Plugin plugin) {
      plugin.visit(level);
    }
  }

  @AutoClose private final World world = World.create();

  @Test
  void viewsAreReusedIfNoImplementationKeepsOne() {
    long entity = world.spawn(new Level(3));
    world.setResource(Growth.class, FarStrategies.twice(new FarStrategies.Doubling()));
    try (Schedule schedule = eager(world, 1).add(StrategiesSystems.GROW).build()) {
      schedule.tick(1);

      assertThat(schedule.explain()).doesNotContain("keeps a view");
      assertThat(world.get(entity, Level.class).value()).isEqualTo(12);
    }
  }

  @Test
  void whatALambdaKeepsThrows() {
    world.setResource(Rule.class, FarStrategies.comparing());
    assertStale(StrategiesSystems.APPLY);
  }

  @Test
  void whatAnOverrideKeepsThrows() {
    world.setResource(new Habits(new FarStrategies.Copying()));
    assertStale(StrategiesSystems.FOLLOW);
  }

  @Test
  void whatCodeWithoutAClassFileKeepsThrows() {
    List<LevelMut> seen = new ArrayList<>();
    Object plugin =
        Proxy.newProxyInstance(
            Plugin.class.getClassLoader(),
            new Class<?>[] {Plugin.class},
            (_, _, arguments) -> {
              seen.add((LevelMut) arguments[0]);
              return seen.getFirst().value();
            });
    world.setResource(Plugin.class, (Plugin) plugin);
    assertStale(StrategiesSystems.VISIT);
  }

  private void assertStale(SystemDescriptor system) {
    world.spawnMany(2, List.of(new Level(1)));
    try (Schedule schedule = eager(world, 1).add(system).build()) {
      assertThatThrownBy(() -> schedule.tick(1)).hasMessageContaining("E309");
    }
  }
}
