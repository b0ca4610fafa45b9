package dev.gatun.internal.schedule.kernel;

import dev.gatun.component.Archetype;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.component.Length;
import dev.gatun.memory.Storage;
import dev.gatun.query.EntityRef;
import dev.gatun.system.Each;
import java.util.Optional;

/** Systems over generated views of each kind. */
final class Swarm {
  enum Mood {
    CALM,
    WILD
  }

  record Vec2(float x, float y) {}

  @Component
  record Place(Vec2 at) {}

  @Component(tracked = true)
  record Drift(float speed, Mood mood, boolean awake, short age) {}

  @Component(storage = Storage.PACKED, tracked = true)
  record Cargo(byte slots, double weight) {}

  @Component
  @SuppressWarnings("ArrayRecordComponent")
  record Blend(@Length(3) float[] weights) {}

  @Component(storage = Storage.SPARSE)
  record Burning(float heat) {}

  @Archetype
  record Mover(Place place, Drift drift) {}

  @Archetype
  record Hauler(Mover mover, Cargo cargo, Blend blend) {}

  private Swarm() {}

  @Each
  static void wander(@EntityId long self, PlaceMut place, DriftMut drift) {
    Vec2 at = place.at();
    place.set(new Place(new Vec2(at.y() + drift.speed(), at.x() - (self & 3))));
    if (at.x() > 40 && drift.mood() == Mood.CALM) {
      drift.set(new Drift(-drift.speed(), Mood.WILD, !drift.awake(), (short) (drift.age() * 999)));
    }
  }

  @Each
  static void haul(HaulerMut hauler, EntityRef entity) {
    float[] weights = hauler.blend().weights();
    hauler.blend().weights(2, weights[0] + weights[1] + (hauler.entity() == entity.id() ? 1 : 0));
    if (hauler.cargo().slots() > 2) {
      hauler.cargo().weight(hauler.cargo().weight() * hauler.mover().place().atX());
    }
  }

  @Each
  static void burn(PlaceMut place, BurningRef burning) {
    place.atX(place.atX() + burning.heat());
  }

  @Each
  static void cool(PlaceMut place, Optional<DriftRef> drift) {
    place.atY(drift.isPresent() ? drift.get().speed() : 0);
  }

  @Each(simd = Each.Simd.REQUIRED)
  static void sway(PlaceMut place) {
    place.atX((float) Math.cos(place.atX()));
  }

  @Each(simd = Each.Simd.NEVER)
  static void rest(PlaceMut place) {
    place.atX(0);
  }
}
