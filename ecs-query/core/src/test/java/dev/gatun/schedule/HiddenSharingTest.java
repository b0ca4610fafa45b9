package dev.gatun.schedule;

import static dev.gatun.schedule.Fixtures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.EntityId;
import dev.gatun.component.Event;
import dev.gatun.error.WorldError;
import dev.gatun.event.Events;
import dev.gatun.system.Once;
import dev.gatun.system.ReadOnly;
import dev.gatun.world.World;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Indirect ways in which a result could come to depend on threads. */
class HiddenSharingTest {
  @Event
  record Born(int weight, @EntityId long child) {}

  static final class Tally {
    int count;

    @Once
    void raise() {
      count++;
    }
  }

  static final class Auditor {
    private Auditor() {}

    @Once
    static void audit(@ReadOnly Tally tally) {
      assertThat(tally.count).isOne();
    }
  }

  @AutoClose private final World world = World.create();

  @Test
  void anObjectsMethodsConflictWithSystemsThatTakeItAsAResource() {
    Tally tally = new Tally();
    world.setResource(tally);
    try (Schedule schedule = Fixtures.eager(world, 2).add(TallySystems.all(tally)).build()) {
      schedule.add(AuditorSystems.ALL);
      assertThat(schedule.explain()).contains("after Tally.raise");
      schedule.tick(1);
    }
  }

  @Test
  void aSystemCannotSendAProvisionalId() {
    long parent = world.spawn();
    SystemSpec herald =
        SystemSpec.builder("herald")
            .sends(Born.class)
            .once(context -> {
              Events.Writer<Born> births = context.writer(Born.class);
              long child = context.commands().spawn();
              assertFails(WorldError.FOREIGN_PROVISIONAL_ID, () -> births.send(new Born(1, child)));
              births.send(new Born(2, parent));
            });
    try (Events.Reader<Born> births = world.reader(Born.class);
        Schedule schedule = Fixtures.eager(world, 2).add(herald).build()) {
      schedule.tick(1);
      assertThat(births.next()).isTrue();
      assertThat(births.get()).isEqualTo(new Born(2, parent));
      assertThat(births.next()).isFalse();
    }
  }
}
