package dev.gatun.relation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.component.Archetype;
import dev.gatun.component.Component;
import dev.gatun.component.Copyable;
import dev.gatun.component.EntityId;
import dev.gatun.component.Length;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Storage;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.AbstractThrowableAssert;

/** The components and relations that the tests of this package share. */
final class Fixtures {
  static final Relation LIKES = Relation.manyToMany("Likes");
  static final Relation AIMS_AT = Relation.manyToOne("AimsAt");
  static final Relation FEEDS_ON =
      Relation.manyToMany("FeedsOn").withCleanup(Cleanup.DESPAWN_SOURCE);
  static final Relation HOLDS = Relation.manyToMany("Holds").withCleanup(Cleanup.REFUSE);

  private Fixtures() {}

  @Component
  record Weight(int grams) {}

  @Component(tracked = true)
  record Pointer(byte kind, @EntityId long entity) {}

  @SuppressWarnings("ArrayRecordComponent")
  @Component(storage = Storage.PACKED)
  record Crew(int size, @Length(2) @EntityId long[] members) {}

  @Component(storage = Storage.SPARSE)
  record Grudge(@EntityId long against) {}

  @Component(storage = Storage.HEAP)
  record Diary(List<String> pages) {}

  @Component(storage = Storage.HEAP)
  record Bag(List<String> items) implements Copyable<Bag> {
    @Override
    public Bag copy() {
      return items.contains("hole") ? null : new Bag(new ArrayList<>(items));
    }
  }

  @Component(requires = Weight.class)
  record Solid() {}

  @Archetype
  record Crate(Weight weight) {}

  /** Also checks that the call changed nothing. */
  static AbstractThrowableAssert<?, ?> assertRefused(World world, ErrorCode code, Runnable call) {
    long before = world.stateHash();
    var thrown =
        assertThatThrownBy(call::run)
            .isInstanceOf(GatunException.class)
            .hasMessageStartingWith(code.label() + ":");
    assertThat(world.stateHash()).isEqualTo(before);
    return thrown;
  }

  static long[] spawnAll(World world, int count) {
    long[] entities = new long[count];
    world.spawnMany(count, List.of(Weight.class), (i, row) -> entities[i] = row.entity());
    return entities;
  }
}
