package dev.gatun.embed;

import dev.gatun.component.Capacity;
import dev.gatun.component.Component;
import dev.gatun.component.Default;
import dev.gatun.component.Event;
import dev.gatun.component.Length;
import dev.gatun.component.Resource;
import dev.gatun.memory.Storage;
import dev.gatun.system.Each;

/** What Java defines for the tests in C and Lua. */
final class Samples {
  private Samples() {}

  @Component(tracked = true)
  record Heat(int steps, double kelvin) {}

  enum Side {
    LEFT,
    RIGHT
  }

  @Resource
  record Wind(float speed, Side side) {
    @Default
    static Wind light() {
      return new Wind(3, Side.LEFT);
    }
  }

  @Event(backlog = 4)
  record Spark(int number) {}

  record Corner(byte depth, float x) {}

  @Component(storage = Storage.PACKED)
  @SuppressWarnings("ArrayRecordComponent")
  record Awkward(
      boolean signed,
      @Length(2) Corner[] corners,
      Side side,
      @Capacity(3) String template,
      long $cost) {}

  @Each
  static void warm(HeatMut heat) {
    heat.steps(heat.steps() + 1);
    heat.kelvin(heat.kelvin() + 1);
  }
}
