package dev.gatun.schedule;

import dev.gatun.schedule.StrategyViewsTest.Growth;
import dev.gatun.schedule.StrategyViewsTest.Habit;
import dev.gatun.schedule.StrategyViewsTest.Rule;
import org.jspecify.annotations.Nullable;

/** Implementations that nothing in the systems' own class leads to. */
final class FarStrategies {
  static final class Doubling implements Growth {
    @Override
    public void grow(LevelMut level) {
      level.value(2 * level.value());
    }
  }

  static final class Copying extends Habit<LevelMut> {
    private @Nullable LevelMut before;

    @Override
    void follow(LevelMut level) {
      level.value(before == null ? 0 : before.value());
      before = level;
    }
  }

  private FarStrategies() {}

  static Growth twice(Growth once) {
    return level -> {
      once.grow(level);
      once.grow(level);
    };
  }

  static Rule comparing() {
    LevelMut[] before = new LevelMut[1];
    return level -> {
      level.value(before[0] == null ? 0 : before[0].value());
      before[0] = level;
    };
  }
}
