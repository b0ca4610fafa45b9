package dev.gatun.schedule.races;

import dev.gatun.component.Component;
import dev.gatun.memory.Storage;
import dev.gatun.system.ReadOnly;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The components and resources of the tests of races. */
final class Things {
  private Things() {}

  @Component
  record Load(int value) {}

  @Component(storage = Storage.HEAP)
  static final class Cargo {
    final List<Integer> crates = new ArrayList<>();
  }

  @SuppressWarnings("ArrayRecordComponent")
  record Ledger(int[] counts, List<Point> points, Map<Integer, Point> byKey, Tool tool) {
    void raise(int index) {
      counts[index]++;
    }
  }

  @ReadOnly
  static class Atlas {
    final Point origin = new Point();

    void consult() {}
  }

  static final class Point {
    int x;

    Point() {}

    Point(Point other) {
      x = other.x;
    }

    Point add(Point other) {
      x += other.x;
      return this;
    }

    Point addInto(Point other, Point result) {
      result.x = x + other.x;
      return result;
    }
  }

  interface Tool {
    void use();
  }

  static final class Hammer implements Tool {
    int blows;

    @Override
    public void use() {
      blows++;
    }
  }

  static final class Box {
    Point content = new Point();
  }

  @SuppressWarnings("ImmutableEnumChecker")
  enum Season {
    DRY,
    WET;

    int days;
  }
}
