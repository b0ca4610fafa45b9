package dev.gatun.core;

import static dev.gatun.core.Samples.assertRefused;
import static dev.gatun.core.Samples.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.core.Samples.Burning;
import dev.gatun.core.Samples.Hit;
import dev.gatun.core.Samples.Position;
import dev.gatun.error.ComponentError;
import dev.gatun.error.WorldError;
import dev.gatun.event.Events;
import dev.gatun.event.Removals;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class EventTest {
  @AutoClose private final World world = World.create();
  private final Events.Writer<Hit> writer = world.writer(Hit.class);

  @Test
  void eachReaderSeesEachEventOnceAtItsOwnRate() {
    Events.Reader<Hit> quick = world.reader(Hit.class);
    Events.Reader<Hit> slow = world.reader(Hit.class);
    HitRef view = slow.view(HitRef.class);
    List<Integer> byQuick = new ArrayList<>();
    List<Integer> bySlow = new ArrayList<>();
    for (int i = 1; i <= 1000; i++) {
      writer.send(new Hit(i, 0));
      quick.forEach(hit -> byQuick.add(hit.damage()));
      while ((i == 10 || i % 100 == 0) && slow.next()) {
        bySlow.add(view.damage());
      }
    }
    assertThat(byQuick)
        .isEqualTo(IntStream.rangeClosed(1, 1000).boxed().toList())
        .isEqualTo(bySlow);
    assertThat(slow.missed()).isZero();
    assertRefused(WorldError.STALE_VIEW, slow::get);
  }

  @Test
  void aReaderThatFallsBehindIsTold() {
    Events.Reader<Hit> reader = world.reader(Hit.class);
    IntStream.range(0, 10_000).forEach(i -> writer.send(new Hit(i, 0)));

    assertThat(world.memory().bytesHeld()).isLessThan(8192);
    assertThat(reader.missed()).isEqualTo(9900);
    assertThat(reader.pending()).isEqualTo(100);
    assertThat(reader.next()).isTrue();
    assertThat(reader.get().damage()).isEqualTo(9900);
    reader.close();
    assertRefused(WorldError.CLOSED, reader::next);
  }

  @Test
  void removalsIncludeDespawns() {
    long stripped = world.spawn(at(1), new Burning(1));
    long despawned = world.spawn(at(2), new Burning(2));
    Removals<Burning> removals = world.removals(Burning.class);
    world.remove(stripped, Burning.class);
    world.despawn(despawned);

    List<Long> seen = new ArrayList<>();
    removals.forEach(seen::add);
    assertThat(seen).containsExactly(stripped, despawned);
    assertRefused(ComponentError.NOT_REGISTERED, () -> world.writer(Position.class));
  }
}
