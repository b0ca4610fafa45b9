package dev.gatun.core;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.component.Archetype;
import dev.gatun.component.Capacity;
import dev.gatun.component.Component;
import dev.gatun.component.Default;
import dev.gatun.component.EntityId;
import dev.gatun.component.Event;
import dev.gatun.component.Resource;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Storage;
import dev.gatun.query.EntityRef;
import dev.gatun.query.Over;
import dev.gatun.query.Query;
import dev.gatun.query.QueryRow;
import dev.gatun.query.Rows;
import dev.gatun.query.Without;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The components, archetypes and rows that the tests of the core share. */
final class Samples {
  private Samples() {}

  @Component
  record Position(float x, float y, float z) {}

  @Component(storage = Storage.PACKED)
  record Velocity(byte gear, double speed) {}

  @Component(tracked = true)
  record Health(int points) {
    @Default
    static Health full() {
      return new Health(100);
    }
  }

  @Component
  record Frozen() {}

  @Component(storage = Storage.SPARSE)
  record Burning(int heat) {}

  @Component(storage = Storage.SPARSE, tracked = true)
  record Aim(@EntityId long entity) {}

  @Component(storage = Storage.HEAP)
  record Notes(List<String> lines) {}

  @Component
  record Label(@Capacity(6) String text) {}

  @Component(requires = Shield.class)
  record Knight() {}

  @Component(requires = {Health.class, Burning.class, Knight.class})
  record Shield(short strength) {}

  @Archetype
  record Body(Position position, Velocity velocity) {}

  @Archetype
  record Unit(Body body, Health health, Optional<Aim> aim) {}

  @Event(backlog = 100)
  record Hit(int damage, @EntityId long victim) {}

  @Resource
  record Gravity(float pull) {
    @Default
    static Gravity earth() {
      return new Gravity(9.8f);
    }
  }

  @QueryRow
  @Without(Frozen.class)
  record Mover(
      EntityRef entity,
      PositionMut position,
      Optional<HealthRef> health,
      Optional<BurningMut> burning) {}

  @QueryRow
  @Over(value = Body.class, nested = true)
  record AnyBody(BodyRef body) {}

  static Position at(float x) {
    return new Position(x, 0, 0);
  }

  static Body body(float x) {
    return new Body(at(x), new Velocity((byte) 1, 2));
  }

  /** Iterates, and so uses up the query's changes. */
  static List<Long> visit(Query<?> query) {
    List<Long> entities = new ArrayList<>();
    try (Rows<?> rows = query.rows()) {
      while (rows.next()) {
        entities.add(rows.entity());
      }
    }
    return entities;
  }

  static org.assertj.core.api.AbstractThrowableAssert<?, ?> assertRefused(
      ErrorCode code, Runnable call) {
    return assertThatThrownBy(call::run)
        .isInstanceOf(GatunException.class)
        .hasMessageStartingWith(code.label() + ":");
  }
}
